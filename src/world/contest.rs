//! What a world with two users offers: a board to referee, and a score.

use crate::engine::{Board, Layer};

/// Two strains that compete for cells. Scores are in the order of the strains.
pub trait Contest {
    fn board(&self) -> &Board;

    fn board_mut(&mut self) -> &mut Board;

    /// Which strain was the last to live on each cell, if that is being tracked.
    fn owners(&self) -> Option<&Layer> {
        self.board().territory_layer()
    }
}
