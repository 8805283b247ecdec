//! A set of blocks: those in which some signal is true.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::engine::Block;

const WORDS: usize = Block::COUNT / 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TruthTable([u64; WORDS]);

impl TruthTable {
    pub const FALSE: Self = Self([0; WORDS]);

    pub fn from_fn(is_true: impl Fn(Block) -> bool) -> Self {
        let mut table = Self::FALSE;
        for block in Block::all().filter(|&block| is_true(block)) {
            table.insert(block);
        }
        table
    }

    pub fn insert(&mut self, block: Block) {
        self.0[block.number() / 64] |= 1 << (block.number() % 64);
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        Block::all().filter(|&block| self.has(block))
    }

    #[inline]
    pub fn has(&self, block: Block) -> bool {
        self.0[block.number() / 64] >> (block.number() % 64) & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::FALSE
    }

    #[inline]
    fn combined(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = operation(*word, other);
        }
        self
    }
}

impl BitAnd for TruthTable {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combined(other, u64::bitand)
    }
}

impl BitOr for TruthTable {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combined(other, u64::bitor)
    }
}

impl BitXor for TruthTable {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        self.combined(other, u64::bitxor)
    }
}

impl Not for TruthTable {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; WORDS])
    }
}
