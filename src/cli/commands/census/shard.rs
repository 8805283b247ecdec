//! What a shard of a census holds: the parameters in full, and the counts of its soups.

use serde::{Deserialize, Serialize};

use crate::cli::shards::numbered::ShardParameters;
use crate::engine::Rules;
use crate::lab::census::{MAX_SOUPS, Soups, StoredCensus};

#[derive(Serialize, Deserialize, PartialEq)]
pub struct CensusParameters {
    soups: u64,
    seed: u64,
    generations: u64,
    #[serde(flatten)]
    rules: Rules,
}

impl CensusParameters {
    pub fn of(soups: &Soups) -> Self {
        Self {
            soups: soups.count,
            seed: soups.seed,
            generations: soups.generations,
            rules: soups.rules,
        }
    }

    pub fn soups(&self) -> Soups {
        Soups {
            count: self.soups,
            seed: self.seed,
            rules: self.rules,
            generations: self.generations,
        }
    }
}

impl ShardParameters for CensusParameters {
    const COMMAND: &str = "census";
    const VERSION: u32 = 1;

    type Results = StoredCensus;

    fn could_produce(&self, counts: &StoredCensus, shard: (usize, usize)) -> bool {
        let soups = self.soups();
        soups.count <= MAX_SOUPS
            && counts.boards == soups.share_of(part(shard))
            && counts.is_possible()
    }
}

/// A shard's index and the count of shards, from its number, which is counted from 1.
pub fn part((number, count): (usize, usize)) -> (u64, u64) {
    (number as u64 - 1, count as u64)
}
