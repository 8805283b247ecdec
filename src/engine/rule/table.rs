//! A rule as a table of blocks, and what can be read from that.

use super::block::{Block, Neighborhood};
use super::cases::Case;
use crate::engine::Orientation;

/// When a cell is born and when it survives.
///
/// | Family | It parses from |
/// |---|---|
/// | Life-like | `B36/S23`, `S23/B36`, `23/36`, or a common name such as `HighLife` |
/// | Isotropic, in Hensel's notation | `B3/S2-i34q` |
/// | Hexagonal | `B2/S34H` |
/// | Von Neumann | `B2/S013V` |
/// | Any other | `MAP` and its table in base64 |
///
/// It prints in the first of these forms that can say it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// A bit for each block, which is set if its middle is alive next. Blocks that differ only
    /// outside the neighborhood have the same bit.
    table: [u64; Block::COUNT / 64],
    neighborhood: Neighborhood,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::life_like(b"3", b"23");

    /// From the digits of its neighbor counts.
    pub(crate) const fn life_like(birth: &[u8], survival: &[u8]) -> Self {
        let masks = [count_mask(birth), count_mask(survival)];
        let mut table = [0; Block::COUNT / 64];
        let mut number = 0;
        while number < Block::COUNT {
            let block = Block::numbered(number);
            let mask = masks[block.is_middle_alive() as usize];
            table[number / 64] |= (mask >> block.live_neighbors() & 1) << (number % 64);
            number += 1;
        }
        Self {
            table,
            neighborhood: Neighborhood::Moore,
        }
    }

    /// `lives` is given only blocks with no live cell outside the neighborhood.
    pub(crate) fn from_fn(neighborhood: Neighborhood, lives: impl Fn(Block) -> bool) -> Self {
        let mut table = [0; Block::COUNT / 64];
        for block in Block::all() {
            let number = block.number();
            table[number / 64] |= u64::from(lives(block.within(neighborhood))) << (number % 64);
        }
        Self {
            table,
            neighborhood,
        }
    }

    /// The cells that it counts as neighbors.
    pub fn neighborhood(self) -> Neighborhood {
        self.neighborhood
    }

    /// Whether a cell is alive next, given which of the eight around it are, in reading order.
    pub fn lives(self, is_alive: bool, around: [bool; 8]) -> bool {
        self.middle_lives(Block::around(is_alive, around))
    }

    pub(crate) fn middle_lives(&self, block: Block) -> bool {
        let number = block.number();
        self.table[number / 64] >> (number % 64) & 1 == 1
    }

    /// Whether a dead cell with this many live neighbors is born, however they are arranged.
    pub fn is_born(self, neighbors: usize) -> bool {
        self.outcome_of_count(false, neighbors) == Some(true)
    }

    /// Whether a live cell with this many live neighbors survives, however they are arranged.
    pub fn survives(self, neighbors: usize) -> bool {
        self.outcome_of_count(true, neighbors) == Some(true)
    }

    /// Whether a cell with this many live neighbors is alive next, unless that depends on how they
    /// are arranged.
    pub(crate) fn outcome_of_count(&self, is_alive: bool, neighbors: usize) -> Option<bool> {
        self.outcome_of(|block| {
            block.is_middle_alive() == is_alive && block.live_neighbors() == neighbors
        })
    }

    /// Whether the middles of the chosen blocks are alive next, unless they differ in that.
    pub(crate) fn outcome_of(&self, is_chosen: impl Fn(Block) -> bool) -> Option<bool> {
        let chosen = self.neighborhood.blocks().filter(|&block| is_chosen(block));
        let mut outcomes = chosen.map(|block| self.middle_lives(block));
        let first = outcomes.next().unwrap_or(false);
        outcomes.all(|lives| lives == first).then_some(first)
    }

    pub(crate) fn is_totalistic(&self) -> bool {
        let mut outcomes = [[None; 9]; 2];
        for block in self.neighborhood.blocks() {
            let lives = self.middle_lives(block);
            let outcome =
                &mut outcomes[usize::from(block.is_middle_alive())][block.live_neighbors()];
            if *outcome.get_or_insert(lives) != lives {
                return false;
            }
        }
        true
    }

    /// Whether Hensel's notation can say it.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.neighborhood == Neighborhood::Moore && self.is_symmetric()
    }

    /// Whether it keeps every orientation.
    pub(super) fn is_symmetric(&self) -> bool {
        if *self == Self::LIFE || self.is_totalistic() {
            return self.neighborhood != Neighborhood::Hexagonal;
        }
        // These two make all eight.
        self.keeps(Orientation::FLIP_LEFT_RIGHT) && self.keeps(Orientation::CLOCKWISE)
    }

    /// Whether cells that are turned this way have the future that they had, turned.
    pub(super) fn keeps(&self, orientation: Orientation) -> bool {
        let cells = self.neighborhood.cells();
        let keeps_outcome =
            |block: Block| self.middle_lives(block.turned(orientation)) == self.middle_lives(block);
        cells.turned(orientation) == cells && Block::all().all(keeps_outcome)
    }

    /// The same rule, except that the middle of each chosen block has this outcome.
    #[must_use]
    pub(crate) fn with_outcome(self, is_chosen: impl Fn(Block) -> bool, lives: bool) -> Self {
        Self::from_fn(self.neighborhood, |block| {
            // No rule has B0.
            if is_chosen(block) && block != Block::EMPTY {
                lives
            } else {
                self.middle_lives(block)
            }
        })
    }

    /// The totalistic rule of another neighborhood that has the same counts, as far as they go.
    #[must_use]
    pub(crate) fn in_neighborhood(self, neighborhood: Neighborhood) -> Self {
        let outcomes = [false, true].map(|is_alive| {
            std::array::from_fn::<_, 9, _>(|count| self.outcome_of_count(is_alive, count))
        });
        Self::from_fn(neighborhood, |block| {
            outcomes[usize::from(block.is_middle_alive())][block.live_neighbors()] != Some(false)
        })
    }

    /// Whether a cell in this case is alive next. The rule is isotropic.
    pub(crate) fn outcome_of_case(&self, is_alive: bool, case: &Case) -> bool {
        self.middle_lives(case.picture().with_middle(is_alive))
    }
}

/// A bit for each of the neighbor counts in `digits`.
const fn count_mask(digits: &[u8]) -> u64 {
    let mut mask = 0;
    let mut index = 0;
    while index < digits.len() {
        mask |= 1 << (digits[index] - b'0');
        index += 1;
    }
    mask
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
