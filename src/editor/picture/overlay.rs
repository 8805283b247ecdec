//! A canvas that is painted on cell by cell, over the board's picture.

use super::marks;
use crate::editor::document::Document;
use crate::engine::{Point, Rect};
use crate::render::{Canvas, Palette, Viewport};
use crate::session::BoardView;
use crate::world::CellState;

/// A cell of fewer pixels has no room for a mark.
pub const MARKS_FROM: i64 = 3;

pub struct Overlay<'a, 'pixels> {
    pub canvas: &'a mut Canvas<'pixels>,
    pub document: &'a Document,
    pub view: Viewport,
    pub palette: Palette,
    pub line_width: i64,
}

impl<'a, 'pixels> Overlay<'a, 'pixels> {
    pub fn new(document: &'a Document, palette: Palette, canvas: &'a mut Canvas<'pixels>) -> Self {
        Self {
            canvas,
            document,
            view: document.view(),
            palette,
            line_width: (document.screen().scale.round() as i64).max(1),
        }
    }

    pub fn cell_pixels(&self, cell: Point) -> Rect {
        self.view.pixels_of(Rect::spanning(cell, cell))
    }

    /// Paints cells in states that the board does not have yet.
    pub fn states(&mut self, cells: impl Iterator<Item = (Point, CellState)>) {
        let colors = self.palette.states(self.document.board().kind());
        for (cell, state) in cells {
            // From far away, a pixel holds other cells besides the erased one.
            if state == 0 && self.view.shift > 0 {
                continue;
            }
            if let Some(&color) = colors.get(usize::from(state)) {
                self.canvas.fill(self.cell_pixels(cell), color);
            }
        }
    }

    /// A dot in each cell that changes, in the color that it is about to have.
    pub fn next_generation(&mut self, board: &BoardView) {
        if self.view.scale < MARKS_FROM {
            return;
        }
        let Some([now, next]) = board.now_and_next(self.view.visible()) else {
            return;
        };
        for (cell, strain) in next.cells() {
            if now.get(cell).is_none() {
                let dot = marks::dot(self.cell_pixels(cell));
                self.canvas.fill(dot, self.palette.users[strain.index()]);
            }
        }
        for (cell, _) in now.cells() {
            if next.get(cell).is_none() {
                let dot = marks::dot(self.cell_pixels(cell));
                self.canvas.fill(dot, self.palette.background());
            }
        }
    }
}
