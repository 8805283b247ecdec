//! The states of an area's cells, territory included, a row at a time.

use super::state_colors::TERRITORY;
use crate::engine::Rect;
use crate::world::{CellState, Cells, RowReader};

/// Reads live cells over their territory, fastest from top to bottom.
pub struct StateRows<'a> {
    cells: Box<dyn RowReader + 'a>,
    territory: Option<Box<dyn RowReader + 'a>>,
    states: Vec<CellState>,
}

impl<'a> StateRows<'a> {
    /// The rows of an area that is on the board.
    pub fn new(cells: &'a dyn Cells, territory: Option<&'a dyn Cells>, area: Rect) -> Self {
        Self {
            cells: cells.rows(area),
            territory: territory.map(|territory| territory.rows(area)),
            states: vec![0; area.width as usize],
        }
    }

    pub fn read(&mut self, y: i64) -> &[CellState] {
        self.states.fill(0);
        if let Some(territory) = &mut self.territory {
            territory.read(y, TERRITORY, &mut self.states);
        }
        self.cells.read(y, 0, &mut self.states);
        &self.states
    }
}
