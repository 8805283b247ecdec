//! The answer to "is anything unsaved?"

use crate::session::{Revision, Session};
use crate::simulation::{Action, AnyAction, Edit};
use crate::world::{Kind, Record};

/// One state of a document, as a file holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub revision: Revision,
    pub notes_edits: u64,
    pub generation: u64,
}

/// Compares a document with what has been saved of it.
pub struct SaveState {
    /// The version that its file holds, or that it was opened with. None if this is the only copy.
    saved: Option<Version>,
    /// Whether there has ever been anything on the board. A size or a rule alone is no work.
    is_used: bool,
}

impl SaveState {
    pub fn new(saved: Option<Version>) -> Self {
        Self {
            saved,
            is_used: saved.is_none(),
        }
    }

    pub fn is_used(&self) -> bool {
        self.is_used
    }

    pub fn mark_used(&mut self) {
        self.is_used = true;
    }

    /// Must see every action, since a drawing can die out before any picture has shown it.
    pub fn note_action(&mut self, action: &AnyAction) {
        if let AnyAction::Simulation(Action::Edit { edit, .. }) = action
            && may_add_cells(edit)
        {
            self.is_used = true;
        }
    }

    pub fn mark_saved(&mut self, version: Version) {
        self.saved = Some(version);
        self.is_used = true;
    }

    /// The board is no longer the one that was saved.
    pub fn forget_saved(&mut self) {
        self.saved = None;
    }

    pub fn is_unsaved(&self, session: &Session, notes_edits: u64) -> bool {
        let Some(saved) = self.saved else {
            return true;
        };
        if saved.notes_edits != notes_edits {
            return true;
        }
        let has_changed = session.has_pending_edits() || session.revision() != saved.revision;
        self.is_used && has_changed
    }

    /// Whether the board has run on from where it was saved, which takes time to do again.
    pub fn has_run_on(&self, generation: u64) -> bool {
        self.is_used
            && self
                .saved
                .is_some_and(|saved| generation > saved.generation)
    }
}

/// Whether an edit can put anything on an empty board.
fn may_add_cells(edit: &Edit) -> bool {
    match edit {
        Edit::Erase(_)
        | Edit::Delete(_)
        | Edit::Resize(..)
        | Edit::Rules(_)
        | Edit::Setting(..)
        | Edit::Recount
        | Edit::MakeStart
        | Edit::Clear => false,
        Edit::With(_, edit) => may_add_cells(edit),
        Edit::Switch(kind) => !starts_empty(kind),
        _ => true,
    }
}

fn starts_empty(kind: &'static Kind) -> bool {
    let fresh = Record::new(kind, kind.grid).build();
    fresh.is_ok_and(|world| world.is_empty())
}
