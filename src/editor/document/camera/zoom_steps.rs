//! The scales that zooming goes through.

use crate::render::Viewport;

/// The scale that a notch of the wheel leads to from another, in pixels to a cell.
pub fn next_zoom_step(scale: f64, inward: bool) -> f64 {
    // A fitted view may be so near a notch that going there would not show.
    const LEAST_CHANGE: f64 = 1.05;

    let mut steps = std::iter::successors(Some(Viewport::FARTHEST), |&step| {
        (step < Viewport::CLOSEST).then(|| step_after(step))
    });
    let found = if inward {
        steps.find(|&step| step > scale * LEAST_CHANGE)
    } else {
        steps.filter(|&step| step < scale / LEAST_CHANGE).last()
    };
    found.unwrap_or(scale)
}

/// The notches are …, 1/2, 3/4, 1, 3/2, 2, and from there on whole numbers.
fn step_after(step: f64) -> f64 {
    if step >= 2.0 {
        return step + (step / 4.0).floor().max(1.0);
    }
    let power_of_two = step.log2().floor().exp2();
    step + power_of_two / 2.0
}
