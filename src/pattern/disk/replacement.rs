//! A new file that takes the place of an old one only once it is whole.
//!
//! [`AtomicWriteFile`] does this with a temporary name that is 8 bytes longer than the target's,
//! which may be more than the file system allows. So a target with a long name is written under a
//! short *staging* name in the same folder, and then renamed.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::engine::fresh_seed;

/// A longer name is staged. Most file systems allow 255 bytes, but eCryptfs only 143.
const MAX_DIRECT_NAME_BYTES: usize = 128;

/// Dropping it without a commit removes the new file, and leaves the old one.
pub struct Replacement {
    file: AtomicWriteFile,
    target: PathBuf,
    staging: Option<PathBuf>,
}

impl Replacement {
    /// `target` is an absolute path, and need not exist yet.
    pub fn open(target: &Path) -> io::Result<Self> {
        let name = target.file_name().unwrap_or_default();
        if name.len() <= MAX_DIRECT_NAME_BYTES {
            return Ok(Self {
                file: AtomicWriteFile::open(target)?,
                target: target.to_owned(),
                staging: None,
            });
        }

        let staging = target.with_file_name(format!(".duolife-{}", fresh_seed()));
        let file = AtomicWriteFile::open(&staging)?;
        match fs::metadata(target) {
            Ok(old) => copy_permissions(&old, file.as_file())?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Ok(Self {
            file,
            target: target.to_owned(),
            staging: Some(staging),
        })
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Removes the new file.
    pub fn discard(self) -> io::Result<()> {
        self.file.discard()
    }

    /// Puts the new file in the target's place.
    pub fn commit(self) -> io::Result<()> {
        self.file.commit()?;
        let Some(staging) = self.staging else {
            return Ok(());
        };

        if let Err(error) = fs::rename(&staging, &self.target) {
            fs::remove_file(&staging)?;
            return Err(error);
        }
        sync_folder_of(&self.target)
    }
}

#[cfg(unix)]
fn copy_permissions(old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    new.set_permissions(old.permissions())?;
    match fchown(new, Some(old.uid()), Some(old.gid())) {
        // Only root may give a file to someone else.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        outcome => outcome,
    }
}

/// On Windows a new file has its folder's permissions.
#[cfg(not(unix))]
fn copy_permissions(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

/// Makes a rename survive a power cut. Windows cannot open a folder for this.
fn sync_folder_of(file: &Path) -> io::Result<()> {
    match file.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}
