//! A user's work on one board, apart from any simulation.
//!
//! A *recording* is the start of a run, the world just after each later edit, the present
//! generation, and the duel if there is one. Every other generation follows from those by stepping.
//! A file holds the present as an ordinary board, and the rest in comment lines: `stored` has that
//! format, [`RecordingWriter`] writes it and [`Recording::read`] reads it.

mod changes;
mod duel;
mod read;
mod stored;
mod write;

use std::sync::Arc;

pub use read::RecordingError;
pub use write::RecordingWriter;

use super::timeline::{EditInfo, KEYFRAME_OVERHEAD_BYTES};
use super::{chart, count};
use crate::engine::Strain;
use crate::game::Duel;
use crate::world::{Counts, World};

/// The most memory that the edits of a recording may take for it to go into a file. Their text is
/// then well within the limit on a file's size.
pub const MAX_SAVED_BYTES: usize = 128 << 20;

/// The world just after an edit, with what is known of the run from there to the next edit.
#[derive(Clone, Debug)]
pub struct RecordedEdit {
    pub world: Arc<dyn World>,
    pub(super) info: EditInfo,
}

impl RecordedEdit {
    pub(super) fn of(world: Arc<dyn World>) -> Self {
        let info = EditInfo::default();
        Self { world, info }
    }

    fn generation(&self) -> u64 {
        self.world.generation()
    }

    /// The memory that it adds to the edit before it.
    fn bytes_beyond(&self, previous: Option<&Self>) -> usize {
        let previous = previous.map(|edit| &*edit.world);
        KEYFRAME_OVERHEAD_BYTES + self.world.bytes_beyond(previous)
    }
}

/// Something that one recording has and another lacks. It prints as a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HistoryLoss {
    #[error("the duel")]
    Duel,
    #[error("edits of the history")]
    Edits,
}

#[derive(Clone, Debug)]
pub struct Recording {
    /// In order of generation, and never empty: the first is the start.
    pub(super) edits: Vec<RecordedEdit>,
    pub(super) present: Arc<dyn World>,
    /// The furthest generation reached, which is past the present in a run that was rewound.
    pub(super) end: u64,
    pub(super) chart: Arc<Vec<(u64, Counts)>>,
    pub(super) duel: Option<Duel>,
}

impl Recording {
    /// A world with no past.
    pub fn of(world: Arc<dyn World>) -> Self {
        Self {
            edits: vec![RecordedEdit::of(world.clone())],
            end: world.generation(),
            chart: Arc::new(vec![(world.generation(), world.counts())]),
            duel: None,
            present: world,
        }
    }

    pub fn start(&self) -> &Arc<dyn World> {
        &self.edits[0].world
    }

    pub fn present(&self) -> &Arc<dyn World> {
        &self.present
    }

    pub fn last_edit(&self) -> &Arc<dyn World> {
        &self.edits[self.edits.len() - 1].world
    }

    /// The start, and then each later edit.
    pub fn edits(&self) -> &[RecordedEdit] {
        &self.edits
    }

    pub fn edit_generations(&self) -> Vec<u64> {
        self.edits.iter().map(RecordedEdit::generation).collect()
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn duel(&self) -> Option<&Duel> {
        self.duel.as_ref()
    }

    /// The present as a side, or with `None` a watcher, may see it.
    fn seen_by(&self, viewer: Option<Strain>) -> Arc<dyn World> {
        if let Some(duel) = &self.duel
            && let Some(contest) = self.present.contest()
            && let Some(seen) = duel.seen_by(contest.board(), viewer)
        {
            return Arc::new(seen);
        }
        self.present.clone()
    }

    /// Whether it holds any work that the present world does not.
    pub fn has_history(&self) -> bool {
        let has_run = self.present.generation() > self.start().generation();
        has_run || self.edits.len() > 1 || self.duel.is_some()
    }

    /// The generation at which the run resumes after its start, if the edits between are gone.
    pub fn gap_end(&self) -> Option<u64> {
        let second = self.edits.get(1)?;
        second.info.after_gap.then(|| second.generation())
    }

    /// The memory that its edits take.
    pub fn bytes(&self) -> usize {
        let mut bytes = self.edits[0].bytes_beyond(None);
        for pair in self.edits.windows(2) {
            bytes += pair[1].bytes_beyond(Some(&pair[0]));
        }
        bytes
    }

    /// The start and as many of the newest edits as fit in `limit` bytes, or the present alone if
    /// too few do. Nothing from the present on is left out, since it could not be stepped to.
    pub fn shortened_to(mut self, limit: usize) -> Self {
        let mut bytes = self.bytes();
        if bytes <= limit {
            return self;
        }

        let start = &self.edits[0];
        let is_at_start = self.present.generation() == start.generation();
        for first_kept in 2..self.edits.len() {
            let dropped = &self.edits[first_kept - 1];
            let kept = &self.edits[first_kept];
            if !is_at_start && kept.generation() > self.present.generation() {
                break;
            }
            bytes += kept.bytes_beyond(Some(start));
            bytes -= dropped.bytes_beyond(Some(start)) + kept.bytes_beyond(Some(dropped));
            if bytes <= limit {
                self.edits.drain(1..first_kept);
                self.edits[1].info.after_gap = true;
                return self;
            }
        }
        Self::of(self.present)
    }

    /// The recording once its present has been changed into `world`, if it has. A world of another
    /// kind or generation begins a recording of its own.
    pub fn changed_into(self, world: Arc<dyn World>) -> Self {
        // A file's cells lack any army that was hidden from whoever saved it.
        let record = world.record();
        let mut viewers = [None, Some(Strain::First), Some(Strain::Second)].into_iter();
        if viewers.any(|viewer| self.seen_by(viewer).record() == record) {
            return self;
        }
        if world.kind() != self.present.kind() || world.generation() != self.present.generation() {
            return Self::of(world);
        }
        self.with_edit(world)
    }

    /// The recording once its present has been stepped to `world`, with no regard for any edits on
    /// the way. If there were some, `world` does not follow from them, and so is an edit too.
    pub fn stepped_to(mut self, world: Arc<dyn World>) -> Self {
        let from = self.present.generation();
        if world.generation() == from {
            return self;
        }

        let passed = from + 1..=world.generation();
        let mut edits = self.edits.iter();
        if edits.any(|edit| passed.contains(&edit.generation())) {
            return self.with_edit(world);
        }
        self.duel.take_if(|duel| !duel.is_over());
        self.move_to(world);
        self
    }

    /// The recording with `world` as an edit and as its present. Later edits stay, but a duel does
    /// not. The world must be of the same kind, and not before the present.
    pub fn with_edit(mut self, world: Arc<dyn World>) -> Self {
        self.insert_edit(world.clone());
        self.duel = None;
        self.move_to(world);
        self
    }

    /// What another recording has that this one does not.
    pub fn lacks_of(&self, other: &Self) -> Option<HistoryLoss> {
        if other.duel.is_some() && self.duel != other.duel {
            return Some(HistoryLoss::Duel);
        }
        // Changing the present is what flags are given for, so an edit of that generation may go.
        let present = other.present.generation();
        let is_kept = |old: &RecordedEdit| old.generation() == present || self.has_edit(old);
        (!other.edits.iter().all(is_kept)).then_some(HistoryLoss::Edits)
    }

    fn has_edit(&self, wanted: &RecordedEdit) -> bool {
        let place = self
            .edits
            .binary_search_by_key(&wanted.generation(), RecordedEdit::generation);
        place.is_ok_and(|place| self.edits[place].world.record() == wanted.world.record())
    }

    /// It takes the place of any edit of the same generation.
    fn insert_edit(&mut self, world: Arc<dyn World>) {
        let generation = world.generation();
        let mut edit = RecordedEdit::of(world);
        let place = self
            .edits
            .partition_point(|old| old.generation() < generation);

        match self.edits.get_mut(place) {
            Some(old) if old.generation() == generation => {
                edit.info.after_gap = old.info.after_gap;
                *old = edit;
            }
            _ => self.edits.insert(place, edit),
        }
        // The edit may have fallen into the gap, which only ever follows the start.
        for later in self.edits.iter_mut().skip(2) {
            later.info.after_gap = false;
        }
    }

    fn move_to(&mut self, world: Arc<dyn World>) {
        let generation = world.generation();
        if count::is_suspended(&*world) {
            let from = self.present.generation();
            let mut newest_first = self.edits.iter_mut().rev();
            if let Some(edit) = newest_first.find(|edit| edit.generation() <= from) {
                edit.info.counted_to.get_or_insert(from);
            }
        }
        chart::plot(Arc::make_mut(&mut self.chart), generation, world.counts());
        self.end = self.end.max(generation);
        self.present = world;
    }
}
