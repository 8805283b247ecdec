//! The actions that are on their way, so that drawing shows at once and counts as unsaved.

use std::collections::VecDeque;

use crate::engine::Point;
use crate::world::CellState;

/// Actions that have been sent and are in no snapshot yet, oldest first.
#[derive(Default)]
pub struct PendingEdits {
    pending: VecDeque<PendingAction>,
}

struct PendingAction {
    is_edit: bool,
    cells: Vec<(Point, CellState)>,
}

impl PendingEdits {
    pub fn add(&mut self, is_edit: bool, cells: Vec<(Point, CellState)>) {
        self.pending.push_back(PendingAction { is_edit, cells });
    }

    /// Forgets the oldest actions, which the snapshot now shows.
    pub fn acknowledge(&mut self, count: usize) {
        self.pending.drain(..count.min(self.pending.len()));
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn has_edits(&self) -> bool {
        self.pending.iter().any(|action| action.is_edit)
    }

    /// Each cell with the state that it is about to have. Later ones cover earlier ones.
    pub fn cells(&self) -> impl Iterator<Item = (Point, CellState)> {
        self.pending
            .iter()
            .flat_map(|action| action.cells.iter().copied())
    }
}
