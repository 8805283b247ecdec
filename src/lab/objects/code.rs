//! The one code of an object, whatever its phase and orientation, and the same for its strains.
//!
//! A *coloring* is a 1 or 2 for each cell of a code's body, in reading order. Where a tie decides a
//! birth, an object may have another future once it is turned as its code draws it. Its coloring is
//! then for the body of an orientation that keeps its future, and ends in `_` and that body.

use super::cycle::{Cycle, StrainCell, alone, bounds, cropped};
use crate::engine::{BoardError, Layer, Orientation, Point, Rules, Strain};
use crate::pattern::{Pattern, apgcode};

const STRAIN_DIGITS: [char; 2] = ['1', '2'];

/// One phase of an object in one orientation. The least one stands for the object.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Drawing {
    body_length: usize,
    body: String,
    digits: String,
}

impl Drawing {
    /// With `are_strains_alike`, an object and its twin with the strains swapped get one drawing.
    fn least(cycle: &Cycle, orientations: &[Orientation], are_strains_alike: bool) -> Self {
        let mut least: Option<Self> = None;
        for phase in &cycle.phases {
            for &orientation in orientations {
                let drawing = Self::of(&turned(phase, orientation), are_strains_alike);
                if least.as_ref().is_none_or(|least| drawing < *least) {
                    least = Some(drawing);
                }
            }
        }
        least.unwrap_or_default()
    }

    fn of(cells: &[StrainCell], are_strains_alike: bool) -> Self {
        let body = apgcode::body(cells.iter().map(|&(at, _)| at));
        let is_swapped = are_strains_alike && matches!(cells, [(_, Strain::Second), ..]);
        Self {
            body_length: body.len(),
            body,
            digits: digits(cells, is_swapped),
        }
    }
}

/// The apgcode of a cycle, which ignores its strains.
pub fn code_of(cycle: &Cycle) -> String {
    let Drawing { body, digits, .. } = Drawing::least(cycle, &all_orientations(), true);
    match shape_period(cycle) {
        period if cycle.is_moving() => format!("xq{period}_{body}"),
        1 => format!("xs{}_{body}", digits.len()),
        period => format!("xp{period}_{body}"),
    }
}

/// The coloring from which [`painted`] makes an object that behaves as this cycle does.
pub fn coloring_of(cycle: &Cycle, code: &str, rules: Rules) -> Result<String, BoardError> {
    let mut orientations = Vec::new();
    for orientation in all_orientations() {
        if rules.ignores_orientation() || keeps_future(cycle, orientation, rules)? {
            orientations.push(orientation);
        }
    }

    let are_strains_alike = rules.has_interchangeable_strains();
    let Drawing { body, digits, .. } = Drawing::least(cycle, &orientations, are_strains_alike);
    if code.ends_with(&format!("_{body}")) {
        return Ok(digits);
    }
    Ok(format!("{digits}_{body}"))
}

/// Whether a cycle that is turned goes through the same phases, turned.
fn keeps_future(cycle: &Cycle, orientation: Orientation, rules: Rules) -> Result<bool, BoardError> {
    let first = turned(&cycle.phases[0], orientation);
    let mut board = alone(&first, rules)?;
    for phase in cycle.phases[1..].iter().chain(&cycle.phases[..1]) {
        board.step(1)?;
        let cells: Vec<StrainCell> = board.cells().collect();
        if cropped(&cells) != turned(phase, orientation) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn all_orientations() -> [Orientation; 8] {
    std::array::from_fn(|number| Orientation::numbered(number as u64))
}

/// The cells in another orientation, cropped.
fn turned(cells: &[StrainCell], orientation: Orientation) -> Vec<StrainCell> {
    let frame = bounds(cells);
    let turn = |&(at, strain): &StrainCell| (orientation.apply_to_point(at, frame), strain);
    let turned: Vec<StrainCell> = cells.iter().map(turn).collect();
    cropped(&turned)
}

fn digits(cells: &[StrainCell], is_swapped: bool) -> String {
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
    let (prefix, coded_body) = code.split_once('_')?;
    let (digits, body) = coloring.split_once('_').unwrap_or((coloring, coded_body));
    let shape: Pattern = format!("{prefix}_{body}").parse().ok()?;
    if shape.population() != [digits.len() as u64, 0] {
        return None;
    }

    let mut cells = Vec::new();
    for ((at, _), digit) in shape.cells().zip(digits.chars()) {
        let index = STRAIN_DIGITS.iter().position(|&known| known == digit)?;
        cells.push((at, Strain::BOTH[index]));
    }
    Layer::from_cells(cells).ok()
}
