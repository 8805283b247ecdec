//! What a thread does in a pass: for each tile of a chunk, find what is around it and call the
//! kernel, or step four at a time in a quartet.

use fearless_simd::Simd;

use super::kernel::{self, KernelOutput, TileTask};
use super::quartet::{self, LANES, Quartet};
use super::result::{TileResult, WritableResult};
use super::schedule::{BELOW, Schedule};
use super::seam;
use super::window::HALO;
use super::window::{self, WindowSource};
use crate::engine::kernel::Kernel;
use crate::engine::prefetch::prefetch;
use crate::engine::store::TileStore;
use crate::engine::{Edges, Grid, PASS, Rules, SIDE, Tile};

/// Tiles in one unit of parallel work.
pub(super) const CHUNK: usize = 64;
/// A board with no more tiles than this stays in cache between passes.
const CACHED_TILES: usize = 512;

/// What a pass does. A schedule is good only for as long as this stays the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassPlan {
    pub rules: Rules,
    pub grid: Grid,
    pub generations: usize,
    pub is_sampled: bool,
}

/// What every thread reads during a pass.
pub(super) struct Pass<'a> {
    pub plan: PassPlan,
    pub kernel: &'a Kernel,
    pub schedule: &'a Schedule,
    pub cells: &'a TileStore,
    pub territory: Option<&'a TileStore>,
}

/// A slot to step, and the place for its result.
struct SlotJob<'a> {
    index: usize,
    writable: WritableResult<'a>,
}

impl Pass<'_> {
    /// Steps the tile in each of `slots`, which are a [`CHUNK`] at most, into its result.
    #[inline(always)]
    pub fn step_tiles<S: Simd>(&self, simd: S, slots: &[u32], results: &mut [TileResult]) {
        let is_cold = self.cells.slots().len() > CACHED_TILES;
        if is_cold {
            // Cache misses overlap in these plain reads, and would not in the atomic operations
            // below.
            let reference_count: usize = results.iter().map(TileResult::reference_count).sum();
            std::hint::black_box(reference_count);
        }

        // Making a buffer writable is an atomic operation, which waits for every store before it.
        // So all are made writable first, and the kernel's stores can then trail behind it.
        let mut jobs = [const { None }; CHUNK];
        for ((job, &index), result) in jobs.iter_mut().zip(slots).zip(results) {
            let index = index as usize;
            let writable = result.make_writable();
            *job = Some(SlotJob { index, writable });
        }

        let mut quartet = None;
        let mut groups = jobs[..slots.len()].chunks_mut(LANES).peekable();
        while let Some(group) = groups.next() {
            let upcoming: &[_] = match groups.peek() {
                Some(next_group) if is_cold => next_group,
                _ => &[],
            };
            self.step_group(simd, group, upcoming, &mut quartet);
        }
    }

    /// Does up to [`LANES`] jobs, all at once if that is possible.
    ///
    /// Meanwhile it asks for the memory of the `upcoming` ones, a tile at a time. More requests
    /// at once than that would stall the processor.
    #[inline(always)]
    fn step_group<S: Simd>(
        &self,
        simd: S,
        jobs: &mut [Option<SlotJob<'_>>],
        upcoming: &[Option<SlotJob<'_>>],
        quartet: &mut Option<Quartet<S>>,
    ) {
        let mut tasks = [TileTask::PLACEHOLDER; LANES];
        for (task, job) in tasks.iter_mut().zip(jobs.iter().flatten()) {
            *task = self.task(simd, job.index);
        }
        let tasks = &tasks[..jobs.len()];
        let work = tasks.iter().zip(jobs.iter_mut().flatten());
        let mut upcoming = upcoming.iter().flatten();

        let is_plain = !self.plan.is_sampled && self.territory.is_none();
        if !is_plain || !quartet::suits::<S>(self.kernel, tasks) {
            for (task, job) in work {
                self.warm_up(simd, upcoming.next());
                self.run_kernel(simd, task, &mut job.writable);
            }
            return;
        }

        let quartet = quartet.get_or_insert_with(|| Quartet::new(simd));
        quartet.load(tasks);
        for remaining in (1..=self.plan.generations).rev() {
            self.warm_up(simd, upcoming.next());
            quartet.step(remaining);
        }
        quartet.separate_lanes();
        for (lane, (task, job)) in work.enumerate() {
            // A short pass ends before it has prefetched for every upcoming tile.
            self.warm_up(simd, upcoming.next());
            *job.writable.summary = quartet.finish(lane, task, job.writable.plain_output());
        }
    }

    /// What the kernel needs to know to step a slot.
    #[inline(always)]
    fn task<S: Simd>(&self, simd: S, index: usize) -> TileTask<'_> {
        let slot = &self.cells.slots()[index];
        let key = slot.key;
        let grid = self.plan.grid;
        let at_edge = self.schedule.is_at_edge(index);

        let mut core = window::CORE;
        let mut walls = None;
        if at_edge {
            let window_corner = key.rect().grown(HALO).corner();
            let board = grid.extent().moved(window_corner.negated());
            core = core.intersection(board).unwrap_or_default();
            if grid.edges() == Edges::Bounded {
                walls = window::WHOLE.intersection(board);
            }
        }

        let (source, present) = if at_edge && grid.edges() == Edges::Wrap {
            let (window, present) = seam::window(self.cells, key, grid.extent());
            (WindowSource::Window(window), present)
        } else {
            self.neighborhood(index)
        };

        // A tile that lacks a strain often has it only in parts of its neighbors that it cannot see.
        let mut only = self.kernel.only_strain(present);
        if only.is_none() && slot.population.contains(&0) {
            only = self.kernel.only_strain(window::strains_in(simd, &source));
        }

        TileTask {
            key,
            source,
            old: slot.tile.as_deref().unwrap_or(&Tile::EMPTY),
            only,
            walls,
            core,
            generations: self.plan.generations,
        }
    }

    /// Runs a task, with whatever samples and territory the pass wants of it.
    #[inline(always)]
    fn run_kernel<S: Simd>(&self, simd: S, task: &TileTask<'_>, writable: &mut WritableResult<'_>) {
        let mut trail = None;
        if self.territory.is_some() {
            trail = Some(Tile::EMPTY);
        }
        let mut samples = None;
        if self.plan.is_sampled {
            samples = Some(writable.score.get_or_insert_default().samples_mut());
        }

        let output = KernelOutput {
            tile: writable.tile,
            lacks_second: writable.lacks_second,
            samples,
            trail: trail.as_mut(),
        };
        *writable.summary = kernel::step(simd, self.kernel, task, output);

        if let Some(territory) = self.territory
            && let Some(trail) = &trail
        {
            let before = match territory.tile(task.key) {
                Some(tile) => tile,
                None => &Tile::EMPTY,
            };
            let score = writable.score.get_or_insert_default();
            score.extend_territory(before, trail);
        }
    }

    /// Asks for the memory that a tile needs and the tiles before it in reading order did not.
    #[inline(always)]
    fn warm_up<S: Simd>(&self, simd: S, job: Option<&SlotJob<'_>>) {
        let Some(&SlotJob {
            index,
            ref writable,
        }) = job
        else {
            return;
        };

        let slots = self.cells.slots();
        let below = self.schedule.neighbor(index, BELOW);
        let mut needs_second = !writable.lacks_second;
        for (index, rows) in [(index, SIDE), (below, PASS)] {
            let Some(slot) = slots.get(index) else {
                continue;
            };
            let Some(tile) = &slot.tile else {
                continue;
            };
            prefetch(simd, &tile.alive[..rows]);
            if slot.population[1] > 0 {
                prefetch(simd, &tile.second[..rows]);
                needs_second = true;
            }
        }

        prefetch(simd, &writable.tile.alive);
        if needs_second {
            prefetch(simd, &writable.tile.second);
        }
    }

    /// The nine tiles of a window, and whether they hold each strain.
    #[inline(always)]
    fn neighborhood(&self, index: usize) -> (WindowSource<'_>, [bool; 2]) {
        let mut tiles = [&Tile::EMPTY; 9];
        let mut any_first = 0;
        let mut any_second = 0;
        for (direction, tile) in tiles.iter_mut().enumerate() {
            let neighbor = self.schedule.neighbor(index, direction);
            if let Some(slot) = self.cells.slots().get(neighbor) {
                *tile = slot.tile.as_deref().unwrap_or(&Tile::EMPTY);
                any_first |= slot.population[0];
                any_second |= slot.population[1];
            }
        }
        (WindowSource::Tiles(tiles), [any_first > 0, any_second > 0])
    }
}
