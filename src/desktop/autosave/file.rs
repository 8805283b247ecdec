//! One autosaved board. Its editor holds a lock beside it for as long as it runs, so a board whose
//! lock is free was left by an editor that did not get to close.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::editor::sidecar_path;
use crate::pattern::disk;

#[derive(Debug)]
pub struct AutosaveFile {
    path: PathBuf,
    lock: File,
}

impl AutosaveFile {
    pub fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let name = format!("board-{:016x}.rle", rand::random::<u64>());
        Self::claim(folder.join(name))
    }

    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, lock })
    }

    /// Claims every board that no running editor owns, oldest first.
    pub fn claim_abandoned(folder: &Path) -> Vec<Self> {
        let mut abandoned = Vec::new();
        for path in board_paths(folder) {
            let Ok(file) = Self::claim(path) else {
                continue;
            };
            file.delete_unfinished_writes(folder);
            if file.path.exists() {
                abandoned.push(file);
            } else {
                // Its editor was killed before the first write was whole.
                file.delete();
            }
        }
        // A lock is never written to, so its time is that of the tab's first autosave.
        abandoned
            .sort_by_cached_key(|file| file.lock.metadata().and_then(|lock| lock.modified()).ok());
        abandoned
    }

    /// A write goes to a hidden file beside the board, which a kill leaves behind.
    fn delete_unfinished_writes(&self, folder: &Path) {
        let name = self.path.file_stem().unwrap_or_default();
        let prefix = format!(".{}.", name.to_string_lossy());
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&prefix) {
                remove(&entry.path());
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Renames a board that cannot be read, so that it is kept but not offered again.
    pub fn set_aside(self) {
        match fs::rename(&self.path, self.path.with_extension("damaged")) {
            Ok(()) => self.delete(),
            Err(error) => tracing::warn!(%error, "cannot set a damaged autosave aside"),
        }
    }

    /// A file that cannot be deleted is only offered once more.
    pub fn delete(self) {
        remove(&self.path);
        remove(&sidecar_path(&self.path));
        drop(self.lock);
        remove(&self.path.with_extension("lock"));
    }
}

fn remove(path: &Path) {
    if let Err(error) = fs::remove_file(path)
        && error.kind() != io::ErrorKind::NotFound
    {
        tracing::warn!(%error, path = %path.display(), "cannot delete an autosave's file");
    }
}

/// The path of each board that has a file or a lock in the folder.
fn board_paths(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut paths = Vec::new();
    for entry in entries.flatten() {
        let path = entry.path();
        if matches!(disk::extension(&path).as_str(), "rle" | "lock") {
            paths.push(path.with_extension("rle"));
        }
    }
    paths.sort();
    paths.dedup();
    paths
}
