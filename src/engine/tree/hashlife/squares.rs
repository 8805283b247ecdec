//! Every square that is remembered, level by level, and the ways to make one from others.

use rustc_hash::FxHashMap;

use super::budget::{LeapBudget, LeapInterruption};
use super::id::{Quarters, Root, SquareId, all_swapped_if, any_swapped};
use super::leaves::LeafTables;
use super::table::{IndexedTable, hash_of};
use crate::engine::Rules;
use crate::engine::tree::{LEAF_LEVEL, Level};

/// The level of a square that is made of four leaves.
pub const WINDOW_LEVEL: Level = LEAF_LEVEL + 1;
/// A level forgets its short futures between leaps once it has this many.
const MAX_SHORT_FUTURES: usize = 1 << 20;
const SHORT_FUTURE_BYTES: usize = 12;

/// How many generations ahead a square of this level decides its middle quarter.
#[inline]
pub fn reach(level: Level) -> u64 {
    1 << (level - 2)
}

/// The squares of one level above the leaves.
#[derive(Default)]
pub struct LevelTable {
    /// Each square's quarters, and its future at the level's full reach.
    pub table: IndexedTable<Quarters, SquareId>,
    /// Futures after `short_length` generations. One leap needs only one such length a level.
    pub short_futures: FxHashMap<u32, SquareId>,
    short_length: u64,
    /// The squares whose futures are going into one of the next level's.
    pub in_use: Vec<u32>,
}

impl LevelTable {
    fn bytes(&self) -> usize {
        self.table.bytes() + self.short_futures.capacity() * SHORT_FUTURE_BYTES
    }

    pub fn add_short_future(
        &mut self,
        index: usize,
        future: SquareId,
        budget: &mut LeapBudget<'_>,
    ) -> Result<(), LeapInterruption> {
        if self.short_futures.len() == self.short_futures.capacity() {
            budget.take_bytes(self.short_futures.capacity() * SHORT_FUTURE_BYTES)?;
        }
        self.short_futures.insert(index as u32, future);
        Ok(())
    }
}

/// A square's key in its level's table.
#[derive(Clone, Copy)]
pub struct SquareKey {
    pub quarters: Quarters,
    pub hash: u64,
    /// Whether those are the quarters of its twin.
    pub is_swapped: bool,
}

impl SquareKey {
    pub const EMPTY: Self = Self {
        quarters: [SquareId::EMPTY; 4],
        hash: 0,
        is_swapped: false,
    };

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.quarters == [SquareId::EMPTY; 4]
    }
}

pub struct SquareTables {
    pub leaves: LeafTables,
    /// From [`WINDOW_LEVEL`] up.
    pub level_tables: Vec<LevelTable>,
    /// Whether a square and its twin share a future.
    shares_twins: bool,
}

impl SquareTables {
    pub fn new(rules: Rules) -> Self {
        Self {
            leaves: LeafTables::default(),
            level_tables: Vec::new(),
            shares_twins: rules.has_interchangeable_strains(),
        }
    }

    pub fn bytes(&self) -> usize {
        let level_tables: usize = self.level_tables.iter().map(LevelTable::bytes).sum();
        level_tables + self.leaves.bytes()
    }

    #[inline]
    pub fn level_table(&self, level: Level) -> &LevelTable {
        &self.level_tables[(level - WINDOW_LEVEL) as usize]
    }

    #[inline]
    pub fn level_table_mut(&mut self, level: Level) -> &mut LevelTable {
        &mut self.level_tables[(level - WINDOW_LEVEL) as usize]
    }

    pub fn add_levels_up_to(&mut self, level: Level) {
        while WINDOW_LEVEL + self.level_tables.len() as Level <= level {
            self.level_tables.push(LevelTable::default());
        }
    }

    /// Forgets the short futures that a leap of `length` would take for its own.
    pub fn prepare_for(&mut self, length: u64) {
        for (level_table, level) in self.level_tables.iter_mut().zip(WINDOW_LEVEL..) {
            level_table.in_use.clear();

            let short_length = length % reach(level);
            let is_stale = short_length != level_table.short_length;
            if is_stale || level_table.short_futures.len() > MAX_SHORT_FUTURES {
                level_table.short_futures = FxHashMap::default();
                level_table.short_length = short_length;
            }
        }
    }

    /// The quarters of a square of `level`.
    #[cfg_attr(optimized, inline(always))]
    pub fn quarters(&self, level: Level, id: SquareId) -> Quarters {
        if id.is_empty() {
            return [SquareId::EMPTY; 4];
        }
        let quarters = self.level_table(level).table.entries()[id.index()].key;
        all_swapped_if(quarters, id.is_swapped())
    }

    /// Of two twins, the one whose first quarter with life is not swapped has the entry.
    #[cfg_attr(optimized, inline(always))]
    pub fn key(&self, mut quarters: Quarters) -> SquareKey {
        let mut is_swapped = false;
        if self.shares_twins && any_swapped(quarters) {
            let first_with_life = quarters.into_iter().find(|quarter| !quarter.is_empty());
            is_swapped = first_with_life.is_some_and(SquareId::is_swapped);
            quarters = all_swapped_if(quarters, is_swapped);
        }
        SquareKey {
            quarters,
            hash: hash_of(&quarters),
            is_swapped,
        }
    }

    /// The square of `level` that has these quarters.
    #[cfg_attr(optimized, inline(always))]
    pub fn join(
        &mut self,
        level: Level,
        quarters: Quarters,
        budget: &mut LeapBudget<'_>,
    ) -> Result<SquareId, LeapInterruption> {
        let key = self.key(quarters);
        if key.is_empty() {
            return Ok(SquareId::EMPTY);
        }
        let table = &mut self.level_table_mut(level).table;
        let index = table.intern(&key.quarters, key.hash, SquareId::UNKNOWN, budget)?;
        Ok(SquareId::new(index).swapped_if(key.is_swapped))
    }

    /// The middle quarter of a square of `level`, which is above [`WINDOW_LEVEL`].
    pub fn middle(
        &mut self,
        level: Level,
        quarters: Quarters,
        budget: &mut LeapBudget<'_>,
    ) -> Result<SquareId, LeapInterruption> {
        let inner =
            std::array::from_fn(|place| self.quarters(level - 1, quarters[place])[3 - place]);
        self.join(level - 1, inner, budget)
    }

    /// Puts so much empty space around a square that its future holds all that can come of it.
    pub fn with_margin(
        &mut self,
        mut root: Root,
        generations: u64,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Root, LeapInterruption> {
        let level_for_time = generations.next_power_of_two().ilog2() + 3;
        let level = level_for_time.max(root.level + 2);
        self.add_levels_up_to(level);

        while root.level < level {
            let inner = self.quarters(root.level, root.id);
            let mut outer = [SquareId::EMPTY; 4];
            for place in 0..4 {
                let mut padded = [SquareId::EMPTY; 4];
                padded[3 - place] = inner[place];
                outer[place] = self.join(root.level, padded, budget)?;
            }
            root.level += 1;
            root.id = self.join(root.level, outer, budget)?;
        }
        Ok(root)
    }

    /// The smallest square about the same center that holds all the cells.
    pub fn without_margin(
        &mut self,
        mut root: Root,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Root, LeapInterruption> {
        while root.level > WINDOW_LEVEL && self.has_empty_rim(root) {
            let quarters = self.quarters(root.level, root.id);
            root.id = self.middle(root.level, quarters, budget)?;
            root.level -= 1;
        }
        Ok(root)
    }

    fn has_empty_rim(&self, root: Root) -> bool {
        for (place, quarter) in self.quarters(root.level, root.id).into_iter().enumerate() {
            let mut parts = self.quarters(root.level - 1, quarter);
            parts[3 - place] = SquareId::EMPTY;
            if parts != [SquareId::EMPTY; 4] {
                return false;
            }
        }
        true
    }
}
