//! Hosting a board for others, and leaving a shared one.

use super::dialogs::{Dialog, DialogStack};
use super::document::{Document, DocumentId};
use super::error::EditorError;
use super::jobs::Job;
use super::preferences::Preferences;
use super::tabs::Tabs;
use crate::session::{HostOptions, WholeBoard};

/// Shares the board in front.
pub fn host(
    tabs: &mut Tabs,
    preferences: &mut Preferences,
    options: HostOptions,
) -> Result<(), EditorError> {
    preferences.name = options.name.clone();
    tabs.host(options)?;
    let document = tabs.front_mut();
    document.set_pause_at_verdict(preferences.switches.pause_at_verdict);
    Ok(())
}

pub fn show_invitation(document: &Document, dialogs: &mut DialogStack) {
    if let Some(participants) = document.session().participants() {
        dialogs.open(Dialog::Invitation(participants.link), document.id());
    }
}

/// Stops sharing. A host has the board already, and a guest needs a job to fetch all of it first.
pub fn leave(document: &mut Document, preferences: &Preferences) -> Option<Job<FetchedCopy>> {
    if document.stop_hosting() {
        document.set_pause_at_verdict(preferences.switches.pause_at_verdict);
        document.say("The game has ended. The board is yours alone again.");
        return None;
    }

    let id = document.id();
    let fetch = document.fetch();
    Some(Job::new("Fetching the board", move |progress, _| {
        Ok(FetchedCopy {
            document: id,
            board: fetch.wait(progress)?,
        })
    }))
}

/// A shared board, as a guest who is leaving has been sent it.
pub struct FetchedCopy {
    pub document: DocumentId,
    board: WholeBoard,
}

impl FetchedCopy {
    /// Whether it lacks something that the guest drew while it was on its way.
    pub fn is_behind(&self, document: &Document) -> bool {
        document.session().revision() != self.board.revision
    }

    /// Makes it the board of the guest's tab, which has to be in front.
    pub fn keep(self, tabs: &mut Tabs, preferences: &Preferences) -> Result<(), EditorError> {
        tabs.continue_alone(self.board.recording, preferences)?;
        let message = if self.board.lacks_territory {
            "You have left, with a copy of the cells. The host did not send the territory."
        } else {
            "You have left the game, with a copy of the board."
        };
        tabs.front_mut().say(message);
        Ok(())
    }
}
