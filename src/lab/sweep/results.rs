//! How the soups of a sweep ended.

use serde::{Deserialize, Serialize};

use super::Combination;
use crate::engine::Strain;
use crate::lab::tally::Rate;
use crate::lab::verdict::leader;

/// Where a soup ended. It is stored as a list, since there may be millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, [u64; 2], bool)", into = "(u64, [u64; 2], bool)")]
pub struct SoupEnd {
    pub generation: u64,
    pub population: [u64; 2],
    pub is_unfinished: bool,
}

impl From<(u64, [u64; 2], bool)> for SoupEnd {
    fn from((generation, population, is_unfinished): (u64, [u64; 2], bool)) -> Self {
        Self {
            generation,
            population,
            is_unfinished,
        }
    }
}

impl From<SoupEnd> for (u64, [u64; 2], bool) {
    fn from(end: SoupEnd) -> Self {
        (end.generation, end.population, end.is_unfinished)
    }
}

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
    /// Whether the limit of generations cut it short.
    pub is_unfinished: bool,
}

impl PlayedSoup {
    pub(crate) fn new(seed: u64, end: SoupEnd) -> Self {
        Self {
            seed,
            generation: end.generation,
            population: end.population,
            is_unfinished: end.is_unfinished,
        }
    }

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

    /// The soups that the limit of generations cut short. They count among the wins and draws, by
    /// the populations at that point.
    pub fn unfinished(&self) -> u64 {
        self.count(|soup| soup.is_unfinished)
    }

    pub(crate) fn summary(&self) -> Summary {
        let trials = self.soups.len() as u64;
        let wins = self.wins();
        let coexist = self.coexist();
        Summary {
            combination: self.combination,
            unfinished: self.unfinished(),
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub combination: Combination,
    pub unfinished: u64,
    pub trials: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub coexist: u64,
    pub win_rates: [Rate; 2],
    pub coexist_rate: Rate,
    pub median_generation: f64,
}

impl Summary {
    /// The share of the soups that the first strain won, with a draw as half.
    pub fn first_score(&self) -> f64 {
        (self.wins[0] as f64 + self.draws as f64 / 2.0) / self.trials.max(1) as f64
    }
}
