//! A part of an experiment, to be played apart from the rest and merged later.

use std::fmt;

/// Every `count`th unit of work, starting with the one at `index`, which is less than `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Shard `number` of `count`, counted from 1, if there is such a shard.
    pub fn new(number: usize, count: usize) -> Option<Self> {
        if !(1..=count).contains(&number) {
            return None;
        }
        let index = number - 1;
        Some(Self { index, count })
    }

    /// All the shards that make a whole, in order.
    pub fn all(count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self { index, count })
    }

    /// Counted from 1.
    pub fn number(self) -> usize {
        self.index + 1
    }

    /// The shards that make the whole.
    pub fn count(self) -> usize {
        self.count
    }

    /// How many of `total` units are its own.
    pub fn share_of(self, total: u64) -> u64 {
        let from_first = total.saturating_sub(self.index as u64);
        from_first.div_ceil(self.count as u64)
    }

    /// The unit that it does in a turn, both counted from 0.
    pub fn unit_at(self, turn: u64) -> u64 {
        self.index as u64 + turn * self.count as u64
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number(), self.count)
    }
}
