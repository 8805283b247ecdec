//! The operating system's files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::file_system::{FileInfo, FileSystem, FileWriter};
use crate::engine::Progress;
use crate::pattern::{FileError, Pattern, disk};

pub struct Disk;

impl FileSystem for Disk {
    fn info(&self, path: &Path) -> Option<FileInfo> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(FileInfo {
            path: std::path::absolute(path).ok()?,
            resolved: path.canonicalize().ok()?,
            modified: metadata.modified().ok(),
            length: metadata.len(),
            is_read_only: metadata.permissions().readonly(),
        })
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        disk::open(path, |bytes| Ok(bytes.to_vec()))
    }

    fn read_pattern(&self, path: &Path) -> Result<Pattern, FileError> {
        Pattern::find(path)
    }

    fn write(&self, path: &Path, progress: &Progress, write: FileWriter) -> Result<(), FileError> {
        disk::save_unless_cancelled(path, progress, write)
    }

    fn make_folder(&self, folder: &Path) -> Result<(), FileError> {
        disk::make_folder(folder)
    }

    fn try_lock(&self, lock: &Path) -> Result<Option<Box<dyn Send>>, FileError> {
        let taken = disk::Lock::try_take(lock)?;
        Ok(taken.map(|lock| Box::new(lock) as Box<dyn Send>))
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        disk::remove(path)
    }

    fn walk(&self, folder: &Path, depth: usize) -> io::Result<Box<dyn Iterator<Item = PathBuf>>> {
        // Only the folder itself must be readable. One inside it that is not must not hide the rest.
        fs::read_dir(folder)?;
        let entries = WalkDir::new(folder).min_depth(1).max_depth(depth);
        let visible = entries.into_iter().filter_entry(|entry| !is_hidden(entry));
        Ok(Box::new(visible.filter_map(path_or_log)))
    }
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn path_or_log(entry: Result<DirEntry, walkdir::Error>) -> Option<PathBuf> {
    let entry = entry.inspect_err(|error| tracing::info!(%error, "a folder's entry was skipped"));
    entry.ok().map(DirEntry::into_path)
}
