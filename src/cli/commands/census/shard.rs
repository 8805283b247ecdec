//! What a shard of a census holds: the parameters in full, and the counts of its soups.

use serde::{Deserialize, Serialize};

use crate::cli::shards::numbered::ShardParameters;
use crate::engine::Rules;
use crate::lab::Shard;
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

    fn could_produce(&self, counts: &StoredCensus, shard: Shard) -> bool {
        let soups = self.soups();
        soups.count <= MAX_SOUPS
            && counts.boards == shard.share_of(soups.count)
            && counts.is_possible()
    }
}
