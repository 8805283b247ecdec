//! What is in the slots before a program runs.
//!
//! A *slot* is as many vectors as a strip has rows. Each input has the slot of its number. Fixed
//! code takes a third of the time that the interpreter would, so it works the inputs out, a *group*
//! at a time. It leaves out the groups that a program does not read.

use std::ops::Range;

use super::shape;
use super::truth_table::TruthTable;
use crate::engine::Neighborhood;
use crate::engine::bits::{Bits, BlockBits, count_block};

/// The rows in a strip. A row is one vector of the CPU's own width.
pub const STRIP_ROWS: usize = 8;
pub const INPUT_COUNT: usize = InputGroup::Neighbors.inputs().end;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputGroup {
    /// The cell itself, and the digits of its block's count. Every program has these.
    Count,
    Sides,
    Corners,
    CornersByOneSide,
    CornersByTwoSides,
    Lines,
    Neighbors,
}

impl InputGroup {
    /// Those of `shape`.
    pub const OF_SHAPE: [Self; 5] = [
        Self::Sides,
        Self::Corners,
        Self::CornersByOneSide,
        Self::CornersByTwoSides,
        Self::Lines,
    ];

    pub const fn inputs(self) -> Range<usize> {
        match self {
            Self::Count => 0..5,
            Self::Sides => 5..9,
            Self::Corners => 9..11,
            Self::CornersByOneSide => 11..13,
            Self::CornersByTwoSides => 13..14,
            Self::Lines => 14..15,
            Self::Neighbors => 15..23,
        }
    }
}

#[cfg_attr(optimized, inline(always))]
pub fn of_count<V: Bits>(block: BlockBits<V>) -> [V; 5] {
    let [ones, twos, fours, eights] = count_block(block);
    [block[1][1], ones, twos, fours, eights]
}

#[cfg_attr(optimized, inline(always))]
pub fn of_neighbors<V: Bits>([[nw, n, ne], [w, _, e], [sw, s, se]]: BlockBits<V>) -> [V; 8] {
    [nw, n, ne, w, e, sw, s, se]
}

/// Each input's truth table, in order. Only the count ignores the cells that are no neighbors.
pub fn input_tables(neighborhood: Neighborhood) -> Vec<TruthTable> {
    let block_within = |neighborhood| {
        let cell =
            |place| TruthTable::from_fn(|block| block.within(neighborhood).is_alive_at(place));
        [[0, 1, 2], [3, 4, 5], [6, 7, 8]].map(|row| row.map(cell))
    };
    let block = block_within(Neighborhood::Moore);

    let mut tables = Vec::from(of_count(block_within(neighborhood)));
    tables.extend(shape::of_sides(block));
    tables.extend(shape::of_corners(block));
    tables.extend(shape::of_corners_by_one_side(block));
    tables.extend(shape::of_corners_by_two_sides(block));
    tables.extend(shape::of_lines(block));
    tables.extend(of_neighbors(block));
    tables
}
