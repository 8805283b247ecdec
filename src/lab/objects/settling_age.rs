//! Finds the exact generation at which a board settled.

use super::cycle::population;
use super::separate::Ash;
use crate::engine::{Board, BoardError, Engine, Progress};

/// The age from which a board has been nothing but the objects that it holds at `end`.
pub fn settling_age(
    mut unsettled: Board,
    ash: &Ash,
    end: u64,
    progress: &Progress,
) -> Result<u64, BoardError> {
    if is_ash(&unsettled, ash, end) {
        return Ok(0);
    }
    unsettled.set_engine(Engine::Auto);
    let mut settled = end;
    while settled - unsettled.generation() > 1 {
        let mut middle = unsettled.clone();
        middle.advance((settled - unsettled.generation()) / 2, progress, None)?;
        if is_ash(&middle, ash, end) {
            settled = middle.generation();
        } else {
            unsettled = middle;
        }
    }
    Ok(settled)
}

/// Whether a board holds just the objects of generation `end`, run backward to its own.
fn is_ash(board: &Board, ash: &Ash, end: u64) -> bool {
    let age = board.generation() as i64 - end as i64;
    let mut cells = 0;
    for placed in &ash.placed {
        for (at, strain) in placed.entry.cycle.cells_at(age) {
            if board.get(at.plus(placed.group.area.corner())) != Some(strain) {
                return false;
            }
            cells += 1;
        }
    }
    cells == population(board)
}
