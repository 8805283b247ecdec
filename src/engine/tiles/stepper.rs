//! One pass over a board: step every awake tile into a result buffer, then swap the results in.
//!
//! Nothing changes until every tile is done, so the order of tiles and the number of threads
//! cannot matter, and a pass can be abandoned at any point.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::kernel::reach;
use super::pass::{CHUNK, Pass, PassPlan};
use super::result::TileResult;
use super::schedule::Schedule;
use crate::engine::kernel::Kernel;
use crate::engine::memory::{self, GrowthCheck};
use crate::engine::store::TileStore;
use crate::engine::{BoardError, Layer, MAX_TILES, Progress, Rect, Sample};

/// With fewer awake tiles than this, waking other threads costs more than it saves.
const PARALLEL_FROM: usize = 1024;
/// A shorter pass is never abandoned, so that a stream of interruptions cannot stall a board.
const CANCELLABLE_FROM: usize = 16_384;
/// So many result buffers are kept however few tiles are awake, since a small board's count jumps about.
const KEPT_RESULTS: usize = 16;
/// A pass of fewer tiles than this takes its buffers without asking the system first.
const PROBED_FROM: usize = 8192;
/// Other threads take their memory from the system in large pieces. This covers those, in tiles.
const TILES_FOR_THREADS: usize = 1 << 18;

/// What has been worked out for a plan, and serves every pass that follows it.
#[derive(Debug)]
struct PreparedPlan {
    plan: PassPlan,
    kernel: Arc<Kernel>,
    schedule: Schedule,
}

impl PreparedPlan {
    fn new(plan: PassPlan, cells: &mut TileStore) -> Result<Box<Self>, BoardError> {
        // A slot's share of a schedule is at most a quarter of a tile.
        memory::check_tiles(cells.slots_in_use() / 4)?;
        Ok(Box::new(Self {
            plan,
            kernel: Kernel::of(plan.rules)?,
            schedule: Schedule::new(cells, plan.grid, plan.is_sampled),
        }))
    }
}

/// The tile engine's schedule and buffers. Dropping it loses no state of the board.
#[derive(Debug)]
pub struct TileStepper {
    level: Level,
    tile_limit: usize,
    prepared: Option<Box<PreparedPlan>>,
    /// The slots that the last pass stepped.
    awake: Vec<u32>,
    results: Vec<TileResult>,
    growth: GrowthCheck,
}

impl Default for TileStepper {
    fn default() -> Self {
        Self::new(Level::new(), MAX_TILES)
    }
}

impl Clone for TileStepper {
    /// Only the settings are copied, which keeps a board's clone cheap.
    fn clone(&self) -> Self {
        Self::new(self.level, self.tile_limit)
    }
}

impl TileStepper {
    fn new(level: Level, tile_limit: usize) -> Self {
        Self {
            level,
            tile_limit,
            prepared: None,
            awake: Vec::new(),
            results: Vec::new(),
            growth: GrowthCheck::default(),
        }
    }

    /// Must follow any change to the cells or the territory from outside.
    pub fn wake_all(&mut self) {
        self.prepared = None;
    }

    /// Erases an area of a board without territory, and wakes only the tiles that could see it.
    pub fn erase(&mut self, cells: &mut Layer, area: Rect) {
        let (Some(prepared), Layer::Tiles(layer)) = (&mut self.prepared, &mut *cells) else {
            self.wake_all();
            cells.erase(area);
            return;
        };

        let mut changes = Vec::new();
        for (key, tile) in layer.tiles_in(area) {
            changes.push((key, tile.outside(key.local(area)), reach(tile)));
        }
        let store = layer.store_mut();
        for (key, tile, disturbed) in changes {
            // The slot stays even if it is now vacant, since the schedule has links to it.
            let index = store.reserve(key);
            let population = tile.population();
            store.swap(index, &mut Some(Arc::new(tile)), population);
            prepared.schedule.disturb(store, index, disturbed);
        }
    }

    /// How many tiles the last pass found awake.
    pub fn tiles_stepped(&self) -> usize {
        self.awake.len()
    }

    /// How many of those fell to each thread.
    pub fn tiles_per_thread(&self) -> usize {
        let count = self.awake.len();
        if count < PARALLEL_FROM {
            return count;
        }
        count / rayon::current_num_threads()
    }

    pub fn simd(&self) -> Level {
        self.level
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn use_simd(&mut self, level: Level) {
        self.level = level;
    }

    #[cfg(test)]
    pub fn set_tile_limit(&mut self, limit: usize) {
        self.tile_limit = limit;
    }

    /// Steps `plan.generations`, and gives a sample of each if the plan asks for them.
    pub fn pass(
        &mut self,
        plan: PassPlan,
        cells: &mut Layer,
        territory: Option<&mut Layer>,
        progress: &Progress,
    ) -> Result<&[Sample], BoardError> {
        let cells = cells.tiles_mut(progress)?.store_mut();
        let mut territory = match territory {
            Some(territory) => Some(territory.tiles_mut(progress)?.store_mut()),
            None => None,
        };

        self.growth.at(cells.slots_in_use())?;

        if let Some(prepared) = &self.prepared
            && prepared.plan != plan
        {
            self.wake_all();
        }
        let prepared = match &mut self.prepared {
            Some(prepared) => prepared,
            missing => missing.insert(PreparedPlan::new(plan, cells)?),
        };
        let schedule = &mut prepared.schedule;

        if schedule.is_at_limit() {
            return Err(BoardError::CoordinateLimit);
        }
        let territory_tiles = territory.as_deref().map_or(0, TileStore::slots_in_use);
        if cells.slots_in_use().max(territory_tiles) > self.tile_limit {
            return Err(BoardError::MemoryLimit);
        }

        // Each awake tile needs a result buffer, and as many again are kept for later passes.
        schedule.list_awake(&mut self.awake);
        let count = self.awake.len();
        let result_count = self
            .results
            .len()
            .clamp(count, (2 * count).max(KEPT_RESULTS));
        self.results.resize_with(result_count, TileResult::default);
        let results = &mut self.results[..count];
        make_room(results, plan, territory.is_some())?;

        let pass = Pass {
            plan,
            kernel: &prepared.kernel,
            schedule,
            cells,
            territory: territory.as_deref(),
        };
        step_into_results(&pass, self.level, &self.awake, results, progress)?;

        schedule.sleep_all();
        for (&index, result) in self.awake.iter().zip(results) {
            result.commit(index as usize, schedule, cells, territory.as_deref_mut());
        }
        for &index in &self.awake {
            schedule.release_if_idle(cells, index as usize);
        }

        let sample_count = if plan.is_sampled { plan.generations } else { 0 };
        Ok(&schedule.totals()[..sample_count])
    }
}

/// Makes sure that every result can get its buffers. Where memory may be short, it gives them out
/// here, since a thread in the middle of a pass could not fail safely.
fn make_room(
    results: &mut [TileResult],
    plan: PassPlan,
    has_territory: bool,
) -> Result<(), BoardError> {
    let most_buffers = 2 * results.len();
    if results.len() < PROBED_FROM || memory::check_tiles(most_buffers + TILES_FOR_THREADS).is_ok()
    {
        return Ok(());
    }

    for chunk in results.chunks_mut(PROBED_FROM) {
        memory::check_tiles(2 * PROBED_FROM)?;
        for result in chunk {
            result.allocate_buffers(plan.is_sampled, has_territory);
        }
    }
    Ok(())
}

/// Steps the tile in each of `slots` into its result, on every thread if there are enough of them.
fn step_into_results(
    pass: &Pass<'_>,
    level: Level,
    slots: &[u32],
    results: &mut [TileResult],
    progress: &Progress,
) -> Result<(), BoardError> {
    let is_cancellable = slots.len() >= CANCELLABLE_FROM;
    let step_chunk = |(slots, results): (&[u32], &mut [TileResult])| {
        if is_cancellable {
            progress.check()?;
        }
        step_with_simd(pass, level, slots, results);
        Ok(())
    };

    if slots.len() >= PARALLEL_FROM && rayon::current_num_threads() > 1 {
        let chunks = slots.par_chunks(CHUNK).zip(results.par_chunks_mut(CHUNK));
        return chunks.try_for_each(step_chunk);
    }

    for chunk in slots.chunks(CHUNK).zip(results.chunks_mut(CHUNK)) {
        step_chunk(chunk)?;
    }
    Ok(())
}

/// This holds every version of the kernel. If it were inlined, it would be compiled for each caller.
#[inline(never)]
fn step_with_simd(pass: &Pass<'_>, level: Level, slots: &[u32], results: &mut [TileResult]) {
    dispatch!(level, simd => pass.step_tiles(simd, slots, results));
}

/// Every instruction set that the kernel can use on this CPU, the best one first.
#[cfg(any(test, feature = "internals"))]
pub fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_avx2().map(Level::Avx2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
    }
    levels.push(Level::baseline());

    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
