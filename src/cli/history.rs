//! The histories that the editor saves. A command keeps its input's, adds none, and replaces none.

use std::path::Path;

use super::failure::Failure;
use crate::engine::Progress;
use crate::pattern::{Format, Pattern};
use crate::simulation::{HistoryLoss, Recording, RecordingError};
use crate::world::World;

pub struct InputHistory {
    saved: Recording,
    /// The same, with the board that the flags have made of its present.
    set_up: Recording,
}

impl InputHistory {
    /// `first` is the world that the run begins with.
    pub fn read(source: &Pattern, first: &dyn World) -> Result<Option<Self>, RecordingError> {
        let Some(saved) = Recording::read(source, &Progress::default())? else {
            return Ok(None);
        };
        let set_up = saved.clone().changed_into(first.snapshot().into());
        Ok(Some(Self { saved, set_up }))
    }

    /// The history as the run begins.
    pub fn recording(&self) -> &Recording {
        &self.set_up
    }

    /// The history up to the run's last world, and what that lacks of the input's, if anything.
    pub fn ending_with(&self, last: &dyn World) -> (Recording, Option<HistoryLoss>) {
        let recording = self.set_up.clone().stepped_to(last.snapshot().into());
        let lost = recording.lacks_of(&self.saved);
        (recording, lost)
    }
}

/// Refuses an output that holds someone's saved work, as when two arguments were swapped. What
/// the new history has too is no loss.
pub fn check_spares_history(output: &Path, new: Option<&Recording>) -> Result<(), Failure> {
    if !output.is_file() || !Format::for_path(output).is_some_and(Format::holds_boards) {
        return Ok(());
    }
    // What cannot be read as a pattern with a history is replaced like any other file.
    let Some(old) = Pattern::open(output).ok().as_ref().and_then(history_of) else {
        return Ok(());
    };
    if new.is_some_and(|new| new.lacks_of(&old).is_none()) {
        return Ok(());
    }
    Err(Failure::WouldLose {
        path: output.to_owned(),
        lost: "the history that it holds".into(),
    })
}

pub fn history_of(pattern: &Pattern) -> Option<Recording> {
    Recording::read(pattern, &Progress::default()).ok()?
}
