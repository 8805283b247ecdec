//! From a wish to open or save, through a file dialog, to the job that does it.

use std::path::{Path, PathBuf};

use super::closing::Closing;
use super::library;
use super::naming::proposed_name;
use super::request::{FilePurpose, FileRequest};
use super::{course, exporting, opening, saving};
use crate::editor::commands::Command;
use crate::editor::dialogs::{Dialog, PathReason};
use crate::editor::document::Document;
use crate::editor::effect::Effect;
use crate::editor::state::Editor;
use crate::pattern::{Format, disk};

/// Asks for a file for the document in front.
pub fn pick(editor: &mut Editor, purpose: FilePurpose, closing: Option<Closing>) {
    let document = editor.front();
    let is_shape = matches!(purpose, FilePurpose::SaveShape | FilePurpose::SaveLetters);
    if is_shape && document.board().is_empty() && !document.session().has_pending_edits() {
        editor.say("There are no live cells to save.");
        return;
    }

    let request = request_for(editor, purpose, closing);
    if purpose != FilePurpose::Report || request.report.is_some() {
        editor.request(Effect::Pick(request));
    }
}

pub fn request_for(editor: &Editor, purpose: FilePurpose, closing: Option<Closing>) -> FileRequest {
    let label = editor.describe(&Command::Pick(purpose)).label;
    let dialog = editor.dialog();
    let report = dialog.and_then(|dialog| editor.experiments().report_of(dialog));
    let file_name = match (purpose, &report) {
        (FilePurpose::Report, Some(report)) => format!("{}.csv", report.file_stem()),
        _ => proposed_name(editor.front(), editor.preferences(), purpose),
    };
    FileRequest {
        purpose,
        title: label.trim_end_matches('…').into(),
        folder: proposed_folder(editor),
        file_name,
        document: editor.front().id(),
        closing,
        report,
        is_loss_agreed: false,
    }
}

/// The document's folder, or else that of the file last used.
fn proposed_folder(editor: &Editor) -> Option<PathBuf> {
    let own = editor.front().info().path();
    let recent = editor.preferences().recent.first().map(PathBuf::as_path);
    let mut folders = [own, recent].into_iter().flatten().filter_map(Path::parent);
    folders.find(|folder| folder.is_dir()).map(PathBuf::from)
}

pub fn ask_for_path(editor: &mut Editor, request: FileRequest, reason: PathReason) {
    let mut proposal = String::new();
    if request.purpose.writes() {
        let folder = request.folder.clone().unwrap_or_default();
        proposal = folder.join(&request.file_name).to_string_lossy().into();
    }
    let document = request.document;
    editor
        .dialogs_mut()
        .open(Dialog::Path(request, proposal, reason), document);
}

/// Takes the answer of the system's dialog, which has itself asked about replacing a file.
pub fn picked(editor: &mut Editor, request: FileRequest, paths: Vec<PathBuf>) {
    if let Some(Dialog::Path(_, _, PathReason::DialogIsOpen)) = editor.dialog() {
        editor.dialogs_mut().close();
    }

    if request.purpose == FilePurpose::Open {
        opening::open(editor, request.document, paths);
        return;
    }
    if request.purpose == FilePurpose::OpenInNewTab {
        opening::open_as_saved(editor, paths);
        return;
    }
    let Some(path) = paths.into_iter().next() else {
        return;
    };
    if !request.purpose.writes() {
        carry_out(editor, request, path);
        return;
    }

    let completed = with_extension(&path, &request);
    if completed == path {
        carry_out(editor, request, path);
    } else {
        write_if_free(editor, request, completed);
    }
}

/// Takes a path that was typed into the editor's own dialog.
pub fn typed(editor: &mut Editor, request: FileRequest, text: &str) {
    let path = expand_home(text.trim());
    if request.purpose.writes() {
        let completed = with_extension(&path, &request);
        write_if_free(editor, request, completed);
    } else {
        picked(editor, request, vec![path]);
    }
}

/// Writes a file that the user has agreed to replace.
pub fn replace(editor: &mut Editor, request: FileRequest, path: PathBuf) {
    carry_out(editor, request, path);
}

/// Writes a file, now that the user has agreed to what it loses.
pub fn overwrite(editor: &mut Editor, mut request: FileRequest, path: PathBuf) {
    request.is_loss_agreed = true;
    carry_out(editor, request, path);
}

/// Asks for another file, since the user would rather keep the one that was chosen.
pub fn pick_another(editor: &mut Editor, request: FileRequest) {
    editor.request(Effect::Pick(request));
}

fn expand_home(text: &str) -> PathBuf {
    if let Some(rest) = text.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(rest);
    }
    text.into()
}

/// A typed extension stays if it names a format for this purpose, and else the one that was
/// proposed is added.
fn with_extension(path: &Path, request: &FileRequest) -> PathBuf {
    let typed = match Format::for_path(path) {
        Some(Format::GzippedMacrocell) => "mc".to_owned(),
        _ => disk::extension(path),
    };
    let mut path = path.to_owned();
    if !request.purpose.extensions().contains(&typed.as_str()) {
        let proposed = Path::new(&request.file_name);
        let suffix = match Format::for_path(proposed) {
            Some(format) => format.suffix().to_owned(),
            None => format!(".{}", disk::extension(proposed)),
        };
        path.as_mut_os_string().push(suffix);
    }
    path
}

fn write_if_free(editor: &mut Editor, request: FileRequest, path: PathBuf) {
    if path.exists() {
        let document = request.document;
        editor
            .dialogs_mut()
            .open(Dialog::Replace(request, path), document);
    } else {
        carry_out(editor, request, path);
    }
}

fn carry_out(editor: &mut Editor, request: FileRequest, path: PathBuf) {
    // The window went on working while the file dialog was open.
    if !editor.show_tab(request.document) {
        editor.say("The tab that this file was chosen for has been closed.");
        return;
    }
    if !editor.describe(&Command::Pick(request.purpose)).is_enabled {
        editor.say("The board changed while the file dialog was open, and no longer allows that.");
        return;
    }

    if would_export_over_own_file(editor.front(), &request, &path) {
        saving::ask_about_losses(editor, request, path, vec![saving::ONLY_A_PART.into()]);
        return;
    }

    match request.purpose {
        FilePurpose::Open => opening::open(editor, request.document, vec![path]),
        FilePurpose::OpenInNewTab => opening::open_as_saved(editor, vec![path]),
        FilePurpose::Insert => opening::insert(editor, path),
        FilePurpose::CourseWorld => course::load_world(editor, path),
        FilePurpose::CourseRule => course::load_rule(editor, path),
        FilePurpose::CourseAgents => course::load_agents(editor, path),
        FilePurpose::LibraryFolder => library::choose_folder(editor, path),
        FilePurpose::SaveShape => {
            let format = Format::for_path(&path).unwrap_or(Format::Cells);
            saving::save_shape(editor, request, path, format);
        }
        FilePurpose::SaveLetters => saving::save_shape(editor, request, path, Format::Letters),
        FilePurpose::SaveBoard => saving::save_board(editor, request, path),
        FilePurpose::Champion => saving::save_champion(editor, request, path),
        FilePurpose::GollyRule => exporting::export_golly_rule(editor, path),
        FilePurpose::OneStrain => exporting::export_one_strain(editor, path),
        FilePurpose::Png => exporting::export_png(editor, path),
        FilePurpose::Gif(generations) => exporting::export_gif(editor, path, generations),
        FilePurpose::Report => {
            if let Some(report) = request.report {
                exporting::export_report(editor, path, report);
            }
        }
        FilePurpose::Scores => exporting::export_scores(editor, path),
    }
}

/// A save finds out for itself what the file would lose, once it has the board.
fn would_export_over_own_file(document: &Document, request: &FileRequest, path: &Path) -> bool {
    let is_a_save = matches!(
        request.purpose,
        FilePurpose::SaveBoard
            | FilePurpose::SaveShape
            | FilePurpose::SaveLetters
            | FilePurpose::Champion
    );
    let is_an_export = request.purpose.writes() && !is_a_save;
    let own = document.info().file();
    is_an_export && !request.is_loss_agreed && own.is_some_and(|own| own.is_at(path))
}
