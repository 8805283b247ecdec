//! Runs a board until it is nothing but objects.

use super::catalog::Catalog;
use super::cycle::{StrainCell, list_cells, population};
use super::escapees::{EscapedGliders, STRIDE};
use super::growth::GrowthDetector;
use super::separate::{Ash, Separator};
use crate::engine::{Board, BoardError, Edges, Engine, Progress, Strain};

/// The longest period of an object, strains included.
pub const MAX_PERIOD: u64 = 1024;
/// The longest period that a first try looks for, unless the population shows a longer one.
const USUAL_PERIOD: u64 = 32;
/// So many populations in a row must repeat earlier ones before the board is taken apart.
const REPEATS_NEEDED: usize = 3;
/// The longest repeat of the population that is noticed, in strides.
const MAX_LAG: usize = 256;
/// The wait after a failed try, and the period sought, double this many times at most.
const MAX_DOUBLINGS: u32 = 8;

/// When to give up on a board.
#[derive(Clone, Copy, Debug)]
pub struct SettleLimits {
    pub generations: u64,
    pub cells: u64,
}

/// Steps a board to a generation by which it has settled, and gives what it then holds.
pub fn settle(
    board: &mut Board,
    limits: SettleLimits,
    catalog: &mut Catalog,
    progress: &Progress,
) -> Result<Option<Ash>, BoardError> {
    settle_while_alive(board, &[], limits, catalog, progress)
}

/// The same, but it also gives up once one of `strains` has died out.
pub fn settle_while_alive(
    board: &mut Board,
    strains: &[Strain],
    limits: SettleLimits,
    catalog: &mut Catalog,
    progress: &Progress,
) -> Result<Option<Ash>, BoardError> {
    board.set_engine(Engine::Tiles);
    board.set_territory(None)?;

    let mut watch = SettleDetector::default();
    let mut growth = GrowthDetector::new(board);
    let mut escapees = EscapedGliders::default();
    let mut age = 0;
    let mut next_try = 0;
    let mut doublings = 0;
    while population(board) <= limits.cells {
        progress.check()?;
        let is_gone = |&strain: &Strain| has_died_out(board, strain) && !escapees.have(strain);
        if strains.iter().any(is_gone) {
            break;
        }
        watch.note(board, age);

        let is_last = age == limits.generations;
        let mut period = None;
        if is_last || watch.has_repeated {
            period = Some(MAX_PERIOD);
        } else if age >= next_try {
            period = watch.population_period();
        }

        if let Some(period) = period {
            let mut separator = Separator {
                catalog,
                grid: board.grid(),
                max_period: (period.max(USUAL_PERIOD) << doublings).min(MAX_PERIOD),
                has_repeated: watch.has_repeated,
            };
            let cells = all_cells(board, &escapees, progress)?;
            let ash = separator.separate(&cells, progress)?;
            if ash.is_some() || is_last {
                escapees.put_back(board)?;
                return Ok(ash);
            }
            doublings = MAX_DOUBLINGS.min(doublings + 1);
            next_try = age.saturating_add(STRIDE << doublings);
        }

        if growth.is_steady(board, age) {
            std::mem::take(&mut escapees).put_back(board)?;
            age += leap(board, limits.generations - age, limits.cells, progress)?;
            continue;
        }

        escapees.update(board, catalog)?;
        let stride = STRIDE.min(limits.generations - age);
        board.advance(stride, progress, None)?;
        age += stride;
    }
    escapees.put_back(board)?;
    Ok(None)
}

/// The cells on the board and off it, in no order.
fn all_cells(
    board: &Board,
    escapees: &EscapedGliders,
    progress: &Progress,
) -> Result<Vec<StrainCell>, BoardError> {
    let mut cells = Vec::with_capacity(population(board) as usize);
    for (key, tile) in board.layer().tiled(progress)?.tiles() {
        list_cells(key, tile, &mut cells);
    }
    cells.extend(escapees.cells(board));
    Ok(cells)
}

/// Whether a board has no cell of a strain, and never will.
pub fn has_died_out(board: &Board, strain: Strain) -> bool {
    board.population()[strain.index()] == 0 && board.rules().stays_one_strain(strain.other())
}

/// Steps so many generations on whichever engine is faster, or until the board has more than
/// `max_cells`. It says how far it went.
fn leap(
    board: &mut Board,
    generations: u64,
    max_cells: u64,
    progress: &Progress,
) -> Result<u64, BoardError> {
    let start = board.generation();
    let goal = start.checked_add(generations);
    let goal = goal.ok_or(BoardError::GenerationLimit)?;

    board.set_engine(Engine::Auto);
    while board.generation() < goal && population(board) <= max_cells {
        progress.check()?;
        board.approach(goal, progress)?;
    }
    board.free_memory();
    Ok(board.generation() - start)
}

/// Looks for signs that a board has settled.
#[derive(Default)]
struct SettleDetector {
    /// The latest populations, a stride apart.
    populations: Vec<[u64; 2]>,
    /// An earlier state of a board with edges, and its age. It is replaced as the age doubles.
    earlier: Option<(Board, u64)>,
    has_repeated: bool,
}

impl SettleDetector {
    fn note(&mut self, board: &Board, age: u64) {
        if self.populations.len() == 4 * MAX_LAG {
            self.populations.drain(..2 * MAX_LAG);
        }
        self.populations.push(board.population());

        if board.grid().edges() == Edges::Unbounded {
            return;
        }
        if let Some((earlier, its_age)) = &self.earlier {
            self.has_repeated =
                earlier.population() == board.population() && earlier.layer() == board.layer();
            if age / 2 < *its_age {
                return;
            }
        }
        self.earlier = Some((board.clone(), age));
    }

    /// After how many generations the population has lately been repeating.
    fn population_period(&self) -> Option<u64> {
        let count = self.populations.len();
        for lag in 1..=MAX_LAG {
            let length = lag.max(REPEATS_NEEDED);
            let start = count.checked_sub(length + lag)?;
            let earlier = &self.populations[start..count - lag];
            if earlier.iter().eq(&self.populations[count - length..]) {
                return Some(lag as u64 * STRIDE);
            }
        }
        None
    }
}
