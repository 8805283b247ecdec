//! Where the result of stepping a tile waits until the whole pass is done.

use std::sync::Arc;

use super::kernel::{KernelOutput, TileSummary};
use super::schedule::Schedule;
use crate::engine::store::TileStore;
use crate::engine::{PASS, Sample, Tile};

/// The result of stepping one tile. The tiles are buffers that are reused from pass to pass.
#[derive(Debug, Default)]
pub(super) struct TileResult {
    tile: Option<Arc<Tile>>,
    /// Whether `tile` is known to hold nothing of the second strain.
    lacks_second: bool,
    summary: TileSummary,
    score: Option<Box<TileScore>>,
}

/// A result whose tile buffer is not shared, and so can be written into.
pub(super) struct WritableResult<'a> {
    pub tile: &'a mut Tile,
    pub lacks_second: bool,
    pub summary: &'a mut TileSummary,
    pub score: &'a mut Option<Box<TileScore>>,
}

/// The part of a result that only a sampled pass, or one with territory, has.
#[derive(Debug, Default)]
pub(super) struct TileScore {
    samples: [Sample; PASS],
    territory: Option<Arc<Tile>>,
    /// The territory tile's new counts, if it changed.
    owned: Option<[u16; 2]>,
}

impl TileResult {
    /// The reference count of its buffer: more than one while a snapshot has it too.
    #[inline(always)]
    pub fn reference_count(&self) -> usize {
        self.tile.as_ref().map_or(0, Arc::strong_count)
    }

    #[inline(always)]
    pub fn make_writable(&mut self) -> WritableResult<'_> {
        WritableResult {
            tile: writable(&mut self.tile),
            // Nothing is known of the buffer again until it is committed, which it may never be.
            lacks_second: std::mem::take(&mut self.lacks_second),
            summary: &mut self.summary,
            score: &mut self.score,
        }
    }

    /// Takes now the memory that stepping into it would take.
    pub fn allocate_buffers(&mut self, is_sampled: bool, has_territory: bool) {
        writable(&mut self.tile);
        if is_sampled {
            self.score.get_or_insert_default();
        }
        if has_territory {
            writable(&mut self.score.get_or_insert_default().territory);
        }
    }

    /// Swaps the result into slot `index`, and wakes the tiles that can see a change.
    #[inline]
    pub fn commit(
        &mut self,
        index: usize,
        schedule: &mut Schedule,
        cells: &mut TileStore,
        territory: Option<&mut TileStore>,
    ) {
        let population = self.summary.population;
        if self.summary.disturbed == 0 {
            self.lacks_second = population[1] == 0;
        } else {
            // The buffer stays if it is empty. Otherwise the slot's old tile becomes the buffer.
            self.lacks_second = population == [0, 0] || cells.slots()[index].population[1] == 0;
            cells.swap(index, &mut self.tile, population);
            schedule.disturb(cells, index, self.summary.disturbed);
        }

        let Some(score) = &mut self.score else {
            return;
        };
        schedule.record(index, &score.samples);
        if let Some(owned) = score.owned.take()
            && let Some(territory) = territory
        {
            let slot = territory.reserve(cells.slots()[index].key);
            territory.swap(slot, &mut score.territory, owned);
        }
    }
}

impl WritableResult<'_> {
    /// A place for the tile alone.
    #[inline(always)]
    pub fn plain_output(&mut self) -> KernelOutput<'_> {
        KernelOutput {
            tile: self.tile,
            lacks_second: self.lacks_second,
            samples: None,
            trail: None,
        }
    }
}

impl TileScore {
    #[inline(always)]
    pub fn samples_mut(&mut self) -> &mut [Sample; PASS] {
        &mut self.samples
    }

    /// Works out a tile's territory from what it was `before` and the cells that lived on it since.
    #[inline(always)]
    pub fn extend_territory(&mut self, before: &Tile, trail: &Tile) {
        let after = writable(&mut self.territory);
        after.clone_from(before);
        after.overlay(trail);
        self.owned = if after == before {
            None
        } else {
            Some(after.population())
        };
    }
}

/// A buffer to write into: the old one, unless a snapshot still holds it.
#[inline(always)]
fn writable(buffer: &mut Option<Arc<Tile>>) -> &mut Tile {
    if let Some(tile) = buffer
        && Arc::strong_count(tile) > 1
    {
        *buffer = None;
    }
    let tile = buffer.get_or_insert_with(|| Arc::new(Tile::EMPTY));
    Arc::make_mut(tile)
}
