//! Facts about a cell's neighbors that no turn or flip changes. With their count, they tell all the
//! cases of an isotropic rule apart.
//!
//! A *side* is a neighbor that shares a side with the cell, and a *corner* is any other. The same
//! functions run on vectors of cells, and on truth tables.

use crate::engine::bits::{Bits, BlockBits};

/// Which of the four sides are alive.
#[cfg_attr(optimized, inline(always))]
pub fn of_sides<V: Bits>([[_, n, _], [w, _, e], [_, s, _]]: BlockBits<V>) -> [V; 4] {
    of_ring([n, s], [w, e])
}

/// Which of the four corners are alive. The count tells whether all are.
#[cfg_attr(optimized, inline(always))]
pub fn of_corners<V: Bits>([[nw, _, ne], _, [sw, _, se]]: BlockBits<V>) -> [V; 2] {
    let [_, is_adjacent_pair, has_opposite, _] = of_ring([nw, se], [ne, sw]);
    [is_adjacent_pair, has_opposite]
}

/// From two pairs of opposite cells: whether an odd number are alive, just two adjacent ones, at
/// least two opposite ones, and all.
#[cfg_attr(optimized, inline(always))]
fn of_ring<V: Bits>([a, b]: [V; 2], [c, d]: [V; 2]) -> [V; 4] {
    [
        (a ^ b) ^ (c ^ d),
        (a ^ b) & (c ^ d),
        (a & b) | (c & d),
        (a & b) & (c & d),
    ]
}

/// Of the live corners that touch just one live side: whether there is any, and an odd number.
#[cfg_attr(optimized, inline(always))]
pub fn of_corners_by_one_side<V: Bits>(block: BlockBits<V>) -> [V; 2] {
    let [[nw, n, ne], [w, _, e], [sw, s, se]] = block;
    let corners = [nw & (n ^ w), ne & (n ^ e), sw & (s ^ w), se & (s ^ e)];
    [
        corners[0] | corners[1] | corners[2] | corners[3],
        corners[0] ^ corners[1] ^ corners[2] ^ corners[3],
    ]
}

/// Whether any live corner touches two live sides.
#[cfg_attr(optimized, inline(always))]
pub fn of_corners_by_two_sides<V: Bits>(block: BlockBits<V>) -> [V; 1] {
    let [[nw, n, ne], [w, _, e], [sw, s, se]] = block;
    let above = n & ((nw & w) | (ne & e));
    let below = s & ((sw & w) | (se & e));
    [above | below]
}

/// Whether three live neighbors make a straight line along a side.
#[cfg_attr(optimized, inline(always))]
pub fn of_lines<V: Bits>([[nw, n, ne], [w, _, e], [sw, s, se]]: BlockBits<V>) -> [V; 1] {
    [(nw & n & ne) | (sw & s & se) | (nw & w & sw) | (ne & e & se)]
}
