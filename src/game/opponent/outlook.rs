//! How well a board looks for a side after each of many changes, if both sides then pass.

use crate::engine::{Batch, Board, BoardError, Lanes, Point, Progress, Strain};

/// A lead is the difference between the sides, in this many parts of all the live cells.
const WHOLE_LEAD: i64 = 1000;
/// Wiping the other side out is worth more than any lead.
const WIPEOUT: i64 = 1 << 24;

/// Some cells, each with what it becomes.
pub type CellChanges = Vec<(Point, Option<Strain>)>;

/// The populations of the generations that follow a change.
type PopulationSeries = Vec<[u64; 2]>;

/// The value of each change to `side`, judged `horizon` generations ahead.
pub fn outlooks(
    board: &Board,
    changes: &[CellChanges],
    side: Strain,
    horizon: u64,
) -> Result<Vec<i64>, BoardError> {
    let futures = if Batch::is_quicker(board.grid(), changes.len() as u64) {
        futures_in_batches(board, changes, horizon)?
    } else {
        futures_on_tiles(board, changes, horizon)?
    };
    Ok(futures.iter().map(|future| value(future, side)).collect())
}

fn futures_on_tiles(
    board: &Board,
    changes: &[CellChanges],
    horizon: u64,
) -> Result<Vec<PopulationSeries>, BoardError> {
    let mut futures = Vec::new();
    for change in changes {
        let mut changed = board.clone();
        for &(point, cell) in change {
            changed.set(point, cell)?;
        }

        let mut samples = Vec::new();
        changed.advance(horizon, &Progress::default(), Some(&mut samples))?;
        futures.push(samples.iter().map(|sample| sample.population()).collect());
    }
    Ok(futures)
}

fn futures_in_batches(
    board: &Board,
    changes: &[CellChanges],
    horizon: u64,
) -> Result<Vec<PopulationSeries>, BoardError> {
    let mut unchanged = Batch::new(board.grid(), board.rules())?;
    for (point, strain) in board.cells() {
        unchanged.set_in(Lanes::MAX, point, Some(strain));
    }

    let mut futures = vec![PopulationSeries::new(); changes.len()];
    let groups = changes.chunks(Batch::LANES);
    for (changes, futures) in groups.zip(futures.chunks_mut(Batch::LANES)) {
        let mut batch = unchanged.clone();
        for (lane, change) in changes.iter().enumerate() {
            for &(point, cell) in change {
                batch.set_in(1 << lane, point, cell);
            }
        }

        for _ in 0..horizon {
            batch.step(1, &Progress::default())?;
            for (future, population) in futures.iter_mut().zip(batch.populations()) {
                future.push(population.map(u64::from));
            }
        }
    }
    Ok(futures)
}

/// A side's mean lead over the next generations, or a wipeout, which counts more the sooner it is.
fn value(future: &[[u64; 2]], side: Strain) -> i64 {
    let horizon = future.len() as i64;
    let mut total = 0;
    for (index, population) in future.iter().enumerate() {
        let own = population[side.index()] as i64;
        let other = population[side.other().index()] as i64;

        if own == 0 || other == 0 {
            let earliness = horizon - index as i64;
            return (own - other).signum() * WIPEOUT * earliness;
        }
        // A share of the living, so that being ahead makes trading cells worthwhile.
        total += (own - other) * WHOLE_LEAD / (own + other);
    }
    total / horizon
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Edges, Grid, SeededRng, Soup};

    #[test]
    fn batches_foresee_what_tiles_do() {
        for edges in [Edges::Wrap, Edges::Bounded] {
            let mut board = Board::new(Grid::new(edges, 9, 7).unwrap());
            let area = board.grid().extent();
            board.fill(area, Soup::new(0.4, 5)).unwrap();

            let mut rng = SeededRng::new(1, 0);
            let mut changes = vec![CellChanges::new()];
            for _ in 0..Batch::LANES + 5 {
                let birth = (rng.point_in(area), Some(Strain::Second));
                let death = (rng.point_in(area), None);
                changes.push(vec![birth, death]);
            }

            let in_batches = futures_in_batches(&board, &changes, 4).unwrap();
            assert_eq!(in_batches, futures_on_tiles(&board, &changes, 4).unwrap());
        }
    }
}
