//! A layer from so far away that a pixel covers many cells.
//!
//! A pixel shows the strain with more cells in it, so a lone glider never vanishes. What each
//! tile adds to its pixels is remembered for as long as the tile stays the same.

use std::sync::{Arc, Weak};

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::Viewport;
use crate::Point;
use crate::engine::{Key, Layer, SIDE, Tile};
use crate::world::State;

/// Tiles line up with blocks of up to 16 cells, so no block is coarser than that.
const MAX_BLOCK_SHIFT: u32 = 4;

#[derive(Default)]
struct Summary {
    /// While this is held, the tile's address is not reused and the tile is not changed in place.
    tile: Weak<Tile>,
    /// For each block in reading order, 0 if it is empty, and else [`TIE`] plus the second
    /// strain's lead, as far as a byte can tell.
    blocks: Vec<u8>,
}

const TIE: i32 = 128;

#[derive(Default)]
pub struct Overview {
    block_shift: u32,
    summaries: FxHashMap<Key, Summary>,
    /// How many tiles the last picture had to read.
    pub tiles_read: usize,
    /// The most that one picture may read, if it need not be up to date at once.
    pub reading_limit: Option<usize>,
    /// Whether the last picture showed some tiles as they were earlier, or not at all.
    pub is_behind: bool,
    /// Where among the tiles in view the next picture starts reading, so that each gets its turn.
    turn: usize,
    /// For each pixel, 0 if it is empty, and else one more than twice the second strain's lead.
    leads: Vec<i32>,
}

#[inline(always)]
fn summarize<const BLOCK: usize>(tile: &Tile, blocks: &mut Vec<u8>) {
    blocks.clear();
    blocks.resize((SIDE / BLOCK).pow(2), 0);
    let bands = tile.alive.chunks_exact(BLOCK).zip(tile.second.chunks_exact(BLOCK));
    for ((alive, second), blocks) in bands.zip(blocks.chunks_exact_mut(SIDE / BLOCK)) {
        if alive.iter().all(|&row| row == 0) {
            continue;
        }
        for (x, block) in blocks.iter_mut().enumerate() {
            let mask = ((1u64 << BLOCK) - 1) << (x * BLOCK);
            let (mut all, mut seconds) = (0, 0);
            for y in 0..BLOCK {
                all += (alive[y] & mask).count_ones() as i32;
                seconds += (second[y] & mask).count_ones() as i32;
            }
            *block = if all == 0 { 0 } else { (TIE + 2 * seconds - all).clamp(1, 255) as u8 };
        }
    }
}

impl Summary {
    fn read(&mut self, tile: &Arc<Tile>, block_shift: u32, level: Level) {
        self.tile = Arc::downgrade(tile);
        dispatch!(level, _ => match block_shift {
            1 => summarize::<2>(tile, &mut self.blocks),
            2 => summarize::<4>(tile, &mut self.blocks),
            3 => summarize::<8>(tile, &mut self.blocks),
            _ => summarize::<16>(tile, &mut self.blocks),
        });
    }
}

impl Overview {
    /// The state of each pixel of `view`, in reading order.
    pub fn states(&mut self, layer: &Layer, view: Viewport) -> Vec<State> {
        let block_shift = view.shift.clamp(1, MAX_BLOCK_SHIFT);
        if std::mem::replace(&mut self.block_shift, block_shift) != block_shift {
            self.summaries.clear();
        }
        let mut tiles = layer.tiles_in(view.visible());
        let first = self.turn % tiles.len().max(1);
        tiles.rotate_left(first);
        if self.summaries.len() > 2 * tiles.len() + 1024 {
            self.summaries.retain(|key, _| {
                layer.tile(*key).is_some() && key.rect().intersection(view.visible()).is_some()
            });
        }
        (self.tiles_read, self.is_behind) = (0, false);
        self.leads.clear();
        self.leads.resize(view.frame().area() as usize, 0);
        let (across, rest, level) = (SIDE >> block_shift, view.shift - block_shift, Level::new());
        for (index, (key, tile)) in tiles.into_iter().enumerate() {
            let summary = self.summaries.entry(key).or_default();
            if summary.tile.as_ptr() != Arc::as_ptr(tile) {
                if self.reading_limit == Some(self.tiles_read) {
                    self.is_behind = true;
                } else {
                    summary.read(tile, block_shift, level);
                    (self.tiles_read, self.turn) = (self.tiles_read + 1, first + index + 1);
                }
            }
            let corner = Point::new(key.rect().x >> block_shift, key.rect().y >> block_shift);
            for (blocks, y) in summary.blocks.chunks_exact(across).zip(corner.y..) {
                let y = (y >> rest) + view.origin.y;
                if !(0..view.height).contains(&y) {
                    continue;
                }
                let row = &mut self.leads[(y * view.width) as usize..][..view.width as usize];
                for (&block, x) in blocks.iter().zip(corner.x..).filter(|(block, _)| **block != 0) {
                    if let Some(lead) = row.get_mut(((x >> rest) + view.origin.x) as usize) {
                        *lead = (*lead | 1) + 2 * (i32::from(block) - TIE);
                    }
                }
            }
        }
        let mut states = vec![0; self.leads.len()];
        let rows =
            states.chunks_exact_mut(view.width as usize).zip(self.leads.chunks_exact(view.width as usize));
        for ((states, leads), y) in rows.zip(view.origin.x.wrapping_add(view.origin.y) as u8 as i32..) {
            for ((state, &lead), diagonal) in states.iter_mut().zip(leads).zip(y..) {
                // Ties alternate, so that neither strain looks stronger than it is.
                *state = State::from(lead != 0) + State::from(lead != 0 && lead + (diagonal & 1) > 1);
            }
        }
        states
    }
}
