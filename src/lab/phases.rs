//! A shape by itself on the plane, some generations later or one earlier.

use super::period::displacement;
use crate::engine::{Board, BoardError, Grid, Layer, Point, Rules};

/// The search for a repeat ends after it has stepped this many tiles, in a few milliseconds.
const SEARCH_TILES: usize = 8192;

pub fn phase_after(cells: &Layer, rules: Rules, generations: u64) -> Result<Layer, BoardError> {
    let mut board = alone(cells, rules)?;
    board.step(generations)?;
    Ok(board.into_layer())
}

/// The phase that leads to this one, if the shape is seen to repeat. A spaceship's is further back.
pub fn phase_before(cells: &Layer, rules: Rules) -> Result<Option<Layer>, BoardError> {
    let start = alone(cells, rules)?;
    let mut board = start.clone();

    let mut tiles_stepped = 0;
    while tiles_stepped < SEARCH_TILES && !board.layer().is_empty() {
        let last_phase = board.layer().clone();
        tiles_stepped += last_phase.slot_count();
        board.step(1)?;

        if let Some(offset) = displacement(&start, &board)? {
            return Ok(Some(last_phase.moved(offset.negated())?));
        }
    }
    Ok(None)
}

fn alone(cells: &Layer, rules: Rules) -> Result<Board, BoardError> {
    let mut board = Board::new(Grid::UNBOUNDED);
    board.set_rules(rules);
    board.overlay(cells, Point::default())?;
    Ok(board)
}
