//! Notices a board that keeps growing, as a gun, a puffer or a replicator does.
//!
//! Such a board is unlikely to settle, and the tree steps it far faster than tiles. This is a guess,
//! so it may choose an engine but never decides a result.

use super::cycle::population;
use crate::engine::{Board, Edges};

/// A board is first judged at this age, which few soups reach, and then whenever its age doubles.
const FIRST_AGE: u64 = 6144;
/// It must have spread by this many cells, which chaos hardly ever does.
const LEAST_SPREAD: i64 = 768;

pub struct GrowthDetector {
    first_side: i64,
    /// When the board is judged next.
    next_age: u64,
    /// The greatest population up to half of that age, and up to now.
    earlier_peak: u64,
    peak: u64,
}

impl GrowthDetector {
    pub fn new(start: &Board) -> Self {
        Self {
            first_side: longest_side(start),
            next_age: FIRST_AGE,
            earlier_peak: 0,
            peak: 0,
        }
    }

    /// Notes the board at an age, and says whether it has spread far and is still gaining cells.
    pub fn is_steady(&mut self, board: &Board, age: u64) -> bool {
        self.peak = self.peak.max(population(board));
        if age <= self.next_age / 2 {
            self.earlier_peak = self.peak;
        }
        if age < self.next_age || board.grid().edges() != Edges::Unbounded {
            return false;
        }

        let has_gained = self.peak > self.earlier_peak + self.earlier_peak / 4;
        self.earlier_peak = self.peak;
        self.next_age = self.next_age.saturating_mul(2);
        has_gained && longest_side(board) - self.first_side >= LEAST_SPREAD
    }
}

fn longest_side(board: &Board) -> i64 {
    let bounds = board.bounds().unwrap_or_default();
    bounds.width.max(bounds.height)
}
