//! The sole owner of a world, its history, its score and its playback.
//!
//! [`Simulation::apply`] takes an action, [`Simulation::work`] does a frame's worth of whatever
//! is due, and [`Simulation::snapshot`] shows the result. Whoever drives it brings the thread and
//! the [`Clock`].

mod action;
mod chart;
mod count;
mod dueling;
mod edit;
mod error;
mod history;
mod limits;
mod pen;
mod plain;
mod playback;
mod recording;
mod retractable_edits;
mod snapshot;
mod speed;
#[cfg(test)]
mod tests;
mod timeline;

pub use action::Action;
pub use chart::counted_around;
pub use count::FURTHEST_COUNTED_GOAL;
pub use edit::Edit;
pub use error::SimulationError;
pub use limits::SimulationLimits;
pub use pen::Pen;
pub use plain::{HISTORY_BUDGET, Simulation};
pub use playback::{Clock, Playback};
pub use recording::{HistoryLoss, MAX_SAVED_BYTES, Recording, RecordingError, RecordingWriter};
pub use snapshot::Snapshot;
pub use speed::{Leap, Speed};
