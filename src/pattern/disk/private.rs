//! Files that are one owner's or one process's alone.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::{AtomicWriteFile, OpenOptions};

use super::not_saved;
use crate::pattern::error::FileError;

/// Replaces a file as [`save`](super::save) does, with one that only its owner can read.
pub fn save_private(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let replace = || {
        let mut file = owner_only().open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    replace().map_err(|error| not_saved(path, &error))
}

#[cfg(unix)]
fn owner_only() -> OpenOptions {
    use std::os::unix::fs::OpenOptionsExt as _;

    use atomic_write_file::unix::OpenOptionsExt as _;

    let mut options = AtomicWriteFile::options();
    options.mode(0o600).preserve_mode(false);
    options
}

/// On Windows a file has its folder's permissions, which in a user's profile are private.
#[cfg(not(unix))]
fn owner_only() -> OpenOptions {
    AtomicWriteFile::options()
}

/// A lock on a file, which the system lifts when this is dropped or the process dies.
///
/// The file holds nothing. It is never removed, since two processes could then lock two files of
/// the one name.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Lock {
    /// A hidden file to lock in place of one that each save replaces. Its name is a checksum, so
    /// that it is never too long.
    pub fn path_beside(file: &Path) -> PathBuf {
        let mut crc = flate2::Crc::new();
        let name = file.file_name().unwrap_or_default();
        crc.update(name.to_ascii_lowercase().as_encoded_bytes());
        file.with_file_name(format!(".duolife-{:08x}.lock", crc.sum()))
    }

    /// Takes the lock, unless someone else has it.
    pub fn try_take(path: &Path) -> Result<Option<Self>, FileError> {
        Self::try_with(path, File::try_lock)
    }

    /// Shares the lock with others who only share it, unless someone has taken it.
    pub fn try_share(path: &Path) -> Result<Option<Self>, FileError> {
        Self::try_with(path, File::try_lock_shared)
    }

    fn try_with(
        path: &Path,
        lock: fn(&File) -> Result<(), TryLockError>,
    ) -> Result<Option<Self>, FileError> {
        let failed = |error: io::Error| FileError::new(error).in_file(path);

        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(path).map_err(failed)?;

        match lock(&file) {
            Ok(()) => Ok(Some(Self { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(failed(error)),
        }
    }
}
