//! From the path that the user has chosen to the job that reads or writes it.

use std::path::{Path, PathBuf};

use super::context::FileContext;
use super::request::{FilePurpose, FileRequest, FileSubject, Overwriting};
use super::{course, exporting, library, opening, saving};
use crate::editor::dialogs::{Dialog, PathReason};
use crate::pattern::{Format, disk};

/// Takes the answer of the system's dialog, which has itself asked about replacing a file.
pub fn picked(context: &mut FileContext, mut request: FileRequest, paths: Vec<PathBuf>) {
    let dialogs = &mut context.feedback.dialogs;
    if let Some(Dialog::Path(_, _, PathReason::DialogIsOpen)) = dialogs.top() {
        dialogs.close();
    }

    if request.purpose == FilePurpose::Open {
        opening::open(context, request.document, paths);
        return;
    }
    if request.purpose == FilePurpose::OpenInNewTab {
        opening::open_as_saved(context, paths);
        return;
    }
    let Some(path) = paths.into_iter().next() else {
        return;
    };
    if !request.purpose.writes() {
        carry_out(context, request, path);
        return;
    }

    let completed = with_extension(&path, &request);
    request.overwriting = if completed == path {
        Overwriting::Agreed
    } else {
        Overwriting::NotAsked
    };
    carry_out(context, request, completed);
}

/// Takes a path that was typed into the editor's own dialog.
pub fn typed(context: &mut FileContext, mut request: FileRequest, text: &str) {
    let path = expand_home(text.trim());
    if request.purpose.writes() {
        let completed = with_extension(&path, &request);
        request.overwriting = Overwriting::NotAsked;
        carry_out(context, request, completed);
    } else {
        picked(context, request, vec![path]);
    }
}

/// Writes a file that the user has agreed to replace.
pub fn replace(context: &mut FileContext, mut request: FileRequest, path: PathBuf) {
    request.overwriting = Overwriting::Agreed;
    carry_out(context, request, path);
}

/// Writes a file, now that the user has agreed to what it loses.
pub fn overwrite(context: &mut FileContext, mut request: FileRequest, path: PathBuf) {
    request.overwriting = Overwriting::AgreedDespiteLoss;
    carry_out(context, request, path);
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

fn carry_out(context: &mut FileContext, request: FileRequest, path: PathBuf) {
    // What comes from the Lab needs no tab.
    match request.subject.clone() {
        FileSubject::Find(shape) => {
            return saving::save_find(context, request, path, *shape);
        }
        FileSubject::Report(report) => {
            return exporting::export_report(context, request, path, report);
        }
        FileSubject::Tab(_) => {}
    }

    // The window went on working while the file dialog was open.
    let Some(document) = context.tabs.show(request.document) else {
        let message = "The tab that this file was chosen for has been closed.";
        context.feedback.say(message);
        return;
    };
    if !request.purpose.is_allowed_for(document) {
        document
            .say("The board changed while the file dialog was open, and no longer allows that.");
        return;
    }

    match request.purpose {
        FilePurpose::Open => opening::open(context, request.document, vec![path]),
        FilePurpose::OpenInNewTab => opening::open_as_saved(context, vec![path]),
        FilePurpose::Insert => opening::insert(context, path),
        FilePurpose::CourseWorld => course::load_world(context, path),
        FilePurpose::CourseRule => course::load_rule(context, path),
        FilePurpose::CourseAgents => course::load_agents(context, path),
        FilePurpose::LibraryFolder => library::choose_folder(context, path),
        FilePurpose::SaveShape => {
            let format = Format::for_path(&path).unwrap_or(Format::Cells);
            saving::save_shape(context, request, path, format);
        }
        FilePurpose::SaveLetters => saving::save_shape(context, request, path, Format::Letters),
        FilePurpose::SaveBoard => saving::save_board(context, request, path),
        FilePurpose::GollyRule => exporting::export_golly_rule(context, request, path),
        FilePurpose::OneStrain => exporting::export_one_strain(context, request, path),
        FilePurpose::Png => exporting::export_png(context, request, path),
        FilePurpose::Gif(generations) => exporting::export_gif(context, request, path, generations),
        FilePurpose::Scores => exporting::export_scores(context, request, path),
        FilePurpose::Find | FilePurpose::Report => {}
    }
}
