//! The scales that zooming goes through.

use crate::render::Viewport;

/// The scale that a notch of the wheel leads to from another, in pixels to a cell.
pub fn next_notch(scale: f64, inward: bool) -> f64 {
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
