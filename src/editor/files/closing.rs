//! Closing a tab and quitting, which ask about each document that has unsaved changes or a
//! shared duel to lose.

use crate::editor::dialogs::Dialog;
use crate::editor::dispatch::Answer;
use crate::editor::document::{Consent, DocumentId};
use crate::editor::effect::Effect;
use crate::editor::permissions::Permissions;
use crate::editor::state::Editor;
use crate::editor::tabs::CloseError;

pub const STILL_WRITING: &str = "A file is still being written. Wait for it, or cancel it.";

/// A wish to close, with the answers so far.
///
/// It travels with the dialog or the save that it waits for, and ends with either. Nothing is
/// dropped until every question is answered, and each try checks the documents afresh.
#[derive(Clone, Debug)]
pub struct Closing {
    /// None for all of them.
    tab: Option<DocumentId>,
    consents: Vec<Consent>,
    /// The documents whose shared duels the user has given up.
    forfeits: Vec<DocumentId>,
}

impl Closing {
    pub fn tab(id: DocumentId) -> Self {
        Self {
            tab: Some(id),
            consents: Vec::new(),
            forfeits: Vec::new(),
        }
    }

    pub fn everything() -> Self {
        Self {
            tab: None,
            consents: Vec::new(),
            forfeits: Vec::new(),
        }
    }
}

/// Closes, or asks the next question that stands in the way.
pub fn close(editor: &mut Editor, closing: Closing) {
    // What has been typed into the notes is work too.
    if matches!(editor.dialog(), Some(Dialog::Notes(_))) {
        editor.answer(Answer::Confirm);
    }
    if closing.tab.is_none() && editor.jobs_mut().is_writing() {
        editor.say(STILL_WRITING);
        return;
    }
    if let Some(id) = duel_at_stake(editor, &closing) {
        editor.show_tab(id);
        editor.ask(Dialog::Forfeit(Some(closing)));
        return;
    }

    let outcome = match closing.tab {
        Some(id) => editor.close_tab(id, &closing.consents),
        None => editor.tabs().check_close_all(&closing.consents),
    };

    match outcome {
        Ok(()) if closing.tab.is_none() => editor.request(Effect::Quit),
        Ok(()) => {}
        Err(CloseError::Unsaved(id)) => {
            editor.show_tab(id);
            let name = editor.front().info().name();
            editor.ask(Dialog::Unsaved(name, closing));
        }
        Err(CloseError::LastTab) => {
            if editor.add_tab(editor.preferences().blank_board(), None) {
                close(editor, closing);
            }
        }
    }
}

/// A document whose shared duel would be lost, and has not been given up.
fn duel_at_stake(editor: &Editor, closing: &Closing) -> Option<DocumentId> {
    for document in editor.tabs().all() {
        let id = document.id();
        let would_close = closing.tab.is_none_or(|tab| tab == id);
        if would_close && Permissions::of(document).resign && !closing.forfeits.contains(&id) {
            return Some(id);
        }
    }
    None
}

/// Goes on closing, now that the user has given up the shared duel in front.
pub fn forfeit(editor: &mut Editor, mut closing: Closing) {
    closing.forfeits.push(editor.front().id());
    close(editor, closing);
}

/// Goes on closing, now that the user has given up the changes to the document in front.
pub fn give_up(editor: &mut Editor, mut closing: Closing) {
    closing.consents.push(editor.front().consent());
    close(editor, closing);
}
