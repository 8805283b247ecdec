//! Puts the shards of a run together.

use std::collections::BTreeMap;

use super::definition::Experiment;
use super::run::Run;
use crate::lab::shard::Shard;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error("there are no shards in these files")]
    NoShards,
    #[error("a shard is missing: there is no shard {0}")]
    Missing(Shard),
    #[error("shard {0} was stopped before its end")]
    Unfinished(Shard),
    #[error("this shard is from another {0}: its seed, parameters or number of shards differ")]
    OtherRun(&'static str),
    #[error("this shard contradicts an earlier shard {0}")]
    Contradiction(Shard),
    #[error("these shards do not add up to a run")]
    Impossible,
}

/// Takes shards in any order.
pub struct Merger<E: Experiment> {
    /// By their numbers, so that one that is given twice counts once.
    shards: BTreeMap<usize, Run<E>>,
}

impl<E: Experiment> Merger<E> {
    pub fn new() -> Self {
        Self {
            shards: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, run: Run<E>) -> Result<(), MergeError> {
        let shard = run.shard();
        if let Some(other) = self.shards.values().next()
            && (other.shard().count() != shard.count() || other.parameters() != run.parameters())
        {
            return Err(MergeError::OtherRun(run.parameters().command()));
        }
        if !run.is_finished() {
            return Err(MergeError::Unfinished(shard));
        }
        if let Some(earlier) = self.shards.get(&shard.number())
            && earlier.results() != run.results()
        {
            return Err(MergeError::Contradiction(shard));
        }

        self.shards.insert(shard.number(), run);
        Ok(())
    }

    pub fn finish(self) -> Result<Run<E>, MergeError> {
        let first = self.shards.values().next().ok_or(MergeError::NoShards)?;
        for shard in Shard::all(first.shard().count()) {
            if !self.shards.contains_key(&shard.number()) {
                return Err(MergeError::Missing(shard));
            }
        }

        let parameters = first.parameters().clone();
        let shards = self.shards.into_values().map(Run::into_results).collect();
        let results = parameters.merge(shards);
        Run::with_results(parameters, Shard::WHOLE, results).ok_or(MergeError::Impossible)
    }
}
