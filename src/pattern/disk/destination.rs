//! Where a path leads when it is written to: a file to replace, or a stream to add to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::replacement::Replacement;
use crate::pattern::error::Cause;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// A path with every link followed.
#[derive(Clone, Debug)]
pub enum Destination {
    /// An ordinary file, which need not exist yet. It is replaced whole.
    File(PathBuf),
    /// A pipe or a device.
    Device(PathBuf),
    /// A descriptor that is open already, like `/dev/fd/1`. What it leads to is not ours to
    /// replace, even if that is an ordinary file.
    Descriptor(PathBuf),
}

impl Destination {
    /// Follows links one at a time, since the last may dangle, or be a descriptor.
    pub fn of(path: &Path) -> io::Result<Self> {
        if is_windows_device(path) {
            return Ok(Self::Device(path.to_owned()));
        }

        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            let (folder, file) = with_real_folder(&path)?;
            if holds_descriptors(&folder) {
                return Ok(Self::Descriptor(file));
            }
            match fs::read_link(&file) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Self::of_real_path(file),
            }
        }

        // This fails with the system's own message for a loop of links.
        fs::metadata(&path)?;
        Err(io::ErrorKind::InvalidInput.into())
    }

    fn of_real_path(path: PathBuf) -> io::Result<Self> {
        match fs::metadata(&path) {
            Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => Ok(Self::Device(path)),
            Ok(old) if old.permissions().readonly() => Err(Cause::ReadOnly.into()),
            _ => Ok(Self::File(path)),
        }
    }

    /// Fails if writing could not begin. It changes nothing, and does not open a pipe, whose
    /// reader would take the closing for the end.
    pub fn check(&self) -> io::Result<()> {
        match self {
            Self::File(path) => Replacement::open(path)?.discard(),
            Self::Device(_) => Ok(()),
            Self::Descriptor(path) => check_open_for_writing(path),
        }
    }

    /// Opens a stream, to write after what it holds. A pipe waits here for its reader.
    pub fn open_stream(&self) -> io::Result<File> {
        match self {
            Self::Device(path) => File::options().write(true).open(path),
            Self::File(path) => File::options().append(true).open(path),
            Self::Descriptor(path) => {
                check_open_for_writing(path)?;
                match standard_stream_behind(path) {
                    Some(stream) => Ok(stream),
                    None => File::options().append(true).open(path),
                }
            }
        }
    }
}

/// The real folder that a path is in, and the path within that folder.
fn with_real_folder(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let path = std::path::absolute(path)?;
    let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), names_a_folder)
    else {
        return Err(io::ErrorKind::IsADirectory.into());
    };

    // Some drives on Windows have no canonical names. A missing folder is found out on opening.
    let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    let file = folder.join(name);
    Ok((folder, file))
}

/// Whether a path is like `NUL` or `\\.\pipe\name`.
fn is_windows_device(path: &Path) -> bool {
    if !cfg!(windows) {
        return false;
    }
    std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
}

fn holds_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Linux would open a descriptor anew for writing, although the shell opened it for reading.
fn check_open_for_writing(descriptor: &Path) -> io::Result<()> {
    if fs::symlink_metadata(descriptor)?.permissions().readonly() {
        return Err(Cause::ReadOnly.into());
    }
    Ok(())
}

/// Standard output or error, if a descriptor leads to the same place. Opened anew it would have a
/// position of its own, and what is printed later would overwrite what was written.
#[cfg(unix)]
fn standard_stream_behind(descriptor: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let wanted = fs::metadata(descriptor).ok()?;
    for stream in [io::stdout().as_fd(), io::stderr().as_fd()] {
        let stream = File::from(stream.try_clone_to_owned().ok()?);
        let found = stream.metadata().ok()?;
        if found.dev() == wanted.dev() && found.ino() == wanted.ino() {
            return Some(stream);
        }
    }
    None
}

#[cfg(not(unix))]
fn standard_stream_behind(_: &Path) -> Option<File> {
    None
}
