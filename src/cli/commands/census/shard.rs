//! What a shard of a census holds: the parameters in full, and the counts of its soups.

use serde::{Deserialize, Serialize};

use crate::cli::shards::numbered::ShardParameters;
use crate::engine::{RuleError, Rules};
use crate::lab::census::{MAX_SOUPS, Soups, StoredCensus};

#[derive(Serialize, Deserialize, PartialEq)]
pub struct CensusParameters {
    soups: u64,
    seed: u64,
    generations: u64,
    rule: String,
    reproduction: bool,
    kill: bool,
}

impl CensusParameters {
    pub fn of(soups: &Soups) -> Self {
        Self {
            soups: soups.count,
            seed: soups.seed,
            generations: soups.generations,
            rule: soups.rules.life.to_string(),
            reproduction: soups.rules.reproduction,
            kill: soups.rules.kill,
        }
    }

    pub fn soups(&self) -> Result<Soups, RuleError> {
        let rules = Rules {
            life: self.rule.parse()?,
            reproduction: self.reproduction,
            kill: self.kill,
        };
        Ok(Soups {
            count: self.soups,
            seed: self.seed,
            rules,
            generations: self.generations,
        })
    }
}

impl ShardParameters for CensusParameters {
    const COMMAND: &str = "census";
    const VERSION: u32 = 1;

    type Results = StoredCensus;

    fn could_produce(&self, counts: &StoredCensus, shard: (usize, usize)) -> bool {
        let Ok(soups) = self.soups() else {
            return false;
        };
        soups.count <= MAX_SOUPS
            && counts.boards == soups.share_of(part(shard))
            && counts.is_possible()
    }
}

/// A shard's index and the count of shards, from its number, which is counted from 1.
pub fn part((number, count): (usize, usize)) -> (u64, u64) {
    (number as u64 - 1, count as u64)
}
