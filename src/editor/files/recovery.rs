//! Offering the autosaves back after a crash.
//!
//! An autosave is deleted only when the user discards it, or when the tab that it has become the
//! autosave of is saved or closed. Until then the file stays where it is.

use std::path::PathBuf;

use super::autosave::Recovered;
use super::opening::tell_warnings;
use crate::editor::dialogs::Dialog;
use crate::editor::effect::Effect;
use crate::editor::error::EditorError;
use crate::editor::jobs;
use crate::editor::state::Editor;
use crate::engine::Progress;

/// What the user does with one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecoveryChoice {
    Recover,
    Discard,
}

/// Reads the autosaves that were left behind, and then asks what to do with them.
pub fn offer_recovery(editor: &mut Editor, paths: Vec<PathBuf>) {
    if paths.is_empty() {
        return;
    }
    let read_all = move |progress: &Progress| {
        let mut results = Vec::new();
        for path in paths {
            progress.check()?;
            let outcome = Recovered::read(&path, progress);
            results.push((path, outcome));
        }
        Ok(results)
    };
    jobs::start(editor, "Reading autosaves", read_all, offer);
}

fn offer(editor: &mut Editor, results: Vec<(PathBuf, Result<Recovered, EditorError>)>) {
    let mut boards = Vec::new();
    for (path, outcome) in results {
        match outcome {
            Ok(board) => boards.push(board),
            Err(error) => {
                editor.request(Effect::SetAutosaveAside(path));
                editor.fail(EditorError::DamagedAutosave(Box::new(error)));
            }
        }
    }
    if !boards.is_empty() {
        let front = editor.front().id();
        editor.dialogs_mut().queue(Dialog::Recover(boards), front);
    }
}

pub fn recover_all(editor: &mut Editor, boards: Vec<Recovered>) {
    for board in boards {
        // Those that get no tab stay on disk for the next start.
        if !recover(editor, board) {
            return;
        }
    }
}

pub fn discard_all(editor: &mut Editor, boards: Vec<Recovered>) {
    for board in boards {
        editor.request(Effect::DeleteAutosave(board.path));
    }
}

/// Deals with one of the boards on offer, and goes on asking about the others.
pub fn answer_for_one(
    editor: &mut Editor,
    mut boards: Vec<Recovered>,
    place: usize,
    choice: RecoveryChoice,
) {
    let board = (place < boards.len()).then(|| boards.remove(place));
    if !boards.is_empty() {
        editor.ask(Dialog::Recover(boards));
    }
    match (board, choice) {
        (Some(board), RecoveryChoice::Recover) => recover_all(editor, vec![board]),
        (Some(board), RecoveryChoice::Discard) => discard_all(editor, vec![board]),
        (None, _) => {}
    }
}

/// It is false if the board got no tab.
fn recover(editor: &mut Editor, board: Recovered) -> bool {
    let contents = board.contents;
    let warnings = contents.warnings.clone();

    // After a crash, people start the editor on the same file again.
    let same_file = contents
        .file
        .as_ref()
        .and_then(|file| editor.tabs().of_file(file));
    let superseded = same_file.filter(|tab| !tab.is_unsaved() && !tab.session().is_shared());
    let has_tab = match superseded {
        Some(tab) => editor.replace_tab(tab.id(), contents, &[]),
        None => editor.add_tab(contents, Some(editor.front().id())),
    };
    if has_tab {
        editor.request(Effect::AdoptAutosave(editor.front().id(), board.path));
        tell_warnings(editor, &warnings);
    }
    has_tab
}
