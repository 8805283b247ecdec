//! Where a document is looking.

use crate::engine::{Point, Rect};
use crate::render::Viewport;
use crate::session::BoardView;

/// The part of an empty, unbounded board that is shown at first.
const OPEN_GROUND: Rect = Rect::new(0, 0, 100, 100);
/// These three are in points of the display.
const MARGIN: f64 = 6.0;
const LARGEST_CELL_ON_A_BOARD: f64 = 64.0;
const LARGEST_CELL_ON_THE_PLANE: f64 = 12.0;
/// Zooming out stops once the board is this few pixels across.
const SMALLEST_BOARD: i64 = 64;

/// What the board is shown on.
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

pub struct Camera {
    screen: Screen,
    view: Viewport,
    /// Whether the view follows the window's size, as it does until the user moves it.
    is_fitted: bool,
}

impl Camera {
    pub fn fitting(board: &BoardView, screen: Screen) -> Self {
        let (area, largest_cell) = match board.grid().rect() {
            Some(whole) => (whole, LARGEST_CELL_ON_A_BOARD),
            None => (with_room(board.extent()), LARGEST_CELL_ON_THE_PLANE),
        };
        let margin = (MARGIN * screen.scale) as i64;
        let (width, height) = screen.size;
        let room = (width - 2 * margin, height - 2 * margin);

        let mut view = Viewport::filling(area, room, (largest_cell * screen.scale).floor());
        view.resize(screen.size);
        Self {
            screen,
            view,
            is_fitted: true,
        }
    }

    pub fn view(&self) -> Viewport {
        self.view
    }

    pub fn fit(&mut self, board: &BoardView) {
        *self = Self::fitting(board, self.screen);
    }

    pub fn set_screen(&mut self, screen: Screen, board: &BoardView) {
        let has_same_size = screen.size == self.screen.size;
        self.screen = screen;
        if has_same_size {
            return;
        }
        if self.is_fitted {
            self.fit(board);
        } else {
            self.view.resize(screen.size);
        }
    }

    pub fn pan(&mut self, pixels: Point, board: &BoardView) {
        self.view.pan(pixels, board.grid().extent());
        self.is_fitted = false;
    }

    pub fn zoom(&mut self, inward: bool, pivot: Point, board: &BoardView) {
        let shown = self.view.pixels_of(board.grid().extent());
        let is_tiny = self.view.scale == 1 && shown.width.max(shown.height) <= SMALLEST_BOARD;
        if is_tiny && !inward {
            return;
        }
        let wanted = next_notch(self.view.pixels_a_cell(), inward);
        self.view.zoom_to(wanted, pivot);
        // Panning brings a board that has slid out of reach back.
        self.pan(Point::default(), board);
    }
}

/// The live cells of the plane, with some room around them.
fn with_room(cells: Option<Rect>) -> Rect {
    match cells {
        Some(cells) => cells.grown(4 + cells.width.max(cells.height) / 100),
        None => OPEN_GROUND,
    }
}

/// The scale that a notch of the wheel leads to from another, in pixels to a cell.
fn next_notch(scale: f64, inward: bool) -> f64 {
    // A fitted view may be so near a notch that going there would not show.
    const LEAST_CHANGE: f64 = 1.05;

    let mut notches = std::iter::successors(Some(Viewport::FARTHEST), |&notch| {
        (notch < Viewport::CLOSEST).then(|| notch_after(notch))
    });
    let found = if inward {
        notches.find(|&notch| notch > scale * LEAST_CHANGE)
    } else {
        notches.filter(|&notch| notch < scale / LEAST_CHANGE).last()
    };
    found.unwrap_or(scale)
}

/// The notches are …, 1/2, 3/4, 1, 3/2, 2, and from there on whole numbers.
fn notch_after(notch: f64) -> f64 {
    if notch >= 2.0 {
        return notch + (notch / 4.0).floor().max(1.0);
    }
    let power_of_two = notch.log2().floor().exp2();
    notch + power_of_two / 2.0
}
