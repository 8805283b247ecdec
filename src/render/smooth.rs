//! Paints cells, or blocks of them, that are a few pixels and a fraction of one wide.
//!
//! In whole pixels some would be up to twice as wide as others. So the pixel that two of them
//! share gets some of each one's color, and all look alike.

use super::canvas::Pixel;
use super::state_colors::ColorTable;
use super::viewport::PARTS_A_PIXEL;
use super::{Canvas, Viewport};
use crate::engine::{Point, Rect};
use crate::world::CellState;

/// A pixel is shared in eighths.
const SHARES: u16 = 8;
/// Every state, those of territory included, is below this.
const STATES: usize = 32;
const PAIRS: usize = STATES * STATES;

/// Where one column of pixels gets its color.
struct Column {
    /// The last block that reaches into it, counted from the first one shown.
    block: u32,
    /// The share of the block before that one.
    share: u16,
}

pub struct SmoothPainter {
    view: Viewport,
    /// The pixels to paint.
    shown: Rect,
    columns: Vec<Column>,
    /// For each share, the pixel of each pair of states.
    mixtures: Vec<Pixel>,
    /// Each state of the present row, paired with the one on its left.
    pairs: Vec<u16>,
    /// The present row of blocks and the one above it, in pixels.
    row: Vec<Pixel>,
    row_above: Vec<Pixel>,
}

impl SmoothPainter {
    pub fn new(view: Viewport, shown: Rect, colors: &ColorTable) -> Self {
        let blocks = view.blocks_in(shown);
        let mut columns = Vec::new();
        for x in shown.x..shown.right() {
            let block = view.block_at(Point::new(x, 0)).x;
            columns.push(Column {
                block: (block - blocks.x) as u32,
                share: share_before(view, block, i128::from(x) - view.origin.x),
            });
        }

        Self {
            view,
            shown,
            columns,
            mixtures: mixtures(colors),
            pairs: vec![0; blocks.width as usize],
            row: vec![[0; 4]; shown.width as usize],
            row_above: vec![[0; 4]; shown.width as usize],
        }
    }

    /// Paints the row of blocks `block_y`. Every row that is shown must come, from the top down.
    pub fn paint_row(&mut self, block_y: i64, states: &[CellState], canvas: &mut Canvas<'_>) {
        std::mem::swap(&mut self.row, &mut self.row_above);
        self.widen(states);

        let pixels = self.view.pixels_of_blocks(Rect::new(0, block_y, 1, 1));
        for y in pixels.y.max(self.shown.y)..pixels.bottom().min(self.shown.bottom()) {
            let target = canvas.row_in(self.shown, y);
            let share = share_before(self.view, block_y, i128::from(y) - self.view.origin.y);
            if share == 0 || y == self.shown.y {
                target.copy_from_slice(&self.row);
            } else {
                blend_rows(&self.row_above, &self.row, share, target);
            }
        }
    }

    fn widen(&mut self, states: &[CellState]) {
        self.pairs[0] = pair(states[0], states[0]);
        let neighbors = states.iter().zip(&states[1..]);
        for (slot, (&left, &state)) in self.pairs[1..].iter_mut().zip(neighbors) {
            *slot = pair(left, state);
        }

        for (pixel, column) in self.row.iter_mut().zip(&self.columns) {
            let pair = self.pairs[column.block as usize];
            *pixel = self.mixtures[usize::from(column.share) * PAIRS + usize::from(pair)];
        }
    }
}

fn pair(left: CellState, right: CellState) -> u16 {
    let states = STATES as u16;
    u16::from(left) % states * states + u16::from(right) % states
}

/// How much of a pixel, which is counted from the origin, lies before the start of a block.
fn share_before(view: Viewport, block: i64, pixel: i128) -> u16 {
    let start = i128::from(block) * i128::from(view.pitch());
    let parts = (start - pixel * i128::from(PARTS_A_PIXEL)).max(0) as i64;
    let shares = (parts * i64::from(SHARES) + PARTS_A_PIXEL / 2) / PARTS_A_PIXEL;
    shares as u16
}

fn mixtures(colors: &ColorTable) -> Vec<Pixel> {
    let mut pixels = Vec::with_capacity(usize::from(SHARES + 1) * PAIRS);
    for share in 0..=SHARES {
        for left in &colors[..STATES] {
            for right in &colors[..STATES] {
                let channel = |index: usize| blend(left[index], right[index], share);
                pixels.push(std::array::from_fn(channel));
            }
        }
    }
    pixels
}

/// Goes byte by byte, which lets the loop be vectorized.
fn blend_rows(above: &[Pixel], below: &[Pixel], share: u16, target: &mut [Pixel]) {
    let sources = above.as_flattened().iter().zip(below.as_flattened());
    for (byte, (&above, &below)) in target.as_flattened_mut().iter_mut().zip(sources) {
        *byte = blend(above, below, share);
    }
}

#[inline]
fn blend(first: u8, second: u8, share_of_first: u16) -> u8 {
    let from_first = u16::from(first) * share_of_first;
    let from_second = u16::from(second) * (SHARES - share_of_first);
    ((from_first + from_second) / SHARES) as u8
}
