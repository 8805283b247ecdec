//! The squares that a tree is made of. They never change, so any number of places can share one.

use std::sync::Arc;

use crate::engine::{BoardError, Point, Rect, Strain};

/// A square of level `n` is `2^n` cells wide.
pub type Level = u32;

pub const LEAF_LEVEL: Level = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A square, or nothing where no cell lives.
pub type Subtree = Option<Arc<Node>>;

/// The same, borrowed.
pub type SubtreeRef<'a> = Option<&'a Arc<Node>>;

/// A square's address, which identifies it for as long as it lives. An empty square's is 0.
pub fn address(subtree: SubtreeRef<'_>) -> usize {
    subtree.map_or(0, |node| Arc::as_ptr(node).addr())
}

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

    fn margins(&self) -> Margins {
        let columns = self.alive.iter().fold(0, |columns, row| columns | row);
        let is_empty = |row: &&u32| **row == 0;
        Margins {
            left: columns.trailing_zeros().into(),
            top: self.alive.iter().take_while(is_empty).count() as u64,
            right: columns.leading_zeros().into(),
            bottom: self.alive.iter().rev().take_while(is_empty).count() as u64,
        }
    }

    pub(super) fn get(&self, x: usize, y: usize) -> Option<Strain> {
        if self.alive[y] >> x & 1 == 0 {
            return None;
        }
        let strain = self.second[y] >> x & 1;
        Some(Strain::BOTH[strain as usize])
    }

    /// Lays the live cells of `top` over this leaf.
    pub(super) fn overlay(&mut self, top: &Self) {
        for y in 0..LEAF_SIDE {
            self.alive[y] |= top.alive[y];
            self.second[y] = (self.second[y] & !top.alive[y]) | top.second[y];
        }
    }

    /// The cells that are still in the leaf after moving by less than its side.
    pub(super) fn shifted(&self, by: Point) -> Self {
        let shift_row = |row: u32| if by.x >= 0 { row << by.x } else { row >> -by.x };
        let mut moved = Self::EMPTY;
        for y in by.y.max(0)..LEAF_SIDE as i64 + by.y.min(0) {
            let from = (y - by.y) as usize;
            moved.alive[y as usize] = shift_row(self.alive[from]);
            moved.second[y as usize] = shift_row(self.second[from]);
        }
        moved
    }
}

/// The empty columns and rows along each side of a square. Above level 64 they may be too low.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    pub left: u64,
    pub top: u64,
    pub right: u64,
    pub bottom: u64,
}

impl Margins {
    fn around(quarters: &[Subtree; 4]) -> Self {
        let mut least = Self {
            left: u64::MAX,
            top: u64::MAX,
            right: u64::MAX,
            bottom: u64::MAX,
        };
        for (index, quarter) in quarters.iter().enumerate() {
            let Some(quarter) = quarter else {
                continue;
            };
            let side = 2u64.saturating_pow(quarter.level);
            let (left, right) = if index % 2 == 0 { (0, side) } else { (side, 0) };
            let (top, bottom) = if index / 2 == 0 { (0, side) } else { (side, 0) };

            let own = quarter.margins;
            least.left = least.left.min(own.left.saturating_add(left));
            least.top = least.top.min(own.top.saturating_add(top));
            least.right = least.right.min(own.right.saturating_add(right));
            least.bottom = least.bottom.min(own.bottom.saturating_add(bottom));
        }
        least
    }
}

pub enum NodeContent {
    Leaf(Box<Leaf>),
    /// The quarters, in reading order.
    Branch([Subtree; 4]),
}

/// A square with life in it.
pub struct Node {
    level: Level,
    /// The two never add up to more than 64 bits can count.
    population: [u64; 2],
    leaves: u64,
    margins: Margins,
    content: NodeContent,
}

impl Node {
    pub fn leaf(leaf: Leaf) -> Subtree {
        let population = leaf.population();
        if population == [0, 0] {
            return None;
        }
        Some(Arc::new(Self {
            level: LEAF_LEVEL,
            population,
            leaves: 1,
            margins: leaf.margins(),
            content: NodeContent::Leaf(Box::new(leaf)),
        }))
    }

    /// The square made of four that are of one level, in reading order.
    pub fn branch(quarters: [Subtree; 4]) -> Result<Subtree, BoardError> {
        let mut total: u64 = 0;
        for quarter in quarters.iter().flatten() {
            let cells = quarter.population[0] + quarter.population[1];
            total = total
                .checked_add(cells)
                .ok_or(BoardError::PopulationLimit)?;
        }
        Ok(Self::rejoined(quarters))
    }

    /// The same, for quarters that have no more cells than some square already has.
    pub(super) fn rejoined(quarters: [Subtree; 4]) -> Subtree {
        let level = quarters.iter().flatten().next()?.level + 1;
        let mut population = [0, 0];
        let mut leaves = 0;
        for quarter in quarters.iter().flatten() {
            population[0] += quarter.population[0];
            population[1] += quarter.population[1];
            leaves += quarter.leaves;
        }

        Some(Arc::new(Self {
            level,
            population,
            leaves,
            margins: Margins::around(&quarters),
            content: NodeContent::Branch(quarters),
        }))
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

    pub fn content(&self) -> &NodeContent {
        &self.content
    }

    /// Its quarters in reading order. A leaf has none.
    pub fn quarters(&self) -> [SubtreeRef<'_>; 4] {
        match &self.content {
            NodeContent::Leaf(_) => [None; 4],
            NodeContent::Branch(quarters) => quarters.each_ref().map(Option::as_ref),
        }
    }

    pub(super) fn margins(&self) -> Margins {
        self.margins
    }

    /// The smallest rectangle around its live cells, when it fills `square`.
    pub fn bounds_in(&self, square: Rect) -> Rect {
        let margins = self.margins;
        Rect::new(
            square.x + margins.left as i64,
            square.y + margins.top as i64,
            square.width - (margins.left + margins.right) as i64,
            square.height - (margins.top + margins.bottom) as i64,
        )
    }

    /// The memory that it takes, without its quarters.
    pub(super) fn bytes(&self) -> usize {
        let with_counts = size_of::<Self>() + 2 * size_of::<usize>();
        match self.content {
            NodeContent::Leaf(_) => with_counts + size_of::<Leaf>(),
            NodeContent::Branch(_) => with_counts,
        }
    }
}
