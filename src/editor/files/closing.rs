//! Closing a tab and quitting, which ask about each document that has unsaved changes or a
//! shared duel to lose.

use super::context::FileContext;
use super::request::Closing;
use crate::editor::dialogs::Dialog;
use crate::editor::document::DocumentId;
use crate::editor::permissions::Permissions;
use crate::editor::platform::Effect;
use crate::editor::tabs::{CloseError, Tabs};

pub const STILL_WRITING: &str = "A file is still being written. Wait for it, or cancel it.";

/// Closes, or asks the next question that stands in the way.
pub fn close(context: &mut FileContext, closing: Closing) {
    keep_typed_notes(context);
    if closing.tab.is_none() && context.running_jobs.is_writing() {
        context.feedback.say(STILL_WRITING);
        return;
    }
    if let Some(id) = duel_at_stake(context.tabs, &closing) {
        context.tabs.show(id);
        context.ask(Dialog::Forfeit(Some(closing)));
        return;
    }

    let outcome = match closing.tab {
        Some(id) => context.tabs.close(id, &closing.consents),
        None => context.tabs.check_close_all(&closing.consents),
    };

    match outcome {
        Ok(()) if closing.tab.is_none() => context.effects.push_back(Effect::Quit),
        Ok(()) => {}
        Err(CloseError::Unsaved(id)) => {
            context.tabs.show(id);
            let name = context.tabs.front().info().name();
            context.ask(Dialog::Unsaved(name, closing));
        }
        Err(CloseError::LastTab) => {
            if context.open_tab(context.preferences.blank_board(), None) {
                close(context, closing);
            }
        }
    }
}

/// What has been typed into an open Name and Notes dialog is work too.
fn keep_typed_notes(context: &mut FileContext) {
    let dialogs = &mut context.feedback.dialogs;
    let Some(Dialog::Notes(form)) = dialogs.top() else {
        return;
    };
    if let Some(document) = dialogs.subject().and_then(|id| context.tabs.get_mut(id)) {
        form.apply_to(document);
    }
    dialogs.close();
}

/// A document whose shared duel would be lost, and has not been given up.
fn duel_at_stake(tabs: &Tabs, closing: &Closing) -> Option<DocumentId> {
    for document in tabs.all() {
        let id = document.id();
        let would_close = closing.tab.is_none_or(|tab| tab == id);
        if would_close && Permissions::of(document).resign && !closing.forfeits.contains(&id) {
            return Some(id);
        }
    }
    None
}

/// Goes on closing, now that the user has given up the shared duel in front.
pub fn forfeit(context: &mut FileContext, mut closing: Closing) {
    closing.forfeits.push(context.tabs.front().id());
    close(context, closing);
}

/// Goes on closing, now that the user has given up the changes to the document in front.
pub fn give_up(context: &mut FileContext, mut closing: Closing) {
    closing.consents.push(context.tabs.front().consent());
    close(context, closing);
}
