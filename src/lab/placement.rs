//! Random places for the two shapes of a match.

use super::unwrap_torus::laps;
use crate::engine::{Grid, Orientation, Point, Rect, SeededRng};

/// How many pairs of places are drawn before the shapes are said not to fit.
const ATTEMPTS: usize = 10_000;

/// Where a shape goes, and which way it is turned.
#[derive(Clone, Copy, Debug)]
pub struct ShapePosition {
    pub corner: Point,
    pub orientation: Orientation,
}

impl ShapePosition {
    fn random(field: Grid, orientations: &[Orientation], rng: &mut SeededRng) -> Self {
        let corner = rng.point_in(field.extent());
        let orientation = rng.pick(orientations);
        Self {
            corner,
            orientation,
        }
    }

    /// The rectangle that a shape of this size covers here.
    fn covered_by(self, size: Rect) -> Rect {
        let Point { x, y } = self.corner;
        if self.orientation.transposes {
            Rect::new(x, y, size.height, size.width)
        } else {
            Rect::new(x, y, size.width, size.height)
        }
    }
}

/// Two places that keep shapes of these sizes apart, whichever shape takes which place.
pub fn random_places(
    field: Grid,
    sizes: [Rect; 2],
    orientations: &[Orientation],
    rng: &mut SeededRng,
) -> Option<[ShapePosition; 2]> {
    let [one, other] = sizes;
    for _ in 0..ATTEMPTS {
        let first = ShapePosition::random(field, orientations, rng);
        let second = ShapePosition::random(field, orientations, rng);

        if are_apart(field, first.covered_by(one), second.covered_by(other))
            && are_apart(field, first.covered_by(other), second.covered_by(one))
        {
            return Some([first, second]);
        }
    }
    None
}

/// Whether two rectangles fit on the field without overlapping, even across a seam.
fn are_apart(field: Grid, one: Rect, other: Rect) -> bool {
    if field.check_fit(one).is_err() || field.check_fit(other).is_err() {
        return false;
    }
    laps(field).all(|lap| one.moved(lap).intersection(other).is_none())
}
