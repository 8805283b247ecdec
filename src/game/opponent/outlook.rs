//! How well a board looks for a strain after each of many changes, if both strains then pass.

use std::ops::Range;

use crate::engine::{Batch, Board, BoardError, Grid, Point, Progress, Rules, Strain};
use crate::lab::games::{PopulationsEachGeneration, Starts, Threads, play_games};

/// A lead is the difference between the strains, in this many parts of all the live cells.
const WHOLE_LEAD: i64 = 1000;
/// Wiping the other strain out is worth more than any lead.
const WIPEOUT: i64 = 1 << 24;

/// Some cells, each with what it becomes.
pub type CellChanges = Vec<(Point, Option<Strain>)>;

/// The value of each change to `strain`, judged `horizon` generations ahead.
pub fn outlooks(
    board: &Board,
    changes: &[CellChanges],
    strain: Strain,
    horizon: u64,
) -> Result<Vec<i64>, BoardError> {
    let starts = ChangedBoards { board, changes };
    let condition = PopulationsEachGeneration {
        generations: horizon,
    };
    let futures = play_games(&starts, &condition, Threads::Caller, &Progress::default())?;
    Ok(futures.iter().map(|future| value(future, strain)).collect())
}

/// One board after each of some changes.
struct ChangedBoards<'a> {
    board: &'a Board,
    changes: &'a [CellChanges],
}

impl Starts for ChangedBoards<'_> {
    fn count(&self) -> usize {
        self.changes.len()
    }

    fn grid(&self) -> Grid {
        self.board.grid()
    }

    fn rules(&self) -> Rules {
        self.board.rules()
    }

    fn board(&self, game: usize) -> Result<Board, BoardError> {
        let mut changed = self.board.clone();
        for &(point, cell) in &self.changes[game] {
            changed.set(point, cell)?;
        }
        Ok(changed)
    }

    fn fill(&self, batch: &mut Batch, games: Range<usize>) -> Result<(), BoardError> {
        let lanes = Batch::first_lanes(games.len());
        for (point, strain) in self.board.cells() {
            batch.set_in(lanes, point, Some(strain));
        }
        for (lane, change) in self.changes[games].iter().enumerate() {
            for &(point, cell) in change {
                batch.set_in(1 << lane, point, cell);
            }
        }
        Ok(())
    }
}

/// A strain's mean lead over the next generations, or a wipeout, which counts more the sooner it is.
fn value(future: &[[u64; 2]], strain: Strain) -> i64 {
    let horizon = future.len() as i64;
    let mut total = 0;
    for (index, population) in future.iter().enumerate() {
        let own = population[strain.index()] as i64;
        let other = population[strain.other().index()] as i64;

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
    use crate::engine::{Edges, SeededRng, Soup};
    use crate::lab::games::tests::assert_batches_agree_with_tiles;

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

            let starts = ChangedBoards {
                board: &board,
                changes: &changes,
            };
            let condition = PopulationsEachGeneration { generations: 4 };
            let decided = assert_batches_agree_with_tiles(&starts, &condition);
            assert_eq!(decided, Batch::LANES);
        }
    }
}
