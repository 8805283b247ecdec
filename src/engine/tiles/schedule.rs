//! Which tiles need stepping, and who their neighbors are.
//!
//! A tile whose window is the same as it was one pass ago would come out the same again, so it
//! sleeps until a change comes within a halo's reach. With passes of eight generations that
//! covers still lifes and periods 2, 4 and 8. It holds only while passes are alike and nothing
//! else touches the cells; otherwise the stepper starts a new schedule.

use super::kernel;
use super::seam;
use super::window::HALO;
use crate::engine::store::TileStore;
use crate::engine::{Edges, Grid, PASS, Rect, Sample, TileKey};

const NO_SLOT: u32 = u32::MAX;

// The nine directions from a tile are numbered in reading order.
const CENTER: usize = 4;
pub(super) const BELOW: usize = 7;

fn opposite(direction: usize) -> usize {
    8 - direction
}

/// What is known of a slot, at the same index as in the store.
#[derive(Clone, Copy, Debug)]
struct Links {
    /// The slot in each direction, or [`NO_SLOT`].
    around: [u32; 9],
    /// Whether its window reaches past the edge of the board.
    at_edge: bool,
}

impl Links {
    const NONE: Self = Self {
        around: [NO_SLOT; 9],
        at_edge: false,
    };
}

#[derive(Debug)]
pub(super) struct Schedule {
    grid: Grid,
    links: Vec<Links>,
    /// A bit for each slot that the next pass must step.
    awake: Vec<u64>,
    /// Each slot's samples from its last pass, which a sleeping tile repeats.
    samples: Option<Vec<[Sample; PASS]>>,
    totals: [Sample; PASS],
    /// Whether life has come within reach of the coordinate limit.
    at_limit: bool,
}

impl Schedule {
    /// Wakes every tile that has life in or near it.
    pub fn new(cells: &mut TileStore, grid: Grid, is_sampled: bool) -> Self {
        cells.compact();
        let mut schedule = Self {
            grid,
            links: Vec::new(),
            awake: Vec::new(),
            samples: if is_sampled { Some(Vec::new()) } else { None },
            totals: Default::default(),
            at_limit: false,
        };

        let occupied = cells.slots().len();
        for index in 0..occupied {
            schedule.link(cells, index);
        }
        for index in 0..occupied {
            // Only a missing neighbor makes it worth reading the tile.
            let lacks_neighbor = schedule.links[index].around.contains(&NO_SLOT);
            let reach = match &cells.slots()[index].tile {
                Some(tile) if lacks_neighbor => kernel::reach(tile),
                _ => 1 << CENTER,
            };
            schedule.disturb(cells, index, reach);
        }
        schedule
    }

    /// The index of the slot in a direction. If there is none, it is past the end of the store.
    pub fn neighbor(&self, index: usize, direction: usize) -> usize {
        self.links[index].around[direction] as usize
    }

    pub fn is_at_limit(&self) -> bool {
        self.at_limit
    }

    pub fn is_at_edge(&self, index: usize) -> bool {
        self.links[index].at_edge
    }

    /// The whole board's sample for each generation of the last pass.
    pub fn totals(&self) -> &[Sample; PASS] {
        &self.totals
    }

    /// The slots that the next pass must step, in order.
    pub fn list_awake(&self, list: &mut Vec<u32>) {
        list.clear();
        for (word_index, &word) in self.awake.iter().enumerate() {
            let first_slot = 64 * word_index as u32;
            let mut bits = word;
            while bits != 0 {
                list.push(first_slot + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }

    pub fn sleep_all(&mut self) {
        self.awake.fill(0);
    }

    #[inline]
    fn wake(&mut self, index: usize) {
        self.awake[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    fn is_awake(&self, index: usize) -> bool {
        self.awake[index / 64] >> (index % 64) & 1 == 1
    }

    /// Wakes the tiles in `directions` from a slot, making those that do not exist yet.
    #[inline]
    pub fn disturb(&mut self, cells: &mut TileStore, index: usize, mut directions: u16) {
        let Links { around, at_edge } = self.links[index];
        if at_edge && self.grid.edges() == Edges::Wrap {
            let key = cells.slots()[index].key;
            for neighbor in seam::neighborhood(key, self.grid.tiled_extent()) {
                self.wake_or_make(cells, neighbor);
            }
            return;
        }

        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            if around[direction] == NO_SLOT {
                let key = cells.slots()[index].key;
                self.wake_or_make(cells, key.toward(direction));
            } else {
                self.wake(around[direction] as usize);
            }
        }
    }

    fn wake_or_make(&mut self, cells: &mut TileStore, key: TileKey) {
        if let Some(index) = cells.find(key) {
            self.wake(index);
        } else if key.rect().intersection(self.grid.tiled_extent()).is_some() {
            let index = cells.reserve(key);
            self.link(cells, index);
            self.wake(index);
        }
    }

    /// Links a new slot to its neighbors, and them to it.
    fn link(&mut self, cells: &TileStore, index: usize) {
        self.make_room_for(cells.slots().len());

        let key = cells.slots()[index].key;
        let board = self.grid.tiled_extent();
        let at_edge = !board.encloses(key.rect().grown(HALO));
        self.links[index].at_edge = at_edge;
        if at_edge && board == Rect::TILED_PLANE {
            self.at_limit = true;
        }

        for direction in 0..9 {
            if let Some(neighbor) = cells.find(key.toward(direction)) {
                self.links[index].around[direction] = neighbor as u32;
                self.links[neighbor].around[opposite(direction)] = index as u32;
            }
        }
    }

    fn make_room_for(&mut self, slots: usize) {
        self.links.resize(slots, Links::NONE);
        self.awake.resize(slots.div_ceil(64), 0);
        if let Some(samples) = &mut self.samples {
            samples.resize(slots, Default::default());
        }
    }

    /// Replaces a slot's samples, and its share of the totals.
    #[inline]
    pub fn record(&mut self, index: usize, new: &[Sample; PASS]) {
        let Some(samples) = &mut self.samples else {
            return;
        };

        let old = &mut samples[index];
        for (generation, total) in self.totals.iter_mut().enumerate() {
            total.subtract(old[generation]);
            total.add(new[generation]);
        }
        *old = *new;
    }

    /// Frees a slot that is empty, asleep, and not visited by life in the middle of a pass.
    #[inline]
    pub fn release_if_idle(&mut self, cells: &mut TileStore, index: usize) {
        let has_tile = cells.slots()[index].tile.is_some();
        if has_tile || self.is_awake(index) || self.is_visited(index) {
            return;
        }

        let around = std::mem::replace(&mut self.links[index].around, [NO_SLOT; 9]);
        for (direction, neighbor) in around.into_iter().enumerate() {
            if neighbor != NO_SLOT {
                self.links[neighbor as usize].around[opposite(direction)] = NO_SLOT;
            }
        }
        cells.release(index);
    }

    #[inline]
    fn is_visited(&self, index: usize) -> bool {
        match &self.samples {
            Some(samples) => samples[index] != [Sample::default(); PASS],
            None => false,
        }
    }
}
