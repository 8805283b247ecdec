//! How the soups of a sweep ended.

use super::Combination;
use crate::engine::Strain;
use crate::lab::tally::Rate;
use crate::lab::verdict::leader;

/// One soup of a [`Sweep`](crate::Sweep), at its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedSoup {
    /// The seed of its cells.
    pub seed: u64,
    /// When it ended.
    pub generation: u64,
    /// The live cells of each strain then.
    pub population: [u64; 2],
}

impl PlayedSoup {
    /// The strain with more cells, or none for a draw.
    pub fn winner(&self) -> Option<Strain> {
        leader(self.population)
    }
}

/// The soups of one combination of a [`Sweep`](crate::Sweep).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepRow {
    /// What they were played under.
    pub combination: Combination,
    /// In the order of their seeds.
    pub soups: Vec<PlayedSoup>,
}

impl SweepRow {
    /// The soups that each strain won.
    pub fn wins(&self) -> [u64; 2] {
        Strain::BOTH.map(|strain| self.count(|soup| soup.winner() == Some(strain)))
    }

    /// The soups that neither strain won.
    pub fn draws(&self) -> u64 {
        self.count(|soup| soup.winner().is_none())
    }

    /// The soups that ended with both strains alive.
    pub fn coexist(&self) -> u64 {
        self.count(|soup| !soup.population.contains(&0))
    }

    pub(crate) fn summary(&self) -> Summary {
        let trials = self.soups.len() as u64;
        let wins = self.wins();
        let coexist = self.coexist();
        Summary {
            trials,
            wins,
            draws: self.draws(),
            coexist,
            win_rates: wins.map(|wins| Rate::of_independent(wins, trials)),
            coexist_rate: Rate::of_independent(coexist, trials),
            median_generation: self.median_generation(),
        }
    }

    fn count(&self, is_counted: impl Fn(&PlayedSoup) -> bool) -> u64 {
        self.soups.iter().filter(|soup| is_counted(soup)).count() as u64
    }

    fn median_generation(&self) -> f64 {
        let mut generations: Vec<u64> = self.soups.iter().map(|soup| soup.generation).collect();
        if generations.is_empty() {
            return 0.0;
        }
        generations.sort_unstable();

        let lower = generations[(generations.len() - 1) / 2];
        let upper = generations[generations.len() / 2];
        f64::midpoint(lower as f64, upper as f64)
    }
}

/// What the soups of a row add up to.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Summary {
    pub trials: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub coexist: u64,
    pub win_rates: [Rate; 2],
    pub coexist_rate: Rate,
    pub median_generation: f64,
}
