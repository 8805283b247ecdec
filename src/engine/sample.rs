//! A generation's populations and hash, which the kernel can take in the middle of a pass.

use fearless_simd::{prelude::*, u64x8};

use super::bits::WindowPlane;
use super::tile::low_bits;
use super::tiles::window;
use super::{PASS, Rect, SIDE, Tile, TileKey};

/// An odd multiplier for each row of a window: eight vectors for each of its two planes.
const ROW_WEIGHTS: [[u64; 8]; 16] = {
    let mut weights = [[0; 8]; 16];
    let mut index = 0;
    while index < 128 {
        weights[index / 8][index % 8] = scramble(index as u64 + 1) | 1;
        index += 1;
    }
    weights
};

/// The populations and the hash of one generation. A board's sample is the sum of its tiles'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sample {
    /// All live cells in the low half, those of the second strain in the high half.
    counts: u64,
    hash: u64,
}

impl Sample {
    #[cfg_attr(optimized, inline(always))]
    fn new(key: TileKey, counts: u64, weighted_rows: u64) -> Self {
        let x = u64::from(key.x as u32);
        let y = u64::from(key.y as u32);
        let place = scramble((x << 32) | y);

        // An empty tile must add nothing to the sum, as a missing one does.
        let hash = if counts == 0 {
            0
        } else {
            scramble(weighted_rows ^ place)
        };
        Self { counts, hash }
    }

    /// The sample of the part `core` of a window.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of_window<S: Simd>(
        simd: S,
        key: TileKey,
        core: Rect,
        alive: &WindowPlane<S>,
        second: &WindowPlane<S>,
    ) -> Self {
        let core = window::region(simd, core);
        let zero = u64x8::splat(simd, 0);
        let mut alive_count = zero;
        let mut second_count = zero;
        let mut weighted = zero;
        for row in 0..8 {
            let alive = (alive[row] & core[row]) >> PASS as u32;
            let second = (second[row] & core[row]) >> PASS as u32;
            alive_count += alive.count_ones();
            second_count += second.count_ones();
            weighted += alive * u64x8::load_array(simd, ROW_WEIGHTS[row]);
            weighted += second * u64x8::load_array(simd, ROW_WEIGHTS[row + 8]);
        }

        let counts = alive_count | (second_count << 32);
        Self::new(key, counts.reduce_sum(), weighted.reduce_sum())
    }

    /// The same sample as the kernel takes, of a tile at rest.
    pub(super) fn of(key: TileKey, tile: &Tile) -> Self {
        let mut weighted = 0u64;
        for y in 0..SIDE {
            // Where this row is in the tile's window.
            let vector = y % 8;
            let lane = (y + PASS) / 8;

            let alive = tile.alive[y].wrapping_mul(ROW_WEIGHTS[vector][lane]);
            let second = tile.second[y].wrapping_mul(ROW_WEIGHTS[vector + 8][lane]);
            weighted = weighted.wrapping_add(alive).wrapping_add(second);
        }

        let [first, second] = tile.population().map(u64::from);
        let counts = (first + second) | (second << 32);
        Self::new(key, counts, weighted)
    }

    pub fn population(self) -> [u64; 2] {
        let alive = self.counts & low_bits(32);
        let second = self.counts >> 32;
        [alive - second, second]
    }

    /// Equal for equal boards, and almost never for others.
    pub fn fingerprint(self) -> u64 {
        self.hash ^ scramble(self.counts)
    }

    #[inline]
    pub(super) fn add(&mut self, tile: Self) {
        self.counts = self.counts.wrapping_add(tile.counts);
        self.hash = self.hash.wrapping_add(tile.hash);
    }

    #[inline]
    pub(super) fn subtract(&mut self, tile: Self) {
        self.counts = self.counts.wrapping_sub(tile.counts);
        self.hash = self.hash.wrapping_sub(tile.hash);
    }
}

#[cfg_attr(optimized, inline(always))]
const fn scramble(word: u64) -> u64 {
    let word = (word ^ (word >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 29)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    word ^ (word >> 32)
}
