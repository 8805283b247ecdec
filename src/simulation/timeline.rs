//! One run, kept as its edits and occasional checkpoints. The rest is worked out again.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::sync::Arc;

use super::extinction::{ExtinctionSearch, lacks_a_strain};
use super::recording::{RecordedEdit, Recording};
use super::{chart, count};
use crate::engine::{BoardError, PASS, Progress};
use crate::lab::{Ending, Referee, Verdict};
use crate::world::{Counts, World};

/// Generations between checkpoints near the present, and so the most that a step back costs.
pub const CHECKPOINT_SPACING: u64 = 256;
/// The chart gets at least this many points over the length of a run.
const MIN_CHART_POINTS: u64 = 256;
/// What a frame is charged beyond its cells.
pub const FRAME_OVERHEAD_BYTES: usize = 1024;

/// The world at some generation. Frames share the tiles that did not change between them.
#[derive(Debug)]
struct TimelineFrame {
    world: Arc<dyn World>,
    /// The memory it adds to the frame before it.
    bytes: usize,
    /// Present if the frame is an edit, which cannot be worked out from the frames before it.
    mark: Option<EditInfo>,
}

impl TimelineFrame {
    fn is_edit(&self) -> bool {
        self.mark.is_some()
    }
}

/// What is known about an edit.
#[derive(Clone, Copy, Debug, Default)]
pub struct EditInfo {
    /// Tells this edit from every other. Those that the simulation began with are 0.
    pub revision: u64,
    /// How the contest that this edit began has ended.
    pub verdict: Option<Verdict>,
    /// The edits between the first frame and this one have been forgotten.
    pub after_gap: bool,
    /// The last generation that has been counted, if a leap has gone further. No checkpoint up to
    /// there lacks the count.
    pub counted_to: Option<u64>,
}

#[derive(Debug, Default)]
pub struct Timeline {
    frames: BTreeMap<u64, TimelineFrame>,
    frame_bytes: usize,
    /// How many of the frames are not edits.
    checkpoints: usize,
    chart: Arc<Vec<(u64, Counts)>>,
    end: u64,
    /// Watches the contest since the last edit, until it has a verdict.
    referee: Option<Referee>,
    /// Stands in for the referee where the count is suspended.
    search: ExtinctionSearch,
}

impl Timeline {
    pub fn of(recording: &Recording) -> Self {
        let mut timeline = Self {
            chart: recording.chart.clone(),
            ..Self::default()
        };
        let mut previous = None;
        for edit in recording.edits() {
            let mark = EditInfo {
                revision: 0,
                ..edit.mark
            };
            timeline.insert(edit.world.clone(), Some(mark), previous);
            previous = Some(&*edit.world);
        }

        let present = recording.present();
        if !timeline.frames.contains_key(&present.generation()) {
            let source = timeline.stored_before(present.generation()).cloned();
            timeline.insert(present.clone(), None, source.as_deref());
        }
        timeline.resume_from(recording.end());
        timeline
    }

    pub fn start(&self) -> u64 {
        self.frames.keys().next().copied().unwrap_or(0)
    }

    /// The furthest generation reached.
    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn chart(&self) -> Arc<Vec<(u64, Counts)>> {
        self.chart.clone()
    }

    pub fn checkpoints(&self) -> usize {
        self.checkpoints
    }

    pub fn bytes(&self) -> usize {
        let referee = self.referee.as_ref().map_or(0, Referee::bytes);
        let chart = self.chart.capacity() * size_of::<(u64, Counts)>();
        self.frame_bytes + referee + chart
    }

    /// The generation at which the run resumes after its start, if early edits were forgotten.
    pub fn gap_end(&self) -> Option<u64> {
        let (&generation, second) = self.frames.iter().nth(1)?;
        second.mark?.after_gap.then_some(generation)
    }

    /// The generation itself, unless it is before the start or has been forgotten.
    pub fn nearest_reachable(&self, generation: u64) -> u64 {
        if generation <= self.start() {
            return self.start();
        }
        generation.max(self.gap_end().unwrap_or(0))
    }

    /// The last world that is stored at or before a generation.
    pub fn stored_before(&self, generation: u64) -> Option<&Arc<dyn World>> {
        let (_, frame) = self.frames.range(..=generation).next_back()?;
        Some(&frame.world)
    }

    /// The first world that is stored after `from`, if it is no later than `to`.
    pub fn stored_after(&self, from: u64, to: u64) -> Option<&Arc<dyn World>> {
        let (_, frame) = self.frames.range((Excluded(from), Included(to))).next()?;
        Some(&frame.world)
    }

    /// The last edit at or before a generation.
    pub fn mark_at(&self, generation: u64) -> EditInfo {
        let mut newest_first = self.frames.range(..=generation).rev();
        newest_first
            .find_map(|(_, frame)| frame.mark)
            .unwrap_or_default()
    }

    /// The start, and then each edit that has not been forgotten.
    pub fn edits(&self) -> Vec<RecordedEdit> {
        let mut edits = Vec::with_capacity(self.frames.len() - self.checkpoints);
        for frame in self.frames.values() {
            if let Some(mark) = frame.mark {
                let world = frame.world.clone();
                edits.push(RecordedEdit { world, mark });
            }
        }
        edits
    }

    /// Ends the timeline with an edit, which begins a new contest. It is charged for what it does
    /// not share with `source`.
    pub fn push_edit(&mut self, world: Arc<dyn World>, mark: EditInfo, source: Option<&dyn World>) {
        self.referee = referee_for(&*world);
        self.insert(world.clone(), Some(mark), source);
        self.extend_to(&*world);
    }

    /// Makes `position` the end again, after everything beyond it has been split off.
    pub fn resume_from(&mut self, position: u64) {
        let is_decided = self.mark_at(position).verdict.is_some();
        self.referee = match self.stored_before(position) {
            Some(world) if !is_decided => referee_for(&**world),
            _ => None,
        };
        self.end = position;
    }

    /// How many generations to step in one go on the way from a world to `until`, given that about
    /// `stride` of them fit in the time.
    pub fn batch_length(&self, world: &dyn World, until: u64, stride: u64) -> u64 {
        let from = world.generation();
        let left = until - from;
        let for_the_chart = (from - self.start()) / MIN_CHART_POINTS;
        // On a short run's chart every generation shows, and on a small board that costs little.
        if for_the_chart == 0 && from >= self.counted_end(from) && is_small(world) {
            return left.min(1);
        }

        // Batches shrink near a goal, so that the last checkpoints are close together.
        let for_checkpoints = (left / 2).max(CHECKPOINT_SPACING);

        let length = stride.min(for_the_chart).min(for_checkpoints).max(1);
        length.next_multiple_of(PASS as u64).min(left)
    }

    /// Steps a world of this timeline by at most `length` generations. The referee sees each
    /// generation the first time that it is reached.
    pub fn advance(
        &mut self,
        world: &mut dyn World,
        length: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let from = world.generation();
        let Some(referee) = &mut self.referee else {
            return world.advance(length, progress);
        };
        // An undone edit may have hidden these generations from it.
        if referee.generation() < from
            && let Some(fresh) = referee_for(world)
        {
            *referee = fresh;
        }

        if referee.generation() > from {
            let already_seen = referee.generation() - from;
            return world.advance(length.min(already_seen), progress);
        }
        if referee.generation() == from
            && let Some(contest) = world.contest_mut()
        {
            if let Some(verdict) = referee.advance(contest.board_mut(), length, progress)? {
                self.give_verdict(verdict);
            }
            return Ok(());
        }
        world.advance(length, progress)
    }

    /// Whether a referee has to see each new generation.
    pub fn has_referee(&self) -> bool {
        self.referee.is_some()
    }

    /// Steps a world of this timeline one stretch toward a goal, which may be a leap. The referee
    /// sees none of it, but an extinction is found.
    pub fn approach(
        &mut self,
        world: &mut dyn World,
        goal: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let from = world.generation();
        let is_undecided = self.next_edit(from).is_none() && self.mark_at(from).verdict.is_none();
        let board = world.contest_mut().map(|contest| contest.board_mut());
        let Some(board) = board.filter(|board| is_undecided && !lacks_a_strain(board)) else {
            return world.approach(goal, progress);
        };

        let outcome = self.search.approach(board, goal, progress);
        if lacks_a_strain(board) {
            self.give_verdict(Verdict::of(board, Ending::Extinction));
        }
        outcome
    }

    /// The generation of the first edit after a generation.
    fn next_edit(&self, generation: u64) -> Option<u64> {
        let mut later = self.frames.range((Excluded(generation), Unbounded));
        let (&edited, _) = later.find(|(_, frame)| frame.is_edit())?;
        Some(edited)
    }

    /// How far the count is known to reach from a generation that has it, before the next edit.
    pub fn counted_end(&self, generation: u64) -> u64 {
        let end = self.next_edit(generation).unwrap_or(self.end);
        let counted_to = self.mark_at(generation).counted_to;
        counted_to.map_or(end, |counted_to| counted_to.min(end))
    }

    /// Notes that the count has come as far as a generation, and no further.
    pub fn end_count_at(&mut self, generation: u64) {
        let mut newest_first = self.frames.range_mut(..=generation).rev();
        if let Some(mark) = newest_first.find_map(|(_, frame)| frame.mark.as_mut()) {
            mark.counted_to = Some(generation);
        }
    }

    /// Drops the checkpoints that a leap left after `from` and up to `to`, so that a world which
    /// is counted on the way there keeps its count.
    pub fn drop_leaps(&mut self, from: u64, to: u64) {
        let frames = self.frames.range((Excluded(from), Included(to)));
        let leapt: Vec<u64> = frames
            .take_while(|(_, frame)| !frame.is_edit())
            .filter(|(_, frame)| count::is_suspended(&*frame.world))
            .map(|(&generation, _)| generation)
            .collect();
        for generation in leapt {
            self.remove(generation);
        }
    }

    fn give_verdict(&mut self, verdict: Verdict) {
        self.referee = None;
        if let Some(mark) = self.last_mark_mut() {
            mark.verdict = Some(verdict);
        }
    }

    /// Forgets how the contest since the last edit ended, if it has.
    pub fn withdraw_verdict(&mut self) {
        if let Some(mark) = self.last_mark_mut() {
            mark.verdict = None;
        }
    }

    fn last_mark_mut(&mut self) -> Option<&mut EditInfo> {
        let mut newest_first = self.frames.values_mut().rev();
        newest_first.find_map(|frame| frame.mark.as_mut())
    }

    /// Notes that the world has reached a generation, and keeps it if a checkpoint is due.
    pub fn reach(&mut self, world: &dyn World) {
        let generation = world.generation();
        if generation > self.end || self.chart.is_empty() {
            self.extend_to(world);
        }
        if let Some(counted_to) = self.mark_at(generation).counted_to
            && generation > counted_to
            && !count::is_suspended(world)
        {
            self.carry_count_on(counted_to, world);
        }

        let Some(last) = self.stored_before(generation).cloned() else {
            return;
        };
        if generation - last.generation() >= CHECKPOINT_SPACING {
            self.insert(world.snapshot().into(), None, Some(&*last));
        }
    }

    /// Notes that a world has been counted where a leap had gone before.
    fn carry_count_on(&mut self, counted_to: u64, world: &dyn World) {
        let generation = world.generation();
        self.end_count_at(generation);

        let points = Arc::make_mut(&mut self.chart);
        points.retain(|&(charted, _)| charted <= counted_to || charted > generation);
        chart::plot(points, generation, world.counts());
    }

    /// Makes a world's generation the end, and puts its counts on the chart.
    fn extend_to(&mut self, world: &dyn World) {
        self.end = world.generation();
        chart::plot(Arc::make_mut(&mut self.chart), self.end, world.counts());
    }

    /// Takes away everything from a generation on, along with the end and the referee.
    pub fn split_off(&mut self, cut: u64) -> Self {
        let frames = self.frames.split_off(&cut);
        let frame_bytes = frames.values().map(|frame| frame.bytes).sum();
        let checkpoints = frames.values().filter(|frame| !frame.is_edit()).count();
        self.frame_bytes -= frame_bytes;
        self.checkpoints -= checkpoints;

        let chart = Arc::make_mut(&mut self.chart);
        let points_kept = chart.partition_point(|(generation, _)| *generation < cut);
        Self {
            frames,
            frame_bytes,
            checkpoints,
            chart: Arc::new(chart.split_off(points_kept)),
            end: self.end,
            referee: self.referee.take(),
            search: std::mem::take(&mut self.search),
        }
    }

    /// Puts back what [`split_off`](Self::split_off) took.
    pub fn append(&mut self, tail: Self) {
        self.frames.extend(tail.frames);
        self.frame_bytes += tail.frame_bytes;
        self.checkpoints += tail.checkpoints;
        Arc::make_mut(&mut self.chart).extend(tail.chart.iter());
        self.end = tail.end;
        self.referee = tail.referee;
        self.search = tail.search;
    }

    /// Drops the checkpoint that is missed least, so that they thin out away from `position`.
    /// It says whether there was one.
    pub fn thin(&mut self, position: u64) -> bool {
        let Some(generation) = self.least_missed_checkpoint(position) else {
            return false;
        };
        self.remove(generation);
        true
    }

    /// A checkpoint is missed more, the wider the gap that it leaves and the nearer it is.
    fn least_missed_checkpoint(&self, position: u64) -> Option<u64> {
        let mut least = None;
        let mut least_loss = f64::INFINITY;

        let mut before = self.start();
        let mut frames = self.frames.iter().skip(1).peekable();
        while let Some((&generation, frame)) = frames.next() {
            let after = frames.peek().map_or(u64::MAX, |(next, _)| **next);
            let gap = (after - before) as f64;
            let distance = generation.abs_diff(position) as f64 + 1.0;
            let loss = gap / distance;

            if !frame.is_edit() && loss < least_loss {
                least = Some(generation);
                least_loss = loss;
            }
            before = generation;
        }
        least
    }

    /// Forgets the run between its start and an edit that is before `floor`, a little at a time.
    /// It says whether there was anything to forget.
    pub fn forget_oldest(&mut self, floor: u64) -> bool {
        // The start stays, and at least the frame after it must go.
        let mut candidates = self.frames.range_mut(..floor).skip(2);
        let Some((&resume, edit)) = candidates.find(|(_, frame)| frame.is_edit()) else {
            return false;
        };
        if let Some(mark) = &mut edit.mark {
            mark.after_gap = true;
        }

        let between = self.frames.range(..resume).skip(1);
        let forgotten: Vec<u64> = between.map(|(&generation, _)| generation).collect();
        for generation in forgotten {
            self.remove(generation);
        }
        true
    }

    /// Adds a frame, charged for what it does not share with `source`.
    fn insert(
        &mut self,
        world: Arc<dyn World>,
        mark: Option<EditInfo>,
        source: Option<&dyn World>,
    ) {
        let bytes = FRAME_OVERHEAD_BYTES + world.bytes_beyond(source);
        self.frame_bytes += bytes;
        if mark.is_none() {
            self.checkpoints += 1;
        }

        let generation = world.generation();
        self.frames
            .insert(generation, TimelineFrame { world, bytes, mark });
    }

    fn remove(&mut self, generation: u64) {
        let Some(removed) = self.frames.remove(&generation) else {
            return;
        };
        self.frame_bytes -= removed.bytes;
        if !removed.is_edit() {
            self.checkpoints -= 1;
        }

        // The next frame now pays for what the two shared, but never for more than it holds.
        if let Some((_, next)) = self.frames.range_mut(generation..).next() {
            let freed = removed.world.bytes_beyond(Some(&*next.world));
            let shared = removed.bytes.saturating_sub(freed);
            let unpaid = next.world.bytes_beyond(None).saturating_sub(next.bytes);
            let inherited = shared.min(unpaid);
            next.bytes += inherited;
            self.frame_bytes += inherited;
        }
    }
}

fn is_small(world: &dyn World) -> bool {
    const FEW_TILES: usize = 64;
    const SMALL_AREA: u64 = 1 << 16;

    match world.contest() {
        Some(contest) => contest.board().layer().slot_count() <= FEW_TILES,
        None => world.grid().extent().area() <= SMALL_AREA,
    }
}

/// A referee, if the world holds a contest that has both its strains and its count.
fn referee_for(world: &dyn World) -> Option<Referee> {
    if count::is_suspended(world) {
        return None;
    }
    Referee::of(world.contest()?.board())
}
