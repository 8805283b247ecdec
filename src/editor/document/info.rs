//! What a document is called, who made it, and which file it belongs to.

use std::path::Path;

use super::own_file::OwnFile;
use crate::pattern::{Notes, disk, plain};

pub struct DocumentInfo {
    notes: Notes,
    file: Option<OwnFile>,
    /// Its name for as long as it has neither a file nor a name in its notes.
    working_title: String,
    /// How often the notes have been changed.
    edits: u64,
}

impl DocumentInfo {
    pub fn new(notes: Notes, file: Option<OwnFile>, working_title: String) -> Self {
        Self {
            notes,
            file,
            working_title,
            edits: 0,
        }
    }

    pub fn name(&self) -> String {
        if let Some(stem) = self.file_stem() {
            return stem;
        }
        match self.notes.name() {
            "" => self.working_title.clone(),
            name => name.into(),
        }
    }

    pub fn file(&self) -> Option<&OwnFile> {
        self.file.as_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.file().map(OwnFile::path)
    }

    pub(super) fn file_mut(&mut self) -> Option<&mut OwnFile> {
        self.file.as_mut()
    }

    pub(super) fn set_file(&mut self, file: OwnFile) {
        self.file = Some(file);
    }

    fn file_stem(&self) -> Option<String> {
        Some(plain(&disk::stem(self.path()?)))
    }

    /// The name that a save dialog proposes, without an extension.
    pub fn proposed_stem(&self) -> String {
        const NOT_IN_A_FILE_NAME: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];
        const LONGEST: usize = 60;
        if let Some(stem) = self.file_stem() {
            return stem;
        }
        let name = self.name().replace(NOT_IN_A_FILE_NAME, "-");
        name.chars().take(LONGEST).collect()
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    pub fn set_notes(&mut self, notes: Notes) {
        if notes != self.notes {
            self.notes = notes;
            self.edits += 1;
        }
    }

    /// Counts a change to something else that a file holds and that the board does not.
    pub(super) fn note_edit(&mut self) {
        self.edits += 1;
    }

    pub fn edits(&self) -> u64 {
        self.edits
    }
}

/// The same author and comments under another name.
pub fn renamed(notes: &Notes, name: &str) -> Notes {
    Notes::new(name, notes.author(), &notes.comments().join("\n"))
}
