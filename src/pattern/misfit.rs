//! Cells that a file's own board has no place for, whatever its format.

use super::{Dropped, Pattern};
use crate::world::ELEMENTARY;

/// Adds a warning for each misfit.
pub fn check(pattern: &mut Pattern) {
    let Some(cells) = pattern.layer().bounds() else {
        return;
    };

    let grid = pattern.grid();
    let board = grid.extent();
    if cells.width > board.width || cells.height > board.height {
        let size = format!("{} x {}", cells.width, cells.height);
        let warning = format!("at {size}, it is larger than its own {grid} board");
        pattern.warnings.push(warning);
    } else if pattern.states_position() && grid.check_fit(cells).is_err() {
        let warning = format!("some of its cells are off its own {grid} board");
        pattern.warnings.push(warning);
    }

    if pattern.kind() == ELEMENTARY && cells.height > 1 {
        pattern.note_dropped(Dropped::LowerRows);
    }
}
