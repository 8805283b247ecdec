//! The history that the editor saved in a run's input. A run extends it, but never starts one.

use crate::engine::Progress;
use crate::pattern::Pattern;
use crate::simulation::{HistoryLoss, Recording, RecordingError};
use crate::world::World;

pub struct InputHistory {
    saved: Recording,
    /// The same, with any change that the flags made to the board as a last edit.
    with_flags_applied: Recording,
}

impl InputHistory {
    /// `first` is the world that the run begins with.
    pub fn read(source: &Pattern, first: &dyn World) -> Result<Option<Self>, RecordingError> {
        let Some(saved) = Recording::read(source, &Progress::default())? else {
            return Ok(None);
        };
        let with_flags_applied = saved.clone().changed_into(first.snapshot().into());
        Ok(Some(Self {
            saved,
            with_flags_applied,
        }))
    }

    /// The history as the run begins.
    pub fn recording(&self) -> &Recording {
        &self.with_flags_applied
    }

    /// The history up to the run's last world, and what it loses of the input's, if anything.
    pub fn ending_with(&self, last: &dyn World) -> (Recording, Option<HistoryLoss>) {
        let recording = self
            .with_flags_applied
            .clone()
            .stepped_to(last.snapshot().into());
        let lost = recording.loss_if_replacing(&self.saved);
        (recording, lost)
    }
}
