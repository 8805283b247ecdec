//! Puts a shape that lies across the seam of a torus back together.

use crate::engine::{Board, BoardError, Edges, Grid, Layer, Point, Rect, corner_on_torus};

/// The live cells in one piece with their corner at the origin, and where that corner was.
pub fn joined_across_seam(board: &Board) -> Result<(Layer, Point), BoardError> {
    let bounds = board.bounds().unwrap_or_default();
    let whole = board.grid().extent();

    // Cells that span no more than half of a torus have their widest gap across the seam.
    let is_compact = 2 * bounds.width <= whole.width && 2 * bounds.height <= whole.height;
    if board.grid().edges() != Edges::Wrap || is_compact {
        let corner = bounds.corner();
        let cells = board.layer().moved(corner.negated())?;
        return Ok((cells, corner));
    }

    board.layer().check_expandable()?;
    let corner = corner_on_torus(board.layer(), whole, 1);
    let mut shifted = Board::new(board.grid());
    shifted.overlay(board.layer(), corner.negated())?;
    Ok((shifted.into_layer(), corner))
}

/// The offsets of a board and of the eight copies that lie around it when it wraps.
pub(super) fn laps(grid: Grid) -> impl Iterator<Item = Point> {
    let whole = grid.extent();
    Rect::new(-1, -1, 3, 3)
        .points()
        .map(move |lap| Point::new(lap.x * whole.width, lap.y * whole.height))
}
