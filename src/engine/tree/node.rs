//! The squares that a tree is made of. They never change, so any number of places can share one.

use std::sync::Arc;

use crate::engine::BoardError;

/// A square of level `n` is `2^n` cells wide.
pub type Level = u32;

pub const LEAF_LEVEL: Level = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A square, or nothing where no cell lives.
pub type Link = Option<Arc<Node>>;

/// 32 x 32 cells. Bit `x` of word `y` is the cell in column `x` of row `y`, and `second` is always
/// a subset of `alive`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leaf {
    pub alive: [u32; LEAF_SIDE],
    pub second: [u32; LEAF_SIDE],
}

impl Leaf {
    pub const EMPTY: Self = Self {
        alive: [0; LEAF_SIDE],
        second: [0; LEAF_SIDE],
    };

    fn population(&self) -> [u64; 2] {
        let alive: u32 = self.alive.iter().map(|row| row.count_ones()).sum();
        let second: u32 = self.second.iter().map(|row| row.count_ones()).sum();
        [u64::from(alive - second), u64::from(second)]
    }
}

pub enum Content {
    Leaf(Box<Leaf>),
    /// The quarters, in reading order.
    Branch([Link; 4]),
}

/// A square with life in it.
pub struct Node {
    level: Level,
    /// The two never add up to more than 64 bits can count.
    population: [u64; 2],
    leaves: u64,
    content: Content,
}

impl Node {
    pub fn leaf(leaf: Leaf) -> Link {
        let population = leaf.population();
        if population == [0, 0] {
            return None;
        }
        Some(Arc::new(Self {
            level: LEAF_LEVEL,
            population,
            leaves: 1,
            content: Content::Leaf(Box::new(leaf)),
        }))
    }

    /// The square made of four that are of one level, in reading order.
    pub fn branch(quarters: [Link; 4]) -> Result<Link, BoardError> {
        let Some(first) = quarters.iter().flatten().next() else {
            return Ok(None);
        };
        let level = first.level + 1;

        let mut total: u64 = 0;
        let mut second = 0;
        let mut leaves = 0;
        for quarter in quarters.iter().flatten() {
            let cells = quarter.population[0] + quarter.population[1];
            total = total
                .checked_add(cells)
                .ok_or(BoardError::PopulationLimit)?;
            second += quarter.population[1];
            leaves += quarter.leaves;
        }

        Ok(Some(Arc::new(Self {
            level,
            population: [total - second, second],
            leaves,
            content: Content::Branch(quarters),
        })))
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn population(&self) -> [u64; 2] {
        self.population
    }

    /// How many leaves it would have if none were shared.
    pub fn leaves(&self) -> u64 {
        self.leaves
    }

    pub fn content(&self) -> &Content {
        &self.content
    }
}
