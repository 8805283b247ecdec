//! The file that a tab came from or was last saved to.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::editor::platform::{FileInfo, FileSystem};
use crate::pattern::plain;

/// An autosave keeps this as JSON, which is a stored format: only add to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnFile {
    /// Absolute, and otherwise as the user named it.
    path: PathBuf,
    /// Without links, so that any two names of the file give the same.
    resolved: PathBuf,
    /// None once the file is known to have been written over.
    stamp: Option<FileStamp>,
    #[serde(default)]
    pub is_read_only: bool,
    /// What the file holds that the tab does not, as noun phrases.
    pub unkept: Vec<String>,
    /// The generation before which the file's history is incomplete, if it is.
    pub history_gap: Option<u64>,
    /// The generation of the start and of each later edit, if the file has a history.
    #[serde(default)]
    pub edit_generations: Vec<u64>,
    /// As of the last look at the disk.
    #[serde(skip)]
    pub state: FileState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileState {
    /// It is as this tab read or wrote it.
    #[default]
    Unchanged,
    Changed,
    Missing,
}

/// What tells one write of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct FileStamp {
    /// Since the Unix epoch.
    modified: Duration,
    length: u64,
}

impl FileStamp {
    fn of(file: &FileInfo) -> Self {
        let modified = file.modified.unwrap_or(SystemTime::UNIX_EPOCH);
        let since_epoch = modified.duration_since(SystemTime::UNIX_EPOCH);
        Self {
            modified: since_epoch.unwrap_or_default(),
            length: file.length,
        }
    }
}

impl OwnFile {
    /// The file as it is now. A built-in pattern's name, or `-` for standard input, is none.
    ///
    /// Call this before reading and after writing, so that no change by another program is missed.
    pub fn at(path: &Path, files: &dyn FileSystem) -> Option<Self> {
        let file = files.info(path)?;
        Some(Self {
            stamp: Some(FileStamp::of(&file)),
            path: file.path,
            resolved: file.resolved,
            is_read_only: file.is_read_only,
            unkept: Vec::new(),
            history_gap: None,
            edit_generations: Vec::new(),
            state: FileState::Unchanged,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its name without the folder, fit to be shown.
    pub fn name(&self) -> String {
        file_name(&self.path)
    }

    /// Whether JSON can hold its path.
    pub fn is_storable(&self) -> bool {
        self.path.to_str().is_some() && self.resolved.to_str().is_some()
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        self.resolved == other.resolved
    }

    /// Whether a path leads to this file.
    pub fn is_at(&self, path: &Path, files: &dyn FileSystem) -> bool {
        let file = files.info(path);
        file.is_some_and(|file| file.resolved == self.resolved)
    }

    pub fn state_on_disk(&self, files: &dyn FileSystem) -> FileState {
        match files.info(&self.path).as_ref().map(FileStamp::of) {
            None => FileState::Missing,
            stamp if stamp == self.stamp => FileState::Unchanged,
            Some(_) => FileState::Changed,
        }
    }

    /// Two writes in quick succession may have the same stamp, so the editor's own are noted.
    pub fn mark_overwritten(&mut self) {
        self.stamp = None;
        self.state = FileState::Changed;
    }
}

/// A file's name without its folder, fit to be shown.
pub fn file_name(path: &Path) -> String {
    plain(&path.file_name().unwrap_or_default().to_string_lossy())
}
