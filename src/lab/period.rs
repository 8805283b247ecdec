//! After how many generations a pattern comes back, and how far it has moved.

use std::fmt;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::torus_shape::TorusShape;
use crate::engine::{Board, BoardError, Edges, Layer, Point, Progress};

/// Generations further back than this are forgotten, which bounds the memory of a long search.
const REMEMBERED_GENERATIONS: usize = 1 << 20;

/// How a pattern repeats, strains included. It prints as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The least number of generations after which it repeats.
    pub generations: u64,
    /// How far it moves in that time. On a torus, it is the shortest move that fits.
    pub displacement: Point,
    /// The generations before it begins to repeat.
    pub lead_in: u64,
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generations = self.generations;
        let Point { x, y } = self.displacement;
        if (x, y) != (0, 0) {
            write!(f, "{generations}, a spaceship that moves by {x},{y}")?;
        } else if generations == 1 {
            write!(f, "1, a still life")?;
        } else {
            write!(f, "{generations}, an oscillator")?;
        }

        if self.lead_in > 0 {
            write!(f, ", after a lead-in of {}", self.lead_in)?;
        }
        Ok(())
    }
}

/// Looks for a repeat within `limit` generations. A board that dies has none.
///
/// # Errors
/// Growth has reached a limit, or the search was cancelled.
///
/// ```
/// use duolife::{Pattern, Point, Progress, period};
///
/// let glider = Pattern::built_in("glider").unwrap().to_board()?;
/// let found = period(&glider, 100, &Progress::default())?.unwrap();
/// assert_eq!((found.generations, found.displacement), (4, Point::new(1, 1)));
/// # Ok::<(), duolife::BoardError>(())
/// ```
pub fn period(
    start: &Board,
    limit: u64,
    progress: &Progress,
) -> Result<Option<Period>, BoardError> {
    let mut board = start.clone();
    board.set_territory(None)?;
    progress.begin(limit);

    let mut seen = FxHashMap::default();
    for age in 0..=limit {
        if board.layer().is_empty() {
            break;
        }

        if seen.len() == REMEMBERED_GENERATIONS {
            seen.clear();
        }
        if let Some(lead_in) = seen.insert(shape_fingerprint(&board)?, age) {
            // Two different shapes may share a fingerprint, so the earlier is worked out again.
            let mut earlier = start.clone();
            earlier.advance(lead_in, progress, None)?;

            if let Some(displacement) = displacement(&earlier, &board)? {
                return Ok(Some(Period {
                    generations: age - lead_in,
                    displacement,
                    lead_in,
                }));
            }
        }

        progress.check()?;
        if age < limit {
            progress.advance(1);
            board.step(1)?;
        }
    }
    Ok(None)
}

/// The move that turns one board's cells into the other's, if any does.
/// Between walls, a move is no repeat.
pub(super) fn displacement(earlier: &Board, later: &Board) -> Result<Option<Point>, BoardError> {
    if earlier.population() != later.population() {
        return Ok(None);
    }
    let Some(bounds) = earlier.bounds() else {
        return Ok(Some(Point::default()));
    };

    let offset = match later.grid().edges() {
        Edges::Bounded => Point::default(),
        Edges::Unbounded => corner_of(later).minus(bounds.corner()),
        Edges::Wrap => TorusShape::of(earlier).shortest_move_to(&TorusShape::of(later)),
    };

    // Unlike shapes may not even fit when they are lined up.
    if later.grid().check_fit(bounds.moved(offset)).is_err() {
        return Ok(None);
    }
    let mut moved = Board::new(later.grid());
    moved.overlay(earlier.layer(), offset)?;
    if moved.layer() != later.layer() {
        return Ok(None);
    }
    Ok(Some(offset))
}

fn corner_of(board: &Board) -> Point {
    board.bounds().unwrap_or_default().corner()
}

/// A hash that is the same for any two boards with a [`displacement`] between them.
fn shape_fingerprint(board: &Board) -> Result<u64, BoardError> {
    board.layer().check_expandable()?;
    match board.grid().edges() {
        Edges::Bounded => fingerprint(board.layer()),
        Edges::Wrap => Ok(TorusShape::of(board).fingerprint()),
        Edges::Unbounded => {
            let at_origin = board.layer().moved(corner_of(board).negated())?;
            fingerprint(&at_origin)
        }
    }
}

/// The tiles' hashes are added up, so their order does not matter.
fn fingerprint(cells: &Layer) -> Result<u64, BoardError> {
    let mut sum = 0u64;
    for (key, tile) in cells.tiled(&Progress::default())?.tiles() {
        let mut hasher = FxHasher::default();
        (key, tile.alive, tile.second).hash(&mut hasher);
        sum = sum.wrapping_add(hasher.finish());
    }
    Ok(sum)
}
