//! Where the pointer is, and which button is down. Positions are pixels of the board's picture.

use super::toolbox::Mode;
use crate::engine::Point;

/// A press that moves no further than this, in points of the display, is still a click.
const SLOP: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub button: Button,
    /// What the button does: the toolbar's choice, unless the button or Shift says otherwise.
    pub mode: Mode,
    pub with_shift: bool,
    pub start: Point,
    pub start_cell: Point,
    pub is_drag: bool,
}

impl Press {
    /// Whether the pointer has gone far enough for this to be a drag.
    pub fn becomes_drag_at(&self, pixel: Point, cell: Point, display_scale: f64) -> bool {
        let offset = pixel.minus(self.start);
        let distance = offset.x.abs().max(offset.y.abs());
        let is_past_slop = distance as f64 > SLOP * display_scale;
        is_past_slop && (cell != self.start_cell || self.mode == Mode::Pan)
    }
}

#[derive(Default)]
pub struct Pointer {
    pixel: Option<Point>,
    pub(in crate::editor) press: Option<Press>,
    /// The cell at which the right-click menu was opened.
    pub(in crate::editor) menu_cell: Point,
}

impl Pointer {
    /// Where it is, unless it is off the board's picture.
    pub fn pixel(&self) -> Option<Point> {
        self.pixel
    }

    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    /// Gives where it was before.
    pub(in crate::editor) fn move_to(&mut self, pixel: Option<Point>) -> Option<Point> {
        std::mem::replace(&mut self.pixel, pixel)
    }
}
