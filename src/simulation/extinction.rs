//! Finds the generation in which a strain died out, on a board that leaps over most of them.

use crate::engine::{Board, BoardError, Progress};

/// A leap that ends without a strain is taken back, and the next ones go only half as far.
#[derive(Debug, Default)]
pub struct ExtinctionSearch {
    /// The earliest generation that is known to lack a strain.
    missing_at: Option<u64>,
}

impl ExtinctionSearch {
    /// Takes a board with both strains a stretch toward a goal, but never past an extinction.
    pub fn approach(
        &mut self,
        board: &mut Board,
        goal: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let before = board.clone();
        let from = before.generation();
        let halfway = match self.missing_at {
            Some(missing_at) if missing_at > from => from + (missing_at - from).div_ceil(2),
            _ => goal,
        };

        let outcome = board.approach(goal.min(halfway), progress);
        if lacks_a_strain(board) && board.generation() - from > 1 {
            self.missing_at = Some(board.generation());
            let mut too_late = std::mem::replace(board, before);
            board.take_memory_from(&mut too_late);
        }
        outcome
    }
}

pub fn lacks_a_strain(board: &Board) -> bool {
    board.population().contains(&0)
}
