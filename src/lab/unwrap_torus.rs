//! Puts a shape that lies across the seam of a torus back together.

use crate::engine::{Board, BoardError, Edges, Grid, Layer, Point, Rect};

/// The live cells in one piece with their corner at the origin, and where that corner was.
pub fn gathered(board: &Board) -> Result<(Layer, Point), BoardError> {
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
    let corner = corner_on_torus(board.layer(), whole);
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

/// The corner that follows the widest band of empty columns, and that of empty rows.
fn corner_on_torus(cells: &Layer, whole: Rect) -> Point {
    let mut columns = vec![false; whole.width as usize];
    let mut rows = vec![false; whole.height as usize];
    for run in cells.runs() {
        let left = run.start.x as usize;
        columns[left..left + run.length as usize].fill(true);
        rows[run.start.y as usize] = true;
    }

    let x = start_after_widest_gap(&columns);
    let y = start_after_widest_gap(&rows);
    Point::new(x as i64, y as i64)
}

/// Where, going around a ring, the life starts that follows the longest empty stretch.
/// Of equal stretches, the first counts.
fn start_after_widest_gap(is_occupied: &[bool]) -> usize {
    let length = is_occupied.len();
    let occupied: Vec<usize> = (0..length).filter(|&place| is_occupied[place]).collect();
    let (Some(&first), Some(&last)) = (occupied.first(), occupied.last()) else {
        return 0;
    };

    // The first stretch is the one across the seam.
    let mut start = first;
    let mut widest = first + length - last;
    for pair in occupied.windows(2) {
        let distance = pair[1] - pair[0];
        if distance > widest {
            start = pair[1];
            widest = distance;
        }
    }
    start
}
