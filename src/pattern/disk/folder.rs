//! Folders that the program keeps its own files in.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::pattern::error::FileError;

/// Makes a folder, and those above it, unless it is there.
pub fn make_folder(folder: &Path) -> Result<(), FileError> {
    if folder.is_file() {
        let error = io::Error::from(io::ErrorKind::NotADirectory);
        return Err(FileError::new(error).in_file(folder));
    }
    fs::create_dir_all(folder).map_err(|error| FileError::new(error).in_file(folder))
}

/// Everything in a folder, in no order.
pub fn list_folder(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let failed = |error: io::Error| FileError::new(error).in_file(folder);

    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(failed)? {
        paths.push(entry.map_err(failed)?.path());
    }
    Ok(paths)
}

/// Removes a file, unless it is gone already.
pub fn remove(path: &Path) -> Result<(), FileError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(FileError::new(error).in_file(path))
        }
        _ => Ok(()),
    }
}
