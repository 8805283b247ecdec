//! How a click, a stroke or a random fill is made, if not plainly in the user's own strain.

use crate::engine::{Grid, Point, Rect};
use crate::world::{State, Symmetry};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pen {
    /// The state that is drawn, in a world with several brushes.
    pub brush: Option<State>,
    pub symmetry: Option<Symmetry>,
    /// On the plane, the mirrors meet at the top-left corner of this cell.
    pub center: Point,
}

impl Pen {
    /// A rectangle in whose middle the mirrors meet.
    pub fn frame(self, grid: Grid) -> Rect {
        let around_center = Rect::new(self.center.x - 1, self.center.y - 1, 2, 2);
        grid.rect().unwrap_or(around_center)
    }

    /// The cells that get a state when `cell` gets `state`, that one first.
    pub fn marks(self, cell: Point, state: State, grid: Grid) -> Vec<(Point, State)> {
        match self.symmetry {
            Some(symmetry) => symmetry.images(cell, state, self.frame(grid)),
            None => vec![(cell, state)],
        }
    }
}
