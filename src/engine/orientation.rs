//! The eight ways to turn and flip a shape.

use super::tree::{Reflection, Tree};
use super::{BoardError, Layer, Point, Rect};

/// Rows and columns are exchanged first, and then the flips apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    pub transposes: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Orientation {
    pub const FLIP_LEFT_RIGHT: Self = Self::numbered(0b010);
    pub const FLIP_TOP_BOTTOM: Self = Self::numbered(0b100);
    pub const CLOCKWISE: Self = Self::numbered(0b011);
    pub const COUNTERCLOCKWISE: Self = Self::numbered(0b101);
    pub const HALF_TURN: Self = Self::numbered(0b110);

    /// One of the eight, from 0 (no change) to 7.
    pub const fn numbered(number: u64) -> Self {
        Self {
            transposes: number & 1 != 0,
            flips_x: number & 2 != 0,
            flips_y: number & 4 != 0,
        }
    }

    /// The cells of `frame`, turned, in a frame whose corner is at 0,0.
    pub fn apply(self, cells: &Layer, frame: Rect) -> Result<Layer, BoardError> {
        self.apply_at(cells, frame, Point::default())
    }

    /// The same, in a frame whose corner is at `corner`.
    pub fn apply_at(self, cells: &Layer, frame: Rect, corner: Point) -> Result<Layer, BoardError> {
        let place = |point| self.apply_to_point(point, frame).plus(corner);
        let Some(tree) = cells.tree() else {
            let turned = cells.cells().map(|(point, strain)| (place(point), strain));
            return Layer::from_cells(turned);
        };

        let mut root = tree.root().clone();
        let mut center = place(tree.center());
        if self.transposes {
            root = Reflection::Diagonal.apply(&root);
        }
        // The center is the cell just past the middle, which a flip puts just before it.
        if self.flips_x {
            root = Reflection::LeftRight.apply(&root);
            center = center.plus(Point::new(1, 0));
        }
        if self.flips_y {
            root = Reflection::TopBottom.apply(&root);
            center = center.plus(Point::new(0, 1));
        }
        Ok(Layer::from(Tree::new(center, root)?).normalized())
    }

    /// Where a cell of `frame` goes, in a frame whose corner is at 0,0.
    pub fn apply_to_point(self, point: Point, frame: Rect) -> Point {
        let mut point = point.minus(frame.corner());
        let mut last = Point::new(frame.width - 1, frame.height - 1);

        if self.transposes {
            point = Point::new(point.y, point.x);
            last = Point::new(last.y, last.x);
        }
        if self.flips_x {
            point.x = last.x.saturating_sub(point.x);
        }
        if self.flips_y {
            point.y = last.y.saturating_sub(point.y);
        }
        point
    }
}
