//! What a world offers if things stand on its cells.

use super::CellState;
use crate::engine::{BoardError, Grid, Point, Rect};

/// Something that stands on a cell. A cell may hold several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marker {
    pub at: Point,
    pub state: CellState,
    /// A number of its own, such as an animal's hunger.
    pub value: u32,
}

impl Marker {
    /// The one cell that it stands on.
    pub fn cell(self) -> Rect {
        Rect::new(self.at.x, self.at.y, 1, 1)
    }

    /// The marker moved by `offset` onto `grid`. It wraps on a wrapping grid, and must fit.
    pub(super) fn placed(self, grid: Grid, offset: Point) -> Result<Self, BoardError> {
        match grid.resolve(self.at.plus(offset)) {
            Some(at) => Ok(Self { at, ..self }),
            None => Err(BoardError::DoesNotFit {
                shape: self.cell().moved(offset),
                board: grid.extent(),
            }),
        }
    }
}

/// Changes a world's markers. Their order matters, since a world may let them act in it.
/// After an error nothing has changed.
pub trait Markers {
    /// Adds markers that are on the board, each after the others of its state.
    fn add(&mut self, newcomers: &[Marker]) -> Result<(), BoardError>;

    /// Exchanges all of them for others that are on the board.
    fn replace(&mut self, markers: Vec<Marker>) -> Result<(), BoardError>;

    fn remove_in(&mut self, area: Rect);
}
