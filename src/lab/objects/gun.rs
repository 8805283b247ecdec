//! Recognizes a gun: after each period its board is what it was, with more spaceships in front.

use super::catalog::Catalog;
use super::cycle::{StrainCell, alone, population};
use super::separate::{Separator, has_room};
use super::settle::MAX_PERIOD;
use crate::engine::{Board, BoardError, Point, Progress};
use crate::lab::unwrap_torus::joined_across_seam;

/// The first state is compared with so many later ones, and each further state with twice as many.
const FIRST_WINDOW: u64 = 64;
/// The longest period of a gun's spaceships.
const SHIP_PERIOD: u64 = 32;
/// The ships are followed until they are this far from the gun, or for at most so many generations.
const CLEARANCE: i64 = 8;
const MAX_FLIGHT: u64 = 8192;

/// The period of the gun that a board's cells are or soon become, given the room of the plane.
pub fn gun_period(
    start: &Board,
    max_cells: u64,
    progress: &Progress,
) -> Result<Option<u64>, BoardError> {
    let (cells, corner) = joined_across_seam(start)?;
    if !has_room(
        start.grid(),
        cells.bounds().unwrap_or_default().moved(corner),
    ) {
        return Ok(None);
    }

    let cells: Vec<StrainCell> = cells.cells().collect();
    let mut board = alone(&cells, start.rules())?;
    let mut window = FIRST_WINDOW;
    while window <= MAX_PERIOD {
        let earlier = board.clone();
        let earlier_cells: Vec<StrainCell> = earlier.cells().collect();
        for period in 1..=window {
            progress.check()?;
            board.step(1)?;
            if earlier_cells.is_empty() || population(&board) > max_cells {
                return Ok(None);
            }
            if !earlier_cells
                .iter()
                .all(|&(at, it)| board.get(at) == Some(it))
            {
                continue;
            }
            if population(&board) == population(&earlier) {
                return Ok(None);
            }
            if keeps_firing(&earlier, &board, period, progress)? {
                return Ok(Some(period));
            }
        }
        window *= 2;
    }
    Ok(None)
}

/// Whether the cells that `later` has gained are spaceships, which fly clear of the gun while
/// it fills the stream behind them.
fn keeps_firing(
    earlier: &Board,
    later: &Board,
    period: u64,
    progress: &Progress,
) -> Result<bool, BoardError> {
    let gained: Vec<StrainCell> = later
        .cells()
        .filter(|&(at, _)| earlier.get(at).is_none())
        .collect();
    let mut separator = Separator {
        catalog: &mut Catalog::new(later.rules()),
        grid: later.grid(),
        max_period: SHIP_PERIOD,
        has_repeated: false,
    };
    let Some(ash) = separator.separate(&gained, progress)? else {
        return Ok(false);
    };
    if !ash.placed.iter().all(|ship| ship.entry.cycle.is_moving()) {
        return Ok(false);
    }

    let surroundings = earlier.bounds().unwrap_or_default().grown(CLEARANCE);
    let mut ships = alone(&gained, later.rules())?;
    let mut board = later.clone();
    while ships.generation() < MAX_FLIGHT {
        let mut expected = board.layer().clone();
        ships.advance(period, progress, None)?;
        board.advance(period, progress, None)?;
        expected.overlay(ships.layer(), Point::default())?;
        if *board.layer() != expected {
            return Ok(false);
        }
        if ships.cells().all(|(at, _)| !surroundings.contains(at)) {
            return Ok(true);
        }
    }
    Ok(false)
}
