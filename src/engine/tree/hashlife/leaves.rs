//! The tables of leaves. One of a single strain takes one plane, as in a one-strain engine.

use super::budget::{LeapBudget, LeapInterruption};
use super::id::SquareId;
use super::table::{IndexedTable, hash_of};
use crate::engine::tree::{LEAF_SIDE, Leaf};

/// One plane of a leaf, in the order in which the circuit wants its rows: 0, 8, 16, 24, 1, 9, ...
pub type LeafPlane = [u32; LEAF_SIDE];

pub const NO_BITS: LeafPlane = [0; LEAF_SIDE];

/// Where a row is in [`LeafPlane`].
fn place_of(row: usize) -> usize {
    4 * (row % 8) + row / 8
}

/// The first live cell of every entry is of the first strain, so that twins share one.
#[derive(Default)]
pub struct LeafTables {
    pub pure: IndexedTable<LeafPlane, ()>,
    /// The live cells, and those of the second strain.
    pub mixed: IndexedTable<[LeafPlane; 2], ()>,
}

impl LeafTables {
    pub fn bytes(&self) -> usize {
        self.pure.bytes() + self.mixed.bytes()
    }

    #[inline]
    pub fn alive(&self, id: SquareId) -> &LeafPlane {
        if id.is_empty() {
            &NO_BITS
        } else if id.is_mixed_leaf() {
            &self.mixed.entries()[id.index()].key[0]
        } else {
            &self.pure.entries()[id.index()].key
        }
    }

    #[inline]
    pub fn second(&self, id: SquareId) -> LeafPlane {
        let mut second = NO_BITS;
        if id.is_mixed_leaf() {
            second = self.mixed.entries()[id.index()].key[1];
        }
        if id.is_swapped() {
            second = difference(self.alive(id), &second);
        }
        second
    }

    /// The leaf whose live cells are all of the first strain.
    #[inline]
    pub fn intern_pure(
        &mut self,
        alive: &LeafPlane,
        budget: &mut LeapBudget<'_>,
    ) -> Result<SquareId, LeapInterruption> {
        if *alive == NO_BITS {
            return Ok(SquareId::EMPTY);
        }
        let index = self.pure.intern(alive, hash_of(alive), (), budget)?;
        Ok(SquareId::new(index))
    }

    pub fn intern(
        &mut self,
        alive: &LeafPlane,
        second: &LeafPlane,
        budget: &mut LeapBudget<'_>,
    ) -> Result<SquareId, LeapInterruption> {
        let Some(row) = alive.iter().position(|&cells| cells != 0) else {
            return Ok(SquareId::EMPTY);
        };
        let is_swapped = second[row] >> alive[row].trailing_zeros() & 1 == 1;
        let second = if is_swapped {
            difference(alive, second)
        } else {
            *second
        };

        let id = if second == NO_BITS {
            self.intern_pure(alive, budget)?
        } else {
            let key = [*alive, second];
            SquareId::of_mixed_leaf(self.mixed.intern(&key, hash_of(&key), (), budget)?)
        };
        Ok(id.swapped_if(is_swapped))
    }

    pub fn import(
        &mut self,
        leaf: &Leaf,
        budget: &mut LeapBudget<'_>,
    ) -> Result<SquareId, LeapInterruption> {
        let mut alive = NO_BITS;
        let mut second = NO_BITS;
        for row in 0..LEAF_SIDE {
            alive[place_of(row)] = leaf.alive[row];
            second[place_of(row)] = leaf.second[row];
        }
        self.intern(&alive, &second, budget)
    }

    pub fn export(&self, id: SquareId) -> Leaf {
        let alive = self.alive(id);
        let second = self.second(id);
        let mut leaf = Leaf::EMPTY;
        for row in 0..LEAF_SIDE {
            leaf.alive[row] = alive[place_of(row)];
            leaf.second[row] = second[place_of(row)];
        }
        leaf
    }
}

#[inline]
fn difference(a: &LeafPlane, b: &LeafPlane) -> LeafPlane {
    std::array::from_fn(|row| a[row] ^ b[row])
}
