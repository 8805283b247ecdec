//! Which strains are left once a shape has settled on the plane.

use std::fmt;

use serde::Serialize;

use super::catalog::{Catalog, Object, StrainMix};
use super::code::painted;
use super::cycle::{plane_with, population};
use super::separate::Ash;
use super::settle::{SettleLimits, has_died_out, settle_while_alive};
use super::settling_age::settling_age;
use crate::engine::{Board, BoardError, Engine, Layer, Progress, Strain};
use crate::lab::numerals::with_commas;

const MAX_GENERATIONS: u64 = 100_000;
/// A run may grow to twice its cells, or to the first of these if that is more. It never passes
/// the second.
const USUAL_CELLS: u64 = 50_000;
const MAX_CELLS: u64 = 1_000_000;
/// A run goes this far however many cells it has, so that a large shape gets an answer.
const MIN_GENERATIONS: u64 = 200;

/// The limit that ended a run before it had settled. It prints as a phrase, such as
/// "100,000 generations".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RunLimit {
    /// It had gone on for this many generations.
    Generations(u64),
    /// It had more live cells than this.
    Cells(u64),
}

impl RunLimit {
    pub(crate) const OF_SMALL_SHAPES: [Self; 2] =
        [Self::Generations(MAX_GENERATIONS), Self::Cells(USUAL_CELLS)];
}

impl fmt::Display for RunLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Generations(count) => write!(f, "{} generations", with_commas(count)),
            Self::Cells(count) => write!(f, "{} cells", with_commas(count)),
        }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunEnd {
    /// Whether each strain was alive.
    pub survivors: [bool; 2],
    /// When it died out, settled or was stopped.
    pub generation: u64,
    pub limit: Option<RunLimit>,
}

impl RunEnd {
    /// Runs a board from generation 0 until it dies out or settles, or else to a limit.
    pub fn when_settled(
        start: &Board,
        catalog: &mut Catalog,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let (mut end, ash) = run(start.clone(), &[], catalog, progress)?;
        if let Some(ash) = ash {
            end.generation = settling_age(start.clone(), &ash, end.generation, progress)?;
        }
        Ok(end)
    }
}

/// Whether each strain of a shape survives only with the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MutualismTest {
    pub is_mutualistic: bool,
    /// Whether the answer rests on a run that was ended by a limit.
    pub is_by_limit: bool,
}

impl MutualismTest {
    /// Runs each strain alone and then the whole shape, each until it settles. It stops at the first
    /// run that says no.
    pub fn when_settled(
        cells: &Layer,
        catalog: &mut Catalog,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let mut is_by_limit = false;
        for strain in Strain::BOTH {
            let alone = plane_with(&cells.only(strain), catalog.rules())?;
            let (end, _) = run(alone, &[strain], catalog, progress)?;
            is_by_limit |= end.limit.is_some();
            if end.survivors[strain.index()] {
                return Ok(Self {
                    is_mutualistic: false,
                    is_by_limit,
                });
            }
        }

        let together = plane_with(cells, catalog.rules())?;
        let (end, _) = run(together, &Strain::BOTH, catalog, progress)?;
        Ok(Self {
            is_mutualistic: end.survivors == [true; 2],
            is_by_limit: is_by_limit || end.limit.is_some(),
        })
    }
}

/// Whether an object has both strains, and each dies without the other.
pub fn is_mutualist(
    object: &Object,
    catalog: &mut Catalog,
    progress: &Progress,
) -> Result<bool, BoardError> {
    let StrainMix::Mixed { coloring } = &object.makeup else {
        return Ok(false);
    };
    if let Some(&answer) = object.is_mutualist.get() {
        return Ok(answer);
    }

    // The answer may depend on the phase, so it is asked of the one that the coloring draws.
    let cells = painted(&object.code, coloring).ok_or(BoardError::MemoryLimit)?;
    let test = MutualismTest::when_settled(&cells, catalog, progress)?;
    Ok(*object.is_mutualist.get_or_init(|| test.is_mutualistic))
}

/// Runs a board until it has settled, reaches a limit, or has lost one of `strains`. The end's
/// generation is that at which this was noticed.
fn run(
    mut board: Board,
    strains: &[Strain],
    catalog: &mut Catalog,
    progress: &Progress,
) -> Result<(RunEnd, Option<Ash>), BoardError> {
    let twice_the_cells = population(&board).saturating_mul(2);
    let limits = SettleLimits {
        generations: MAX_GENERATIONS,
        cells: twice_the_cells.clamp(USUAL_CELLS, MAX_CELLS),
    };
    if let Some(ash) = settle_while_alive(&mut board, strains, limits, catalog, progress)? {
        let end = RunEnd {
            survivors: Strain::BOTH.map(|strain| ash.has(strain)),
            generation: board.generation(),
            limit: None,
        };
        return Ok((end, Some(ash)));
    }

    let limit = if strains.iter().any(|&strain| has_died_out(&board, strain)) {
        None
    } else if population(&board) <= limits.cells {
        Some(RunLimit::Generations(limits.generations))
    } else {
        let missing = MIN_GENERATIONS.saturating_sub(board.generation());
        board.set_engine(Engine::Auto);
        board.advance(missing, progress, None)?;
        Some(RunLimit::Cells(limits.cells))
    };
    let end = RunEnd {
        survivors: board.population().map(|cells| cells > 0),
        generation: board.generation(),
        limit,
    };
    Ok((end, None))
}
