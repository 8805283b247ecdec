//! The playing of groups, and a check for each caller's own starts.

use std::fmt::Debug;

use super::*;
use crate::engine::{Edges, Strain};

/// Checks that batches are chosen for these games, and give the outcomes that tiles do. Gives the
/// number of games that a batch decided.
#[track_caller]
pub fn assert_batches_agree_with_tiles<C>(starts: &impl Starts, condition: &C) -> usize
where
    C: StopCondition<Outcome: Debug + PartialEq>,
{
    let progress = Progress::default();
    let first_group = 0..starts.count().min(GROUP_SIZE);
    assert!(suits_batch(starts, first_group.len()));

    let outcomes = play_games(starts, condition, Threads::Caller, &progress).unwrap();
    assert_eq!(outcomes.len(), starts.count());
    for (game, outcome) in outcomes.into_iter().enumerate() {
        let on_tiles = play_on_tiles(starts, game, condition, &progress);
        assert_eq!(Ok(outcome), on_tiles, "game {game}");
    }

    let decided = play_in_batch(starts, first_group, condition, &progress).unwrap();
    decided.iter().flatten().count()
}

/// Game `n` is a row of `n` cells. It has no board if `n` is `broken` or more.
struct Rows {
    grid: Grid,
    count: usize,
    broken: usize,
}

impl Starts for Rows {
    fn count(&self) -> usize {
        self.count
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn rules(&self) -> Rules {
        Rules::default()
    }

    fn board(&self, game: usize) -> Result<Board, BoardError> {
        if game >= self.broken {
            return Err(BoardError::CoordinateLimit);
        }
        let mut board = Board::new(self.grid);
        for x in 0..game as i64 {
            board.set((x, 0), Some(Strain::First))?;
        }
        Ok(board)
    }
}

const AT_THE_START: LastPopulations = LastPopulations { generations: 0 };

fn row_populations(count: u64) -> Vec<[u64; 2]> {
    (0..count).map(|length| [length, 0]).collect()
}

#[test]
fn outcomes_come_in_the_order_of_the_starts() {
    for grid in [Grid::new(Edges::Wrap, 140, 3).unwrap(), Grid::UNBOUNDED] {
        let rows = Rows {
            grid,
            count: 130,
            broken: usize::MAX,
        };

        let outcomes = play_games(&rows, &AT_THE_START, Threads::Pool, &Progress::default());

        assert_eq!(outcomes.unwrap(), row_populations(130));
    }
}

#[test]
fn an_error_on_tiles_keeps_the_outcomes_before_it() {
    for threads in [Threads::Caller, Threads::Pool] {
        let rows = Rows {
            grid: Grid::UNBOUNDED,
            count: 130,
            broken: 70,
        };

        let outcomes = play_games(&rows, &AT_THE_START, threads, &Progress::default());

        let unfinished = outcomes.unwrap_err();
        assert_eq!(unfinished.error, BoardError::CoordinateLimit);
        assert_eq!(unfinished.finished, row_populations(70));
    }
}
