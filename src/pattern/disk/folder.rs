//! Folders that the program keeps its own files in.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::extension;
use crate::pattern::error::FileError;

const SHAPE_EXTENSIONS: [&str; 7] = ["cells", "rle", "lif", "life", "mc", "mcl", "gz"];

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

/// The pattern files that lie directly in a folder and are not hidden, by name.
pub fn shapes_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = list_folder(folder)?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default();
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        !is_hidden && SHAPE_EXTENSIONS.contains(&extension(path).as_str()) && path.is_file()
    });
    paths.sort();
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
