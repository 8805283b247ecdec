//! Plays the soups of a sweep, in rounds that the threads share.

use rayon::prelude::*;

use super::{Combination, PlayedSoup, SoupEnd, Sweep, SweepRow};
use crate::engine::{Board, BoardError, Grid, Progress, Rules};
use crate::lab::games::{
    GROUP_SIZE, GameEnd, Starts, Threads, UnfinishedGames, UntilVerdict, play_games,
};
use crate::lab::shard::Shard;
use crate::lab::verdict::Scoring;

/// The soups that the threads share at a time. An early end keeps every whole round.
const ROUND: usize = 256 * GROUP_SIZE;

impl Sweep {
    /// Plays every soup, on all cores, and gives a row for each combination.
    ///
    /// # Errors
    /// The parameters or a soup's growth are past a limit, or the sweep was cancelled.
    pub fn play(&self, progress: &Progress) -> Result<Vec<SweepRow>, BoardError> {
        let mut ends = Vec::new();
        self.play_shard(Shard::WHOLE, &mut ends, progress)?;
        Ok(self.rows(&ends))
    }

    /// Plays a shard's soups, which are numbered through all combinations. After an error, `ends`
    /// has those up to the first that was not finished.
    pub(crate) fn play_shard(
        &self,
        shard: Shard,
        ends: &mut Vec<SoupEnd>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let mut numbers = shard.select(0..self.checked_soups()?);
        progress.begin(numbers.len() as u64);

        let combinations = self.combinations();
        let trials = self.trials as usize;
        let first_seed = self.first_seed();
        let seed_of = |number: &usize| first_seed + (number % trials) as u64;
        let grid = self.grid()?;
        let condition = self.condition();
        let play = |group: &[usize]| {
            let soups = SweepSoups {
                sweep: self,
                grid,
                combination: combinations[group[0] / trials],
                seeds: group.iter().map(seed_of).collect(),
            };
            play_games(&soups, &condition, Threads::Pool, progress)
        };

        while numbers.len() > 0 {
            let round: Vec<usize> = numbers.by_ref().take(ROUND).collect();
            let groups: Vec<&[usize]> = round
                .chunk_by(|one, next| one / trials == next / trials)
                .flat_map(|of_one_combination| of_one_combination.chunks(GROUP_SIZE))
                .collect();
            let outcomes: Vec<_> = groups.into_par_iter().map(play).collect();
            for outcome in outcomes {
                add_ends(outcome, ends)?;
            }
        }
        Ok(())
    }

    /// The rows that the ends of a checked sweep's first soups make. The last may be short.
    pub(crate) fn rows(&self, ends: &[SoupEnd]) -> Vec<SweepRow> {
        let first_seed = self.first_seed();
        let ends_by_row = ends.chunks(self.trials.max(1) as usize);

        let mut rows = Vec::new();
        for (ends, combination) in ends_by_row.zip(self.combinations()) {
            let mut soups = Vec::new();
            for (seed, &(generation, population)) in (first_seed..).zip(ends) {
                soups.push(PlayedSoup {
                    seed,
                    generation,
                    population,
                });
            }
            rows.push(SweepRow { combination, soups });
        }
        rows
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
        ends.push((end.generation, end.population));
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
