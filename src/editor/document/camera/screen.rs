//! The part of the window that shows the board.

use crate::engine::Rect;
use crate::render::{Lattice, Viewport};

/// In points of the display.
const MARGIN: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// The pixels that the board has.
    pub size: (i64, i64),
    /// Pixels to a point of the display.
    pub scale: f64,
    pub is_dark: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            size: (1, 1),
            scale: 1.0,
            is_dark: true,
        }
    }
}

impl Screen {
    /// A view that an area fills but for a thin margin, with at most `closest` pixels to a cell.
    pub(super) fn view_of(self, lattice: Lattice, area: Rect, closest: f64) -> Viewport {
        let margin = (MARGIN * self.scale) as i64;
        let (width, height) = self.size;
        let room = (width - 2 * margin, height - 2 * margin);

        let mut view = Viewport::filling(lattice, area, room, closest);
        view.resize(self.size);
        view
    }

    pub(super) fn whole_pixels(self, points: f64) -> f64 {
        (points * self.scale).floor().max(1.0)
    }
}
