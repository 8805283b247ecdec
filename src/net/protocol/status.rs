//! A board's status, as a state carries it.

use serde::{Deserialize, Serialize};

use crate::engine::Strain;
use crate::simulation::{BoardStatus, Playback, Speed};
use crate::world::Counts;

/// The serialized form of a [`BoardStatus`]. Only the host can move through a shared board's
/// history, so that is left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StatusMessage {
    pub running: bool,
    pub milliseconds: Speed,
    pub population: [u64; 2],
    pub territory: [u64; 2],
    pub verdict: Option<String>,
    /// Whether the receiver can retract their last edit.
    pub can_undo: bool,
    /// Why the board has stopped by itself.
    pub halted: Option<String>,
}

impl StatusMessage {
    /// A status as it is sent to a seat, or with `None` to a watcher.
    pub fn of(status: &BoardStatus, seat: Option<Strain>) -> Self {
        Self {
            running: status.playback == Playback::Running,
            milliseconds: status.speed,
            population: status.counts.population(),
            territory: status.counts.territory(),
            verdict: status.verdict.as_ref().map(ToString::to_string),
            can_undo: seat.is_some_and(|seat| status.can_retract[seat.index()]),
            halted: status.halt.as_ref().map(ToString::to_string),
        }
    }

    /// The status that `seat` was sent, without its verdict and halt, which came only as words.
    pub fn to_status(&self, generation: u64, seat: Option<Strain>) -> BoardStatus {
        let counts = Counts::of_contest(self.population, self.territory);
        let playback = if self.running {
            Playback::Running
        } else {
            Playback::Paused
        };
        BoardStatus {
            playback,
            speed: self.milliseconds,
            can_retract: Strain::BOTH.map(|strain| self.can_undo && seat == Some(strain)),
            ..BoardStatus::at_rest(counts, generation)
        }
    }
}
