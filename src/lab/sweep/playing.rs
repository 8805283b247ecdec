//! Plays the soups of a sweep, which are numbered through all its combinations.

use rayon::prelude::*;

use super::{Combination, PlayedSoup, SoupEnd, Summary, Sweep, SweepRow};
use crate::engine::{Board, BoardError, Grid, Progress, Rules};
use crate::lab::games::{
    GROUP_SIZE, GameEnd, Starts, Threads, UnfinishedGames, UntilVerdict, play_games,
};
use crate::lab::verdict::Scoring;

impl Sweep {
    /// Adds the end of each soup to `ends`. After an error, it has those up to the first that was
    /// not finished.
    pub(super) fn play_soups(
        &self,
        numbers: &[u64],
        ends: &mut Vec<SoupEnd>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let combinations = self.combinations();
        let trials = self.trials;
        let first_seed = self.first_seed();
        let grid = self.grid()?;
        let condition = self.condition();
        let play = |group: &[u64]| {
            let soups = SweepSoups {
                sweep: self,
                grid,
                combination: combinations[(group[0] / trials) as usize],
                seeds: group
                    .iter()
                    .map(|number| first_seed + number % trials)
                    .collect(),
            };
            play_games(&soups, &condition, Threads::Pool, progress)
        };

        let groups: Vec<&[u64]> = numbers
            .chunk_by(|one, next| one / trials == next / trials)
            .flat_map(|of_one_combination| of_one_combination.chunks(GROUP_SIZE))
            .collect();
        let outcomes: Vec<_> = groups.into_par_iter().map(play).collect();
        for outcome in outcomes {
            add_ends(outcome, ends)?;
        }
        Ok(())
    }

    /// The rows that the ends of a checked sweep's first soups make. The last may be short.
    pub(crate) fn rows(&self, ends: &[SoupEnd]) -> impl Iterator<Item = SweepRow> {
        let first_seed = self.first_seed();
        let ends_by_row = ends.chunks(self.trials.max(1) as usize);

        ends_by_row
            .zip(self.combinations())
            .map(move |(ends, combination)| {
                let mut soups = Vec::new();
                for (seed, &end) in (first_seed..).zip(ends) {
                    soups.push(PlayedSoup::new(seed, end));
                }
                SweepRow { combination, soups }
            })
    }

    pub(crate) fn summaries(&self, ends: &[SoupEnd]) -> Vec<Summary> {
        self.rows(ends).map(|row| row.summary()).collect()
    }

    fn condition(&self) -> UntilVerdict {
        UntilVerdict {
            limit: self.generations,
            scoring: Scoring::Population,
            checks_meeting: false,
        }
    }
}

/// Adds the ends of the soups that were finished, and then gives the error that stopped the rest.
fn add_ends(
    outcome: Result<Vec<GameEnd>, UnfinishedGames<GameEnd>>,
    ends: &mut Vec<SoupEnd>,
) -> Result<(), BoardError> {
    let (finished, result) = match outcome {
        Ok(finished) => (finished, Ok(())),
        Err(UnfinishedGames { finished, error }) => (finished, Err(error)),
    };
    for end in finished {
        ends.push(SoupEnd {
            generation: end.generation,
            population: end.population,
            is_unfinished: end.is_unfinished,
        });
    }
    result
}

/// Some soups of one combination.
struct SweepSoups<'a> {
    sweep: &'a Sweep,
    grid: Grid,
    combination: Combination,
    seeds: Vec<u64>,
}

impl Starts for SweepSoups<'_> {
    fn count(&self) -> usize {
        self.seeds.len()
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn rules(&self) -> Rules {
        self.combination.rules
    }

    fn board(&self, game: usize) -> Result<Board, BoardError> {
        self.sweep.start(self.combination, self.seeds[game])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Edges;
    use crate::lab::games::tests::assert_batches_agree_with_tiles;

    #[test]
    fn a_batch_ends_each_soup_where_tiles_do() {
        for edges in [Edges::Wrap, Edges::Bounded] {
            let mut sweep = Sweep::new((11, 9), 0);
            sweep.edges = edges;
            sweep.generations = 40;
            sweep.densities = vec![0.4];
            sweep.kill = vec![false, true];

            for combination in sweep.combinations() {
                let soups = SweepSoups {
                    sweep: &sweep,
                    grid: sweep.grid().unwrap(),
                    combination,
                    seeds: (0..32).collect(),
                };

                let decided = assert_batches_agree_with_tiles(&soups, &sweep.condition());

                assert!(decided > 16);
            }
        }
    }
}
