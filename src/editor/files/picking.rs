//! From a wish to open or save, through a file dialog, to the job that does it.

use std::path::{Path, PathBuf};

use super::closing::Closing;
use super::request::{FileRequest, Purpose};
use super::{course, exporting, opening, saving};
use crate::editor::commands::Command;
use crate::editor::dialogs::{Dialog, PathReason};
use crate::editor::document::Document;
use crate::editor::effect::Effect;
use crate::editor::library;
use crate::editor::workspace::Editor;
use crate::pattern::{Format, disk, suits_macrocell};

/// Asks for a file for the document in front.
pub fn pick(editor: &mut Editor, purpose: Purpose, closing: Option<Closing>) {
    let document = editor.front();
    let is_shape = matches!(purpose, Purpose::SaveShape | Purpose::SaveLetters);
    if is_shape && document.board().is_empty() && !document.session().has_pending_edits() {
        editor.say("There are no live cells to save.");
        return;
    }

    let label = editor.describe(&Command::Pick(purpose)).label;
    let dialog = editor.dialog();
    let report = dialog.and_then(|dialog| editor.experiments().report_of(dialog));
    let stem = match (purpose, &report) {
        (Purpose::Report, None) => return,
        (Purpose::Report, Some(report)) => report.file_stem().into(),
        (Purpose::Champion, _) => "champion".into(),
        _ => document.identity().proposed_stem(),
    };
    let request = FileRequest {
        purpose,
        title: label.trim_end_matches('…').into(),
        folder: proposed_folder(editor),
        file_name: format!("{stem}.{}", proposed_extension(document, purpose)),
        document: document.id(),
        closing,
        report,
    };
    editor.request(Effect::Pick(request));
}

/// Macrocell for a board that other formats would have to spell out, and else the usual one.
fn proposed_extension(document: &Document, purpose: Purpose) -> &'static str {
    let saves_everything = match purpose {
        Purpose::SaveBoard => true,
        Purpose::SaveShape => document.selection().is_none(),
        _ => false,
    };
    let cells = document.board().strain_cells();
    if saves_everything && cells.is_some_and(suits_macrocell) {
        return "mc";
    }
    purpose.extensions()[0]
}

/// The document's folder, or else that of the file last used.
fn proposed_folder(editor: &Editor) -> Option<PathBuf> {
    let own = editor.front().identity().file();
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

    if request.purpose == Purpose::Open {
        opening::open(editor, request.document, paths);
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
        let proposed = disk::extension(Path::new(&request.file_name));
        path.as_mut_os_string().push(format!(".{proposed}"));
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

    match request.purpose {
        Purpose::Open => opening::open(editor, request.document, vec![path]),
        Purpose::Insert => opening::insert(editor, path),
        Purpose::CourseWorld => course::load_world(editor, path),
        Purpose::CourseRule => course::load_rule(editor, path),
        Purpose::CourseAgents => course::load_agents(editor, path),
        Purpose::LibraryFolder => library::choose_folder(editor, path),
        Purpose::SaveShape => saving::save_shape(editor, path),
        Purpose::SaveLetters => saving::save_letters(editor, path),
        Purpose::SaveBoard => saving::save_board(editor, path, request.closing),
        Purpose::Champion => saving::save_champion(editor, path),
        Purpose::OneStrain => exporting::export_one_strain(editor, path),
        Purpose::Png => exporting::export_png(editor, path),
        Purpose::Gif(generations) => exporting::export_gif(editor, path, generations),
        Purpose::Report => {
            if let Some(report) = request.report {
                exporting::export_report(editor, path, report);
            }
        }
        Purpose::Scores => exporting::export_scores(editor, path),
    }
}
