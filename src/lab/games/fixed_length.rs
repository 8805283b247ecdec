//! Games that last a given number of generations, whatever happens in them.

use super::StopCondition;
use crate::engine::{Batch, Board, BoardError, Progress};

/// Reports the population of each strain at the end.
pub struct LastPopulations {
    pub generations: u64,
}

impl StopCondition for LastPopulations {
    type Outcome = [u64; 2];

    fn play_board(&self, mut board: Board, progress: &Progress) -> Result<[u64; 2], BoardError> {
        board.advance(self.generations, progress, None)?;
        Ok(board.population())
    }

    fn play_batch(
        &self,
        batch: Batch,
        games: usize,
        progress: &Progress,
    ) -> Result<Vec<Option<[u64; 2]>>, BoardError> {
        let mut outcomes = Vec::with_capacity(games);
        for population in batch.last_populations(games, self.generations, progress)? {
            outcomes.push(Some(population.map(u64::from)));
        }
        Ok(outcomes)
    }
}

/// Reports the population of each strain in every generation after the start.
pub struct PopulationsEachGeneration {
    pub generations: u64,
}

impl StopCondition for PopulationsEachGeneration {
    type Outcome = Vec<[u64; 2]>;

    fn play_board(
        &self,
        mut board: Board,
        progress: &Progress,
    ) -> Result<Self::Outcome, BoardError> {
        let mut samples = Vec::new();
        board.advance(self.generations, progress, Some(&mut samples))?;
        Ok(samples.iter().map(|sample| sample.population()).collect())
    }

    fn play_batch(
        &self,
        mut batch: Batch,
        games: usize,
        progress: &Progress,
    ) -> Result<Vec<Option<Self::Outcome>>, BoardError> {
        let mut outcomes = vec![Vec::new(); games];
        for _ in 0..self.generations {
            batch.step(1, progress)?;
            for (series, population) in outcomes.iter_mut().zip(batch.populations()) {
                series.push(population.map(u64::from));
            }
        }
        Ok(outcomes.into_iter().map(Some).collect())
    }
}
