//! HashLife for two strains: equal squares are kept once, and each remembers its future.
//!
//! A change travels one cell a generation, so a square that is `2^n` wide decides what its middle
//! quarter holds `2^(n-2)` generations later. That is its *future*, and `future` works it out from
//! those of thirteen squares of half the width. At the bottom, four leaves of 32 x 32 make the same
//! 64 x 64 window that the tile engine steps, and `kernel` runs the same circuit on it.
//!
//! The `squares` live in one `table` for each level, and name each other by a 32-bit `id`. One bit
//! of an id swaps the strains. So a leaf of one strain needs one plane whichever strain that is,
//! and where the strains are interchangeable a square shares its entry and its future with its
//! *twin*, the same square with the strains swapped.
//!
//! All this is working memory. A board keeps its cells in a [`Tree`], which `transfer` copies in
//! and out, so any leap can be given up and `collect` may renumber what it keeps. When the memory
//! is spent, the leap unwinds, garbage is collected, and the leap starts again. The futures that it
//! had found along its path are kept, so it is soon back where it was.

mod budget;
mod collect;
mod future;
mod id;
mod kernel;
mod leaves;
mod squares;
mod table;
mod transfer;

use fearless_simd::Level as SimdLevel;

use super::Tree;
use crate::engine::{BoardError, Rules};
pub use budget::LeapBudget;
use budget::LeapInterruption;
use id::Root;
use kernel::LeafKernel;
use squares::SquareTables;
use transfer::ExportCache;

/// The most generations in one leap.
pub const MAX_LEAP: u64 = 1 << 60;
/// The most memory that the squares of one generation may take, with nothing remembered.
const MAX_LIVE_BYTES: usize = 128 << 20;
/// However small the budget, a leap gets this much room to work in.
const MIN_ROOM: usize = 256 << 10;

pub struct HashLife {
    rules: Rules,
    kernel: LeafKernel,
    squares: SquareTables,
    exports: ExportCache,
    /// The memory that was still in use after the last collection.
    live_bytes: usize,
    /// Whether a collection was cancelled halfway, which leaves ids that point to the wrong
    /// entries.
    is_inconsistent: bool,
    collections: u64,
}

impl HashLife {
    pub fn new(rules: Rules, simd: SimdLevel) -> Result<Self, BoardError> {
        Ok(Self {
            rules,
            kernel: LeafKernel::new(rules, simd)?,
            squares: SquareTables::new(rules),
            exports: ExportCache::default(),
            live_bytes: 0,
            is_inconsistent: false,
            collections: 0,
        })
    }

    /// Whether what it remembers is of any use under `rules`.
    pub fn serves(&self, rules: Rules) -> bool {
        self.rules == rules && !self.is_inconsistent
    }

    #[cfg(test)]
    pub fn collections(&self) -> u64 {
        self.collections
    }

    /// How many distinct leaves it remembers.
    #[cfg(test)]
    pub fn leaves(&self) -> usize {
        let leaves = &self.squares.leaves;
        leaves.pure.entries().len() + leaves.mixed.entries().len()
    }

    /// The cells from 1 to [`MAX_LEAP`] generations later, or none if `budget` runs out first. It
    /// keeps to `max_bytes` bytes, unless the cells themselves take over half of that.
    pub fn leap(
        &mut self,
        tree: &Tree,
        length: u64,
        max_bytes: usize,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Option<Tree>, BoardError> {
        match self.try_leap(tree, length, max_bytes, budget) {
            Ok(tree) => Ok(Some(tree)),
            Err(LeapInterruption::OutOfWork) => Ok(None),
            Err(LeapInterruption::Cancelled) => Err(BoardError::Cancelled),
            Err(LeapInterruption::OutOfMemory) => Err(BoardError::MemoryLimit),
            Err(LeapInterruption::MemoryRefused) => Err(BoardError::OutOfMemory),
            Err(LeapInterruption::TooManyCells) => Err(BoardError::PopulationLimit),
            Err(LeapInterruption::TooFar) => Err(BoardError::CoordinateLimit),
        }
    }

    fn try_leap(
        &mut self,
        tree: &Tree,
        length: u64,
        max_bytes: usize,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Tree, LeapInterruption> {
        let Some(node) = tree.root() else {
            return Ok(tree.clone());
        };

        // The cells are in memory already, so their copy is not held to the budget.
        budget.set_free_bytes(usize::MAX);
        let root = self.exports.import(&mut self.squares, node, budget)?;
        let root = self.squares.with_margin(root, length, budget)?;

        let future = self.future_within(max_bytes, root, length, budget)?;

        budget.set_free_bytes(usize::MAX);
        let future = self.squares.without_margin(future, budget)?;
        let subtree = self.exports.export(&self.squares, future, budget)?;
        Tree::new(tree.center(), subtree).map_err(|_| LeapInterruption::TooFar)
    }

    /// The middle of `root` after `length` generations, with as many collections as that takes.
    fn future_within(
        &mut self,
        mut max_bytes: usize,
        mut root: Root,
        length: u64,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Root, LeapInterruption> {
        self.squares.prepare_for(length);
        loop {
            let limit = max_bytes.max(2 * self.live_bytes + MIN_ROOM);
            let in_use = self.squares.bytes() + self.exports.bytes();
            if let Some(free_bytes) = limit.checked_sub(in_use) {
                budget.set_free_bytes(free_bytes);
                match future::of(root, length, &mut self.squares, &self.kernel, budget) {
                    Err(LeapInterruption::OutOfMemory) => {}
                    Err(LeapInterruption::MemoryRefused) if self.has_much_garbage() => {
                        max_bytes = max_bytes.min(self.squares.bytes() / 2);
                    }
                    outcome => return outcome,
                }
            }
            root = self.collect(max_bytes, root, budget)?;
        }
    }

    /// Whether the tables have doubled since the last collection, so that another may help.
    fn has_much_garbage(&self) -> bool {
        self.squares.bytes() > 2 * self.live_bytes + MIN_ROOM
    }

    /// Frees what `root` and the leap under way do not need, and gives the root's new id.
    fn collect(
        &mut self,
        max_bytes: usize,
        root: Root,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Root, LeapInterruption> {
        let marks = collect::mark(&self.squares, root, max_bytes / 2, budget)?;

        self.is_inconsistent = true;
        self.exports = ExportCache::default();
        let root = collect::sweep(&mut self.squares, root, &marks, budget)?;
        self.is_inconsistent = false;

        self.collections += 1;
        self.live_bytes = self.squares.bytes();
        if self.live_bytes > max_bytes.max(MAX_LIVE_BYTES) {
            return Err(LeapInterruption::OutOfMemory);
        }
        Ok(root)
    }
}
