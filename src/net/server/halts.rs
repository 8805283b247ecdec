//! Tells an older client why the board has stopped, since it does not read a state's `halted`.

use super::refusal::Refusal;
use crate::engine::Strain;
use crate::simulation::Snapshot;

pub struct HaltErrors {
    is_older_client: bool,
    was_halted: bool,
}

impl HaltErrors {
    /// What went wrong before the visitor came, as `snapshot` shows, is not their business.
    pub fn new(is_older_client: bool, snapshot: &Snapshot) -> Self {
        Self {
            is_older_client,
            was_halted: snapshot.halt.is_some(),
        }
    }

    /// The error to send with a snapshot, if it is the first of a halt and this is a player.
    pub fn take_new(&mut self, snapshot: &Snapshot, seat: Option<Strain>) -> Option<Refusal> {
        let is_new = !self.was_halted;
        self.was_halted = snapshot.halt.is_some();

        if is_new && self.is_older_client && seat.is_some() {
            return snapshot.halt.clone().map(Refusal::from);
        }
        None
    }
}
