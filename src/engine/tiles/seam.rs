//! Windows that reach across the seam of a torus.
//!
//! A torus may be any size, so its last tile may be a sliver and a halo may come from several
//! tiles, or from the same one many times over.

use super::window::HALO;
use super::window::TileWindow;
use crate::engine::store::TileStore;
use crate::engine::tile::{SPAN, low_bits};
use crate::engine::{Rect, TileKey};

/// A stretch of one axis of a window that comes from a single tile.
#[derive(Clone, Copy)]
struct AxisSegment {
    /// That tile's place along the axis.
    tile: i32,
    /// Where the stretch begins in the tile.
    from: usize,
    /// Where it begins in the window.
    to: usize,
    length: usize,
}

/// The pieces of one axis of a window, in order.
#[derive(Clone)]
struct AxisSegments {
    /// The board's length along the axis.
    side: i64,
    /// Where the next piece begins on the board.
    cell: i64,
    /// How much of the window the pieces so far have covered.
    covered: i64,
    /// How much of the window is in use: less than all of it around a sliver.
    needed: i64,
}

impl AxisSegments {
    #[inline]
    fn around(tile: i32, side: i64) -> Self {
        let start = i64::from(tile) * SPAN;
        Self {
            side,
            cell: (start - HALO).rem_euclid(side),
            covered: 0,
            needed: (side - start).min(SPAN) + 2 * HALO,
        }
    }
}

impl Iterator for AxisSegments {
    type Item = AxisSegment;

    #[inline]
    fn next(&mut self) -> Option<AxisSegment> {
        // A piece ends with its tile, the board or the window, whichever ends first.
        let from = self.cell % SPAN;
        let rest_of_tile = SPAN - from;
        let rest_of_board = self.side - self.cell;
        let rest_of_window = self.needed - self.covered;
        let length = rest_of_tile.min(rest_of_board).min(rest_of_window);
        if length <= 0 {
            return None;
        }

        let piece = AxisSegment {
            tile: (self.cell / SPAN) as i32,
            from: from as usize,
            to: self.covered as usize,
            length: length as usize,
        };
        self.covered += length;
        self.cell += length;
        if self.cell == self.side {
            self.cell = 0;
        }
        Some(piece)
    }
}

#[inline]
fn key_at(rows: AxisSegment, columns: AxisSegment) -> TileKey {
    TileKey {
        x: columns.tile,
        y: rows.tile,
    }
}

/// The tiles within a halo's reach of `key`, itself included. Some may come more than once.
pub(super) fn neighborhood(key: TileKey, board: Rect) -> impl Iterator<Item = TileKey> {
    let across = AxisSegments::around(key.x, board.width);
    let down = AxisSegments::around(key.y, board.height);
    down.flat_map(move |rows| keys_across(rows, across.clone()))
}

#[inline]
fn keys_across(rows: AxisSegment, across: AxisSegments) -> impl Iterator<Item = TileKey> {
    across.map(move |columns| key_at(rows, columns))
}

/// The window of `key`, and whether the tiles it came from hold each strain.
#[inline(always)]
pub(super) fn window(cells: &TileStore, key: TileKey, board: Rect) -> (Box<TileWindow>, [bool; 2]) {
    let mut window = Box::new(TileWindow {
        alive: [0; 64],
        second: [0; 64],
    });
    let mut present = [false; 2];

    let across = AxisSegments::around(key.x, board.width);
    for rows in AxisSegments::around(key.y, board.height) {
        for columns in across.clone() {
            let Some(index) = cells.find(key_at(rows, columns)) else {
                continue;
            };
            let slot = &cells.slots()[index];
            let Some(tile) = &slot.tile else {
                continue;
            };

            present[0] |= slot.population[0] > 0;
            present[1] |= slot.population[1] > 0;
            copy(&tile.alive, &mut window.alive, rows, columns);
            if slot.population[1] > 0 {
                copy(&tile.second, &mut window.second, rows, columns);
            }
        }
    }
    (window, present)
}

#[inline(always)]
fn copy(tile: &[u64], window: &mut [u64], rows: AxisSegment, columns: AxisSegment) {
    let mask = low_bits(columns.length as i64);
    let from = &tile[rows.from..][..rows.length];
    let to = &mut window[rows.to..][..rows.length];

    // Eight rows at a time become vector instructions. The rest go one by one.
    for (from, to) in from.chunks_exact(8).zip(to.chunks_exact_mut(8)) {
        for row in 0..8 {
            to[row] |= ((from[row] >> columns.from) & mask) << columns.to;
        }
    }
    for row in rows.length / 8 * 8..rows.length {
        to[row] |= ((from[row] >> columns.from) & mask) << columns.to;
    }
}
