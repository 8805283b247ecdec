//! What the editor needs from outside. It returns these, and the shell carries them out.

use std::path::PathBuf;

use super::document::DocumentId;
use super::files::FileRequest;
use super::jobs::Job;

pub enum Effect {
    /// Show a file dialog, and answer with [`Editor::picked`](super::Editor::picked).
    Pick(FileRequest),
    /// Run this off the event loop, and answer with [`Editor::finish`](super::Editor::finish).
    Job(Job),
    Copy(String),
    /// Read the clipboard, and answer with [`Editor::paste`](super::Editor::paste).
    Paste,
    /// Show the context menu at the pointer.
    ContextMenu,
    /// A recovered board is in a tab, whose autosave this file now is.
    AdoptAutosave(DocumentId, PathBuf),
    /// The user has given up the board in this file.
    DeleteAutosave(PathBuf),
    /// This file cannot be read, and should not be offered again.
    SetAutosaveAside(PathBuf),
    Quit,
}
