//! The one code of an object, whatever its phase and orientation, and the same for its strains.

use super::cycle::{Cycle, StrainCell, bounds, cropped};
use crate::engine::{Layer, Point, Strain};
use crate::pattern::{Pattern, apgcode};
use crate::world::Orientation;

const STRAIN_DIGITS: [char; 2] = ['1', '2'];

/// An object as its code draws it.
pub struct CanonicalForm {
    pub code: String,
    /// A 1 or 2 for each cell of the code's body, in reading order.
    pub coloring: String,
}

impl CanonicalForm {
    /// With `are_strains_alike`, an object and its twin with the strains swapped get one coloring.
    pub fn of(cycle: &Cycle, are_strains_alike: bool) -> Self {
        let mut best: Option<(usize, String, String)> = None;
        for cells in cycle.phases.iter().flat_map(|phase| orientations(phase)) {
            let body = apgcode::body(cells.iter().map(|&(at, _)| at));
            let is_swapped = are_strains_alike && matches!(cells[..], [(_, Strain::Second), ..]);
            let candidate = (body.len(), body, coloring(&cells, is_swapped));
            if best.as_ref().is_none_or(|best| candidate < *best) {
                best = Some(candidate);
            }
        }

        let (_, body, coloring) = best.unwrap_or_default();
        let prefix = match shape_period(cycle) {
            period if cycle.is_moving() => format!("xq{period}"),
            1 => format!("xs{}", coloring.len()),
            period => format!("xp{period}"),
        };
        Self {
            code: format!("{prefix}_{body}"),
            coloring,
        }
    }
}

fn orientations(cells: &[StrainCell]) -> impl Iterator<Item = Vec<StrainCell>> {
    let frame = bounds(cells);
    (0..8).map(Orientation::numbered).map(move |orientation| {
        let turn = |&(at, strain): &StrainCell| (orientation.apply_to_point(at, frame), strain);
        let turned: Vec<StrainCell> = cells.iter().map(turn).collect();
        cropped(&turned)
    })
}

fn coloring(cells: &[StrainCell], is_swapped: bool) -> String {
    let digit = |&(_, strain): &StrainCell| STRAIN_DIGITS[strain.index() ^ usize::from(is_swapped)];
    cells.iter().map(digit).collect()
}

/// The period with the strains ignored, which divides the cycle's.
pub fn shape_period(cycle: &Cycle) -> i64 {
    let period = cycle.period();
    let Point { x, y } = cycle.displacement;
    for lag in (1..period).filter(|lag| period % lag == 0) {
        let offset = Point::new(x * lag / period, y * lag / period);
        let repeats_from = |age| {
            let expected = cycle.cells_at(age).map(|(at, _)| at.plus(offset));
            expected.eq(cycle.cells_at(age + lag).map(|(at, _)| at))
        };
        if (0..period).all(repeats_from) {
            return lag;
        }
    }
    period
}

/// The object that a code and a coloring stand for, if they fit each other.
pub fn painted(code: &str, coloring: &str) -> Option<Layer> {
    let shape: Pattern = code.parse().ok()?;
    if shape.population() != [coloring.len() as u64, 0] {
        return None;
    }

    let mut cells = Vec::new();
    for ((at, _), digit) in shape.cells().zip(coloring.chars()) {
        let index = STRAIN_DIGITS.iter().position(|&known| known == digit)?;
        cells.push((at, Strain::BOTH[index]));
    }
    Layer::from_cells(cells).ok()
}
