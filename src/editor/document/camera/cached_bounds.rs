//! How far the live cells reach, at a cost that does not grow with the board.

use std::ops::RangeInclusive;

use crate::engine::{Edges, Layer, Point, Rect};
use crate::session::BoardView;

/// Going through more tiles than this in every frame would show.
const MANY_TILES: usize = 2048;
/// A larger board of another world is not searched, and counts as alive all over.
const LARGEST_SEARCHED_BOARD: u64 = 256 * 256;
/// More cells than this are not taken for one object that is crossing the edge of a torus.
const MOST_CROSSING_CELLS: u64 = 2000;
/// Such an object has no wider gap at the edge.
const WIDEST_GAP: i64 = 4;

/// A rectangle around the live cells, which holds until the board is edited.
pub struct CachedBounds {
    /// None if nothing lives. On a torus it may hang over an edge.
    pub area: Option<Rect>,
    generations: RangeInclusive<u64>,
}

impl CachedBounds {
    pub fn of(board: &BoardView) -> Self {
        let now = board.generation();
        let grid = board.grid();
        let for_now = |area| Self {
            area,
            generations: now..=now,
        };

        let Some(cells) = board.strain_cells() else {
            if grid.extent().area() > LARGEST_SEARCHED_BOARD {
                return for_now(grid.rect());
            }
            return for_now(board.occupied());
        };

        let bounds = match grid.edges() {
            // A guest is told the bounds of the plane, but is sent only the cells in view.
            Edges::Unbounded => board.extent(),
            _ => cells.bounds(),
        };
        match bounds {
            Some(bounds) if cells.slot_count() > MANY_TILES => Self::lasting(bounds, board),
            Some(bounds) if grid.edges() == Edges::Wrap => {
                for_now(Some(across_edges(cells, bounds, grid.extent())))
            }
            _ => for_now(bounds),
        }
    }

    /// Life spreads by a cell a generation at most, so with a margin one search lasts a while.
    fn lasting(bounds: Rect, board: &BoardView) -> Self {
        let margin = bounds.width.max(bounds.height) / 32;
        let now = board.generation();
        Self {
            area: bounds.grown(margin).intersection(board.grid().extent()),
            generations: now..=now.saturating_add(margin as u64),
        }
    }

    pub fn holds_for(&self, board: &BoardView) -> bool {
        self.generations.contains(&board.generation())
    }
}

/// The bounds of an object that an edge of a torus cuts in two, as if it were in one piece.
fn across_edges(cells: &Layer, bounds: Rect, board: Rect) -> Rect {
    let crosses_sides = board.width - bounds.width <= WIDEST_GAP;
    let crosses_ends = board.height - bounds.height <= WIDEST_GAP;
    let population: u64 = cells.population().iter().sum();
    if !(crosses_sides || crosses_ends) || population > MOST_CROSSING_CELLS {
        return bounds;
    }

    let mut joined: Option<Rect> = None;
    for (Point { mut x, mut y }, _) in cells.cells() {
        if crosses_sides && x > board.width / 2 {
            x -= board.width;
        }
        if crosses_ends && y > board.height / 2 {
            y -= board.height;
        }
        let cell = Rect::new(x, y, 1, 1);
        joined = Some(joined.unwrap_or(cell).union(cell));
    }

    match joined {
        Some(joined) if 2 * joined.width <= board.width && 2 * joined.height <= board.height => {
            let middle = joined.center();
            let x = middle.x.rem_euclid(board.width);
            let y = middle.y.rem_euclid(board.height);
            joined.moved(Point::new(x, y).minus(middle))
        }
        _ => bounds,
    }
}
