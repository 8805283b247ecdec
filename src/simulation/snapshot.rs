//! What comes out of a simulation.

use std::sync::Arc;

use super::error::SimulationError;
use super::playback::Playback;
use super::recording::{RecordedEdit, Recording};
use super::speed::{Leap, Speed};
use crate::engine::Strain;
use crate::game::Duel;
use crate::lab::Verdict;
use crate::world::{Counts, World};

/// A simulation at one moment. It never changes.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub world: Arc<dyn World>,
    pub counts: Counts,
    pub playback: Playback,
    pub speed: Speed,
    /// The speed in force if there is one, and `speed` is then Fastest.
    pub leap: Option<Leap>,
    /// How much of the way to its goal a seek has come, from 0 to 1.
    pub seek_progress: f64,
    /// Generations a second, lately.
    pub rate: f64,
    /// The first and last generation of the timeline.
    pub span: (u64, u64),
    pub chart: Arc<Vec<(u64, Counts)>>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether each side can take its last edit of a shared board back.
    pub can_retract: [bool; 2],
    /// The start of the run, and then its later edits.
    pub(super) edits: Vec<RecordedEdit>,
    /// Names the run's last edit. Each edit gets a new number, and undoing it brings back the one
    /// before. Whatever the simulation began with is 0.
    pub revision: u64,
    pub verdict: Option<Verdict>,
    pub duel: Option<Duel>,
    /// Whether each side has something in the duel that it may take back.
    pub can_take_back: [bool; 2],
    /// The last thing that could not be done, with a number that tells it from the one before.
    pub last_error: Option<(u64, SimulationError)>,
    /// Why the run stopped by itself, until the next action is taken.
    pub halt: Option<SimulationError>,
}

impl Snapshot {
    /// A world at rest, with no past.
    pub fn of(world: Arc<dyn World>) -> Self {
        Self {
            counts: world.counts(),
            playback: Playback::Paused,
            speed: Speed::default(),
            leap: None,
            seek_progress: 0.0,
            rate: 0.0,
            span: (world.generation(), world.generation()),
            chart: Arc::default(),
            can_undo: false,
            can_redo: false,
            can_retract: [false; 2],
            edits: vec![RecordedEdit::of(world.clone())],
            revision: 0,
            verdict: None,
            duel: None,
            can_take_back: [false; 2],
            last_error: None,
            halt: None,
            world,
        }
    }

    /// All of the work on the board, including any army that a duel hides.
    pub fn recording(&self) -> Recording {
        let (_, end) = self.span;
        Recording {
            edits: self.edits.clone(),
            present: self.world.clone(),
            end,
            chart: self.chart.clone(),
            duel: self.duel.clone(),
        }
    }

    /// The first world of the run.
    pub fn start(&self) -> &Arc<dyn World> {
        &self.edits[0].world
    }

    /// The world just after the edit that `revision` names.
    pub fn last_edit(&self) -> &Arc<dyn World> {
        &self.edits[self.edits.len() - 1].world
    }

    /// The duel, unless it is over.
    pub fn duel_in_play(&self) -> Option<&Duel> {
        self.duel.as_ref().filter(|duel| !duel.is_over())
    }

    /// What a side, or with `None` a watcher, may know: not the other's half while they build.
    pub fn seen_by(self: &Arc<Self>, side: Option<Strain>) -> Arc<Self> {
        let Some(seen) = self.without_hidden_armies(side) else {
            return self.clone();
        };
        Arc::new(Self {
            counts: seen.counts(),
            chart: Arc::default(),
            // Nothing steps while the armies are built, so the only edit is the present world.
            edits: vec![RecordedEdit::of(seen.clone())],
            world: seen,
            ..Self::clone(self)
        })
    }

    /// The world as a side sees it, if any of it is hidden.
    fn without_hidden_armies(&self, side: Option<Strain>) -> Option<Arc<dyn World>> {
        let duel = self.duel.as_ref()?;
        let board = self.world.contest()?.board();
        Some(Arc::new(duel.seen_by(board, side)?))
    }
}
