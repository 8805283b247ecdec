//! The one code of an object, whatever its phase and orientation, and the same for its strains.
//!
//! Only those turns and flips count that the rules keep, since under a hexagonal or `MAP` rule any
//! other makes a different object.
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
    fn least(cycle: &Cycle, turns: &[ShapeTurn], are_strains_alike: bool) -> Self {
        let mut least: Option<Self> = None;
        for phase in &cycle.phases {
            for turn in turns {
                let drawing = Self::of(&turn.apply(phase), are_strains_alike);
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
pub fn code_of(cycle: &Cycle, rules: Rules) -> String {
    let Drawing { body, digits, .. } = Drawing::least(cycle, &ShapeTurn::all_kept_by(rules), true);
    match shape_period(cycle) {
        period if cycle.is_moving() => format!("xq{period}_{body}"),
        1 => format!("xs{}_{body}", digits.len()),
        period => format!("xp{period}_{body}"),
    }
}

/// The coloring from which [`painted`] makes an object that behaves as this cycle does.
pub fn coloring_of(cycle: &Cycle, code: &str, rules: Rules) -> Result<String, BoardError> {
    let has_ties = rules.has_ties();
    let mut turns = Vec::new();
    for turn in ShapeTurn::all_kept_by(rules) {
        if !has_ties || keeps_future(cycle, turn, rules)? {
            turns.push(turn);
        }
    }

    let are_strains_alike = rules.has_interchangeable_strains();
    let Drawing { body, digits, .. } = Drawing::least(cycle, &turns, are_strains_alike);
    if code.ends_with(&format!("_{body}")) {
        return Ok(digits);
    }
    Ok(format!("{digits}_{body}"))
}

/// Whether a cycle that is turned goes through the same phases, turned.
fn keeps_future(cycle: &Cycle, turn: ShapeTurn, rules: Rules) -> Result<bool, BoardError> {
    let first = turn.apply(&cycle.phases[0]);
    let mut board = alone(&first, rules)?;
    for phase in cycle.phases[1..].iter().chain(&cycle.phases[..1]) {
        board.step(1)?;
        let cells: Vec<StrainCell> = board.cells().collect();
        if cropped(&cells) != turn.apply(phase) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// An orientation, and on hexagons some sixths of a circle more.
#[derive(Clone, Copy)]
struct ShapeTurn {
    orientation: Orientation,
    sixths: u8,
}

impl ShapeTurn {
    fn all_kept_by(rules: Rules) -> Vec<Self> {
        // Three sixths are the half turn, which is an orientation.
        let most_sixths = if rules.keeps_sixth_turns() { 2 } else { 0 };
        let mut turns = Vec::new();
        for orientation in rules.shape_orientations() {
            for sixths in 0..=most_sixths {
                turns.push(Self {
                    orientation,
                    sixths,
                });
            }
        }
        turns
    }

    /// The turned cells, cropped.
    fn apply(self, cells: &[StrainCell]) -> Vec<StrainCell> {
        let frame = bounds(cells);
        let mut turned = Vec::with_capacity(cells.len());
        for &(at, strain) in cells {
            let mut at = self.orientation.apply_to_point(at, frame);
            for _ in 0..self.sixths {
                at = Point::new(at.x - at.y, at.x);
            }
            turned.push((at, strain));
        }
        cropped(&turned)
    }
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
