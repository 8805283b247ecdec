//! Paints a board whose rule is hexagonal: large cells as hexagons, and small ones as bricks.

use std::ops::Range;

use super::canvas::Pixel;
use super::state_colors::StateColors;
use super::viewport::{Lattice, hexagon_span};
use super::{Canvas, Viewport};
use crate::engine::Rect;
use crate::world::CellState;

pub struct HexagonPainter<'a> {
    pub view: Viewport,
    /// The blocks to paint, all of which are on the board.
    pub blocks: Rect,
    /// Theirs, in reading order.
    pub states: &'a [CellState],
    pub colors: &'a StateColors,
    pub has_lines: bool,
}

impl HexagonPainter<'_> {
    pub fn paint(&self, canvas: &mut Canvas<'_>) {
        // Every row has the same columns, at its own distance from the left.
        let square = Viewport {
            lattice: Lattice::Square,
            ..self.view
        };
        let left_of = |x| square.pixels_of_blocks(Rect::new(x, 0, 1, 1)).x;
        let first_left = left_of(self.blocks.x);
        let edges: Vec<i64> = (self.blocks.x..=self.blocks.right())
            .map(|x| left_of(x) - first_left)
            .collect();

        let rows = self.states.chunks_exact(self.blocks.width as usize);
        for (states, y) in rows.zip(self.blocks.y..) {
            let first = self
                .view
                .pixels_of_blocks(Rect::new(self.blocks.x, y, 1, 1));
            if self.view.shows_hexagons() {
                self.paint_hexagons(states, &edges, first, canvas);
            } else {
                self.paint_bricks(states, &edges, first, canvas);
            }
        }
    }

    /// `edges` are counted from the left of the row's `first` brick.
    fn paint_bricks(
        &self,
        states: &[CellState],
        edges: &[i64],
        first: Rect,
        canvas: &mut Canvas<'_>,
    ) {
        let frame = canvas.frame();
        for y in first.y.max(0)..first.bottom().min(frame.height) {
            let pixels = canvas.row_in(frame, y);
            for (&state, edge) in states.iter().zip(edges.windows(2)) {
                let columns = first.x + edge[0]..first.x + edge[1];
                fill(pixels, columns, self.colors.plain[usize::from(state)]);
            }
        }
    }

    fn paint_hexagons(
        &self,
        states: &[CellState],
        edges: &[i64],
        first: Rect,
        canvas: &mut Canvas<'_>,
    ) {
        let frame = canvas.frame();
        let tip = first.height / 6 + 1;
        let rim_colors = if self.has_lines {
            &self.colors.lined
        } else {
            &self.colors.plain
        };

        for y in (first.y - tip).max(0)..(first.bottom() + tip).min(frame.height) {
            let span = hexagon_span(first, y);
            if span.is_empty() {
                continue;
            }
            let inset = span.start - first.x;
            // Rounding may leave a pixel between two slanted edges, so each takes one more.
            let slanted = i64::from(inset > 0);

            let pixels = canvas.row_in(frame, y);
            for (&state, edge) in states.iter().zip(edges.windows(2)) {
                let left = first.x + edge[0] + inset;
                let right = first.x + edge[1] - inset;
                fill(
                    pixels,
                    left - slanted..right + slanted,
                    rim_colors[usize::from(state)],
                );
                fill(
                    pixels,
                    left + slanted..right - 1,
                    self.colors.plain[usize::from(state)],
                );
            }
        }
    }
}

/// Fills as many of some columns as a row has.
fn fill(row: &mut [Pixel], columns: Range<i64>, color: Pixel) {
    let end = columns.end.clamp(0, row.len() as i64);
    let start = columns.start.clamp(0, end);
    row[start as usize..end as usize].fill(color);
}
