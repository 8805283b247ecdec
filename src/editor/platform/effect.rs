//! A request that waits for the platform.

use std::path::PathBuf;

use crate::editor::document::DocumentId;
use crate::editor::files::FileRequest;

/// Each stands for a method of [`Platform`](super::Platform).
pub enum Effect {
    Pick(FileRequest),
    Copy(String),
    Paste,
    ContextMenu,
    AdoptAutosave(DocumentId, PathBuf),
    DeleteAutosave(PathBuf),
    SetAutosaveAside(PathBuf),
    Quit,
}
