//! Going back to what a tab's file holds.

use super::opening::{OpenedPattern, tell_warnings};
use crate::editor::dialogs::Dialog;
use crate::editor::document::file_name;
use crate::editor::jobs;
use crate::editor::state::Editor;
use crate::engine::Progress;

/// Asks first if there is anything to lose.
pub fn ask_to_revert(editor: &mut Editor) {
    let document = editor.front();
    let Some(file) = document.info().file() else {
        return;
    };
    if document.is_unsaved() {
        editor.ask(Dialog::Revert(file.name()));
    } else {
        revert(editor);
    }
}

/// Reads the file again, into the same tab. The user has given up the tab as it is now.
pub fn revert(editor: &mut Editor) {
    let document = editor.front();
    let Some(path) = document.info().path().map(|path| path.to_owned()) else {
        return;
    };
    let id = document.id();
    let consent = document.consent();
    let name = file_name(&path);

    let read = move |progress: &Progress| Ok(OpenedPattern::read(&path)?.contents(None, progress)?);
    jobs::start(editor, "Reverting", read, move |editor, contents| {
        let Some(document) = editor.tabs().get(id) else {
            return;
        };
        let warnings = contents.warnings.clone();
        // Guests would lose their board without having been asked.
        if !document.session().is_shared() && editor.replace_tab(id, contents, &[consent]) {
            editor.say(format!("Reverted to {name}."));
            tell_warnings(editor, &warnings);
        } else {
            editor.say("The board changed while its file was being read, so it stays as it is.");
        }
    });
}
