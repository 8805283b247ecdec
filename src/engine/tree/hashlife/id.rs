//! The name of a square within its level.

use crate::engine::tree::Level;

const SWAPPED: u32 = 1;
const MIXED: u32 = 2;
const FLAG_BITS: u32 = 2;

/// A square and its level, which an id alone does not tell.
#[derive(Clone, Copy)]
pub struct Root {
    pub level: Level,
    pub id: SquareId,
}

/// An entry of a table, and whether its strains are to be swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SquareId(u32);

/// The quarters of a square, in reading order.
pub type Quarters = [SquareId; 4];

/// The quarters of a square's twin if `swap` is set, and otherwise its own.
#[inline(always)]
pub fn all_swapped_if(mut quarters: Quarters, swap: bool) -> Quarters {
    for quarter in &mut quarters {
        *quarter = quarter.swapped_if(swap);
    }
    quarters
}

#[inline(always)]
pub fn any_swapped([a, b, c, d]: Quarters) -> bool {
    SquareId(a.0 | b.0 | c.0 | d.0).is_swapped()
}

impl SquareId {
    /// The empty square of any level. It has no entry, and is its own twin.
    pub const EMPTY: Self = Self(0);
    /// Stands for a future that has not been worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);
    /// How many entries of one table can be named.
    pub const COUNT: usize = 1 << 29;

    #[inline]
    pub fn new(index: usize) -> Self {
        Self((index as u32 + 1) << FLAG_BITS)
    }

    /// A leaf in the table of those that hold both strains.
    #[inline]
    pub fn of_mixed_leaf(index: usize) -> Self {
        Self(Self::new(index).0 | MIXED)
    }

    /// Its place in its table. It must not be empty.
    #[inline]
    pub fn index(self) -> usize {
        (self.0 >> FLAG_BITS) as usize - 1
    }

    /// The same square, once its entry has moved.
    #[inline]
    pub fn moved_to(self, index: usize) -> Self {
        Self(Self::new(index).0 | (self.0 & (MIXED | SWAPPED)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub fn is_mixed_leaf(self) -> bool {
        self.0 & MIXED != 0
    }

    #[inline]
    pub fn is_swapped(self) -> bool {
        self.0 & SWAPPED != 0
    }

    #[inline]
    pub fn swapped_if(self, swap: bool) -> Self {
        Self(self.0 ^ u32::from(swap & !self.is_empty()))
    }
}
