//! Classifies a board: as one object, a gun, or the objects that it settles into.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::catalog::Catalog;
use super::cycle::{Cycle, StrainCell, population};
use super::gun::gun_period;
use super::label::{Label, shape_of, shortened};
use super::names::common_name;
use super::separate::{Ash, Separator, has_room};
use super::settle::{MAX_PERIOD, SettleLimits, settle};
use super::settling_age::settling_age;
use crate::engine::{Board, BoardError, Edges, Engine, Point, Progress};
use crate::lab::numerals::with_commas;
use crate::lab::period::Period;
use crate::lab::unwrap_torus::joined_across_seam;

/// The least and the most generations that a board is followed, whatever is asked for.
const USUAL_GENERATIONS: u64 = 20_000;
const MAX_GENERATIONS: u64 = 1_000_000;
const MAX_CELLS: u64 = 50_000;
/// The longest side of a shape that gets a code, whose length grows with it.
const MAX_CODED_SIDE: i64 = 10_000;
const MOST_LISTED: usize = 8;

/// It prints as a phrase with a capital.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Classification {
    /// All cells together, even if they are several objects that keep their distance.
    Object(Label),
    Gun {
        period: u64,
    },
    /// Into so many of each code, commonest first. Without any, it dies.
    Settles {
        generation: u64,
        objects: Vec<(String, u64)>,
    },
    /// It repeats, but only thanks to the board's edges, or with too many cells for a code.
    Repeats {
        generation: u64,
        period: u64,
    },
    Unknown {
        generations: u64,
    },
}

impl Classification {
    pub fn of(board: &Board, generations: u64, progress: &Progress) -> Result<Self, BoardError> {
        let generations = generations.clamp(USUAL_GENERATIONS, MAX_GENERATIONS);
        match identify(board, generations, progress) {
            Ok(Some(identity)) => Ok(identity),
            Err(BoardError::Cancelled) => Err(BoardError::Cancelled),
            // A board that is past a limit of this search may still be analyzed otherwise.
            Ok(None) | Err(_) => Ok(Self::Unknown { generations }),
        }
    }

    /// What it comes to once the board is known to have a period, which may be longer than any that
    /// [`Self::of`] looks for.
    pub fn given_period(
        self,
        board: &Board,
        period: Period,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        if self.label().is_some() || (self.is_known() && period.generations <= MAX_PERIOD) {
            return Ok(self);
        }
        match identify_repeating(board, period, progress) {
            Ok(Some(identity)) => Ok(identity),
            Err(BoardError::Cancelled) => Err(BoardError::Cancelled),
            Ok(None) | Err(_) if self.is_known() => Ok(self),
            Ok(None) | Err(_) => Ok(Self::Repeats {
                generation: board.generation().saturating_add(period.lead_in),
                period: period.generations,
            }),
        }
    }

    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown { .. })
    }

    pub fn label(&self) -> Option<&Label> {
        match self {
            Self::Object(label) => Some(label),
            _ => None,
        }
    }
}

/// Catagolue's code for all of a board's cells, if together they are a still life, an oscillator
/// or a spaceship. It ignores strains. The limits are a period of 1,024 and 50,000 cells.
///
/// ```
/// use duolife::{Pattern, apgcode};
///
/// let glider = Pattern::built_in("glider").unwrap().to_board()?;
/// assert_eq!(apgcode(&glider).unwrap(), "xq4_153");
/// # Ok::<(), duolife::BoardError>(())
/// ```
pub fn apgcode(board: &Board) -> Option<String> {
    Some(as_object(board, MAX_PERIOD).ok()??.code)
}

fn identify(
    board: &Board,
    generations: u64,
    progress: &Progress,
) -> Result<Option<Classification>, BoardError> {
    if population(board) > MAX_CELLS {
        return Ok(None);
    }
    if let Some(label) = as_object(board, MAX_PERIOD)? {
        return Ok(Some(Classification::Object(label)));
    }

    let mut run = start_of(board)?;
    if let Some(period) = gun_period(&run, MAX_CELLS, progress)? {
        return Ok(Some(Classification::Gun { period }));
    }

    let limits = SettleLimits {
        generations,
        cells: MAX_CELLS,
    };
    let mut catalog = Catalog::new(board.rules());
    let ash = settle(&mut run, limits, &mut catalog, progress)?;
    settled_into(ash, board, run.generation(), progress)
}

fn identify_repeating(
    board: &Board,
    period: Period,
    progress: &Progress,
) -> Result<Option<Classification>, BoardError> {
    if let Some(label) = as_object(board, period.generations)? {
        return Ok(Some(Classification::Object(label)));
    }

    let mut end = start_of(board)?;
    end.advance(period.lead_in, progress, None)?;
    if population(&end) > MAX_CELLS {
        return Ok(None);
    }
    let mut separator = Separator {
        catalog: &mut Catalog::new(board.rules()),
        grid: board.grid(),
        max_period: period.generations,
        has_repeated: false,
    };
    let cells: Vec<StrainCell> = end.cells().collect();
    let ash = separator.separate(&cells, progress)?;
    settled_into(ash, board, period.lead_in, progress)
}

/// The board's shape at generation 0.
fn start_of(board: &Board) -> Result<Board, BoardError> {
    let mut start = Board::new(board.grid());
    start.set_rules(board.rules());
    start.set_engine(Engine::Tiles);
    start.overlay(&shape_of(board.layer(), board.rules()), Point::default())?;
    Ok(start)
}

/// The classification of a board whose shape was `ash` after `end` generations, if that is all objects.
fn settled_into(
    ash: Option<Ash>,
    board: &Board,
    end: u64,
    progress: &Progress,
) -> Result<Option<Classification>, BoardError> {
    let Some(ash) = ash.filter(|ash| ash.strays.is_empty()) else {
        return Ok(None);
    };
    let age = settling_age(start_of(board)?, &ash, end, progress)?;
    Ok(Some(Classification::Settles {
        generation: board.generation().saturating_add(age),
        objects: counted(&ash),
    }))
}

fn as_object(board: &Board, max_period: u64) -> Result<Option<Label>, BoardError> {
    let Some(bounds) = board.bounds().filter(|_| population(board) <= MAX_CELLS) else {
        return Ok(None);
    };
    let (cells, corner) = joined_across_seam(board)?;
    let size = cells.bounds().unwrap_or(bounds);
    if size.width.max(size.height) > MAX_CODED_SIDE {
        return Ok(None);
    }

    let cells: Vec<StrainCell> = shape_of(&cells, board.rules()).cells().collect();
    let Some(cycle) = Cycle::find(&cells, board.rules(), max_period)? else {
        return Ok(None);
    };
    let hits_a_wall = cycle.is_moving() && board.grid().edges() == Edges::Bounded;
    if hits_a_wall || !has_room(board.grid(), cycle.reach().moved(corner)) {
        return Ok(None);
    }
    Ok(Some(Label::of(&cycle, board.rules())))
}

fn counted(ash: &Ash) -> Vec<(String, u64)> {
    let mut counts: BTreeMap<String, u64> = BTreeMap::new();
    for object in ash.objects() {
        *counts.entry(object.code.clone()).or_default() += 1;
    }
    let mut counts: Vec<(String, u64)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

impl fmt::Display for Classification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object(label) => label.fmt(f),
            Self::Gun { period } => write!(f, "A gun of period {period}"),
            Self::Settles {
                generation,
                objects,
            } => {
                let generation = with_commas(*generation);
                if objects.is_empty() {
                    return write!(f, "Dies at generation {generation}");
                }
                write!(
                    f,
                    "Settles at generation {generation} into {}",
                    list(objects)
                )
            }
            Self::Repeats { generation, period } => write!(
                f,
                "Repeats with period {period} from generation {}",
                with_commas(*generation)
            ),
            Self::Unknown { generations } => write!(
                f,
                "Not identified within the limits of {} generations and {} cells",
                with_commas(*generations),
                with_commas(MAX_CELLS)
            ),
        }
    }
}

fn list(objects: &[(String, u64)]) -> String {
    let (listed, rest) = objects.split_at(objects.len().min(MOST_LISTED));
    let mut phrases = Vec::new();
    for (code, count) in listed {
        let name = common_name(code).map_or_else(|| shortened(code), String::from);
        phrases.push(format!("{} × {name}", with_commas(*count)));
    }

    let mut text = phrases.join(", ");
    let others: u64 = rest.iter().map(|(_, count)| count).sum();
    if others > 0 {
        text.push_str(&format!(" and {} more", with_commas(others)));
    }
    text
}
