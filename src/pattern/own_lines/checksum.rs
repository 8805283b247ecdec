//! A number that tells whether a file still has the cells that Duolife saved in it.
//!
//! It is the sum of `weight * ACROSS^x * DOWN^y` over the live cells, modulo a prime. A sum does
//! not depend on how the cells are cut into tiles or squares, and moving a square multiplies its
//! sum by one factor. So a tree's squares are each worked out once, however often they are shared.
//!
//! It is a part of the file format, and must never change.

use std::ptr;

use rustc_hash::FxHashMap;

use crate::engine::tree::{Node, NodeContent, Square};
use crate::engine::{Layer, Point};

const PRIME: u64 = (1 << 61) - 1;

/// These two are primitive roots, so their powers repeat as late as any can.
const ACROSS: u64 = 0x1e14_54c4_c439_f34a;
const DOWN: u64 = 0x1ac8_be7d_4284_0d2b;
/// What the second strain adds to a cell's weight of 1.
const SECOND_STRAIN: u64 = 0x1d96_e5ad_a2be_ee31;
const GENERATION: u64 = 0x1133_3bc1_fe6c_2b03;

/// The checksum of cells whose coordinates are counted from `origin`.
pub fn checksum(cells: &Layer, origin: Point, generation: u64) -> u64 {
    let mut sums = BlockSums::new();
    let mut total = multiply(generation, GENERATION);
    match cells {
        Layer::Tiles(tiles) => {
            for (key, tile) in tiles.tiles() {
                let sum = sums.sum_of_rows(&tile.alive, &tile.second);
                total = add(total, moved(sum, key.rect().corner().minus(origin)));
            }
        }
        Layer::Tree(tree) => {
            if let Some(root) = tree.square() {
                let sum = sums.sum_of_square(root);
                total = add(total, moved(sum, root.area.corner().minus(origin)));
            }
        }
    }
    total
}

/// Sums blocks of cells, each counted from its own top-left corner.
struct BlockSums {
    /// The factor of each bit of a row.
    columns: [u64; 64],
    /// By address, the sums of the squares that have been met.
    squares: FxHashMap<*const Node, u64>,
}

impl BlockSums {
    fn new() -> Self {
        Self {
            columns: std::array::from_fn(|x| power(ACROSS, x as i64)),
            squares: FxHashMap::default(),
        }
    }

    fn sum_of_square(&mut self, square: Square<'_>) -> u64 {
        let address = ptr::from_ref::<Node>(square.node);
        if let Some(&sum) = self.squares.get(&address) {
            return sum;
        }

        let mut sum = 0;
        if let NodeContent::Leaf(leaf) = square.node.content() {
            sum = self.sum_of_rows(&leaf.alive.map(u64::from), &leaf.second.map(u64::from));
        }
        for quarter in square.quarters() {
            let offset = quarter.area.corner().minus(square.area.corner());
            sum = add(sum, moved(self.sum_of_square(quarter), offset));
        }
        self.squares.insert(address, sum);
        sum
    }

    fn sum_of_rows(&self, alive: &[u64], second: &[u64]) -> u64 {
        // From the bottom up, each row moves those below it down by one.
        let mut sum = 0;
        for (&alive, &second) in alive.iter().zip(second).rev() {
            let extra_weight = multiply(self.sum_of_bits(second), SECOND_STRAIN);
            let row = add(self.sum_of_bits(alive), extra_weight);
            sum = add(multiply(sum, DOWN), row);
        }
        sum
    }

    fn sum_of_bits(&self, mut bits: u64) -> u64 {
        let mut sum = 0;
        while bits != 0 {
            sum += u128::from(self.columns[bits.trailing_zeros() as usize]);
            bits &= bits - 1;
        }
        reduced(sum)
    }
}

fn moved(sum: u64, offset: Point) -> u64 {
    let factor = multiply(power(ACROSS, offset.x), power(DOWN, offset.y));
    multiply(sum, factor)
}

fn power(mut base: u64, exponent: i64) -> u64 {
    // Powers repeat after one less than the prime, which gives a negative exponent its meaning.
    let mut exponent = exponent.rem_euclid(PRIME as i64 - 1);
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = multiply(result, base);
        }
        base = multiply(base, base);
        exponent /= 2;
    }
    result
}

fn add(first: u64, second: u64) -> u64 {
    reduced(u128::from(first) + u128::from(second))
}

fn multiply(first: u64, second: u64) -> u64 {
    reduced(u128::from(first) * u128::from(second))
}

/// The remainder modulo the prime. Since 2^61 leaves 1, it is that of the sum of 61-bit digits.
fn reduced(number: u128) -> u64 {
    let low = number as u64 & PRIME;
    let middle = (number >> 61) as u64 & PRIME;
    let high = (number >> 122) as u64;
    (low + middle + high) % PRIME
}
