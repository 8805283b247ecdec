//! Paints cells that are a pixel or more each, with sharp edges.
//!
//! A row of cells is widened into one row of pixels, which is then copied downward.

use std::ops::Range;

use super::canvas::Pixel;
use super::rows::StateRows;
use super::state_colors::{ColorTable, StateColors};
use super::{Canvas, Viewport};
use crate::engine::Rect;
use crate::world::CellState;

pub struct NearPainter<'a> {
    colors: &'a StateColors,
    has_lines: bool,
    view: Viewport,
    /// The pixels to paint.
    shown: Rect,
    /// The cells that are at least partly in those.
    area: Rect,
    /// All the pixels of those cells.
    area_pixels: Rect,
    /// How many pixels each of its columns has.
    widths: Vec<usize>,
    /// One row of the area.
    pixels: Vec<Pixel>,
}

impl<'a> NearPainter<'a> {
    /// A painter of the pixels `shown`, all of which are on the board.
    pub fn new(view: Viewport, shown: Rect, colors: &'a StateColors, has_lines: bool) -> Self {
        let area = view.blocks_in(shown);
        let area_pixels = view.pixels_of(area);
        let width_of = |x| view.pixels_of(Rect::new(x, 0, 1, 1)).width as usize;

        Self {
            colors,
            has_lines,
            view,
            shown,
            area,
            area_pixels,
            widths: (area.x..area.right()).map(width_of).collect(),
            pixels: vec![[0; 4]; area_pixels.width as usize],
        }
    }

    pub fn paint(mut self, mut rows: StateRows<'_>, canvas: &mut Canvas<'_>) {
        for y in self.area.y..self.area.bottom() {
            let states = rows.read(y);
            let pixels = self.view.pixels_of(Rect::new(0, y, 1, 1));
            let line = pixels.bottom() - i64::from(self.has_lines);
            self.paint_rows(states, pixels.y..line, &self.colors.plain, canvas);
            self.paint_rows(states, line..pixels.bottom(), &self.colors.lined, canvas);
        }
    }

    /// Paints a row of states into some rows of pixels.
    fn paint_rows(
        &mut self,
        states: &[CellState],
        rows: Range<i64>,
        body: &ColorTable,
        canvas: &mut Canvas<'_>,
    ) {
        let first = rows.start.max(self.shown.y);
        let end = rows.end.min(self.shown.bottom());
        if first >= end {
            return;
        }

        let target = canvas.row_in(self.shown, first);
        match (self.view.scale, self.view.fraction) {
            (1, 0) => {
                // No cell is cut off by the frame, so they go straight to the canvas.
                widen_by::<1>(states, body, target);
                return;
            }
            (2, 0) => widen_by::<2>(states, body, &mut self.pixels),
            (3, 0) => widen_by::<3>(states, body, &mut self.pixels),
            _ => self.widen(states, body),
        }

        let cut_off = (self.shown.x - self.area_pixels.x) as usize;
        target.copy_from_slice(&self.pixels[cut_off..][..self.shown.width as usize]);
        for y in first + 1..end {
            canvas.copy_row(first, y);
        }
    }

    /// Gives each state its column's pixels, of which the last is the grid line if there is one.
    fn widen(&mut self, states: &[CellState], body: &ColorTable) {
        let edge = if self.has_lines {
            &self.colors.lined
        } else {
            body
        };

        let mut left = 0;
        for (&state, &width) in states.iter().zip(&self.widths) {
            let cell = &mut self.pixels[left..left + width];
            cell.fill(body[usize::from(state)]);
            cell[width - 1] = edge[usize::from(state)];
            left += width;
        }
    }
}

/// For small cells, a scale that is known when compiling is much faster.
pub fn widen_by<const SCALE: usize>(
    states: &[CellState],
    colors: &ColorTable,
    pixels: &mut [Pixel],
) {
    let (cells, _) = pixels.as_chunks_mut();
    for (cell, &state) in cells.iter_mut().zip(states) {
        *cell = [colors[usize::from(state)]; SCALE];
    }
}
