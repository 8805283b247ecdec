//! A layer as cells. The first strain is state 1 and the second is state 2.

use std::sync::Arc;

use super::{Cells, Overview, OverviewCache, Region, RowReader};
use crate::engine::tree::{LEAF_SIDE, Leaf, Tree};
use crate::engine::{Layer, Point, Rect, SIDE, Tile, TileKey, TileLayer};
use crate::world::{CellState, state_of};

impl Cells for Layer {
    fn state_at(&self, point: Point) -> CellState {
        state_of(self.get(point))
    }

    fn has_life(&self) -> bool {
        !self.is_empty()
    }

    fn live_in(&self, area: Rect) -> Layer {
        self.within(area)
    }

    fn rows(&self, area: Rect) -> Box<dyn RowReader + '_> {
        match self {
            Self::Tiles(layer) => Box::new(TileRows {
                layer,
                band: Band::across(area),
                tiles: Vec::new(),
            }),
            Self::Tree(tree) => Box::new(TreeRows {
                tree,
                band: Band::across(area),
                leaves: Vec::new(),
            }),
        }
    }

    fn overview(&self, region: Region, cache: &mut OverviewCache) -> Overview {
        match self {
            Self::Tiles(layer) => cache.overview_of_tiles(layer, region),
            Self::Tree(tree) => cache.overview_of_tree(tree, region),
        }
    }
}

/// The part of an area that one row of tiles or leaves covers.
struct Band(Rect);

impl Band {
    /// A band that has no rows yet.
    fn across(area: Rect) -> Self {
        Self(Rect { height: 0, ..area })
    }

    /// Moves to row `y`, and says whether that is in another band. One starts at row `origin`.
    fn move_to(&mut self, y: i64, origin: i64, height: usize) -> bool {
        if (self.0.y..self.0.bottom()).contains(&y) {
            return false;
        }
        self.0.height = height as i64;
        self.0.y = y - y.wrapping_sub(origin).rem_euclid(self.0.height);
        true
    }

    /// Writes live cells whose lowest bit is in column `x` into a row of the band.
    #[inline]
    fn write(&self, x: i64, [alive, second]: [u64; 2], base: CellState, row: &mut [CellState]) {
        if alive == 0 {
            return;
        }

        let states = unpacked(alive, second, base);
        let first_state = (self.0.x - x).max(0) as usize;
        let first_in_row = (x - self.0.x).max(0) as usize;
        for (cell, &state) in row[first_in_row..].iter_mut().zip(&states[first_state..]) {
            // Always storing lets the loop be vectorized.
            *cell = if state == 0 { *cell } else { state };
        }
    }
}

/// Reads rows of tiles, and looks the tiles up only once for each band of them.
struct TileRows<'a> {
    layer: &'a TileLayer,
    band: Band,
    tiles: Vec<(TileKey, &'a Arc<Tile>)>,
}

impl RowReader for TileRows<'_> {
    fn read(&mut self, y: i64, base: CellState, row: &mut [CellState]) {
        if self.band.move_to(y, 0, SIDE) {
            self.tiles = self.layer.tiles_in(self.band.0);
        }

        let y = (y - self.band.0.y) as usize;
        for (key, tile) in &self.tiles {
            let bits = [tile.alive[y], tile.second[y]];
            self.band.write(key.rect().x, bits, base, row);
        }
    }
}

/// The same for the leaves of a tree.
struct TreeRows<'a> {
    tree: &'a Tree,
    band: Band,
    leaves: Vec<(Rect, &'a Leaf)>,
}

impl RowReader for TreeRows<'_> {
    fn read(&mut self, y: i64, base: CellState, row: &mut [CellState]) {
        if self.band.move_to(y, self.tree.center().y, LEAF_SIDE) {
            self.leaves = self.tree.leaves_in(self.band.0).collect();
        }

        let y = (y - self.band.0.y) as usize;
        for (area, leaf) in &self.leaves {
            let bits = [leaf.alive[y], leaf.second[y]].map(u64::from);
            self.band.write(area.x, bits, base, row);
        }
    }
}

/// One row of a tile as a byte a cell, worked out eight cells at a time.
#[inline]
fn unpacked(alive: u64, second: u64, base: CellState) -> [CellState; SIDE] {
    let mut states = [0; SIDE];
    for (index, eight) in states.as_chunks_mut().0.iter_mut().enumerate() {
        let alive_bytes = SPREAD[usize::from((alive >> (8 * index)) as u8)];
        let second_bytes = SPREAD[usize::from((second >> (8 * index)) as u8)];
        *eight = (alive_bytes * u64::from(base + 1) + second_bytes).to_le_bytes();
    }
    states
}

/// Each byte's bits, one to a byte.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = (table[byte >> 1] << 8) | (byte & 1) as u64;
        byte += 1;
    }
    table
};
