//! Asking the user for a file.

use std::path::{Path, PathBuf};

use super::context::FileContext;
use super::naming::proposed_name;
use super::request::{FilePurpose, FileRequest, FileSubject, Overwriting};
use crate::editor::dialogs::{Dialog, DialogStack, PathReason};
use crate::editor::document::Document;
use crate::editor::platform::Effect;
use crate::editor::preferences::Preferences;

/// Has the platform show a file dialog for the document in front.
pub fn pick(context: &mut FileContext, purpose: FilePurpose, subject: FileSubject) {
    let document = context.tabs.front();
    let is_shape = matches!(purpose, FilePurpose::SaveShape | FilePurpose::SaveLetters);
    if is_shape && document.board().is_empty() && !document.session().has_pending_edits() {
        context.feedback.say("There are no live cells to save.");
        return;
    }

    let request = request_for(document, context.preferences, purpose, subject);
    context.effects.push_back(Effect::Pick(request));
}

pub fn request_for(
    document: &Document,
    preferences: &Preferences,
    purpose: FilePurpose,
    subject: FileSubject,
) -> FileRequest {
    let file_name = match &subject {
        FileSubject::Report(report) => report.file_name(),
        FileSubject::Find(shape) => format!("{}.rle", shape.name()),
        FileSubject::Tab(_) => proposed_name(document, preferences, purpose),
    };
    FileRequest {
        purpose,
        folders: proposed_folders(document, preferences),
        file_name,
        document: document.id(),
        subject,
        overwriting: Overwriting::NotAsked,
    }
}

/// The document's folder, and then that of the file last used.
fn proposed_folders(document: &Document, preferences: &Preferences) -> Vec<PathBuf> {
    let own = document.info().path();
    let recent = preferences.recent.first().map(PathBuf::as_path);
    let files = [own, recent].into_iter().flatten();
    files.filter_map(Path::parent).map(PathBuf::from).collect()
}

/// Has the user type a path, since the platform's dialog cannot be shown.
pub fn ask_for_path(dialogs: &mut DialogStack, request: FileRequest, reason: PathReason) {
    let mut proposal = String::new();
    if request.purpose.writes() {
        let folder = request.folders.first().cloned().unwrap_or_default();
        proposal = folder.join(&request.file_name).to_string_lossy().into();
    }
    let document = request.document;
    dialogs.open(Dialog::Path(request, proposal, reason), document);
}
