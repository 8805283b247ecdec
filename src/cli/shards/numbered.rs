//! Part I of N of a command's soups, as one line of JSON, and putting such parts together.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{MergeError, ShardError};
use crate::cli::input::read_text;
use crate::lab::Shard;

/// The parameters of a command that runs in shards. They are equal in all shards of one run.
pub trait ShardParameters: Serialize + DeserializeOwned + PartialEq {
    const COMMAND: &str;
    const VERSION: u32;

    /// What one shard found.
    type Results: Serialize + DeserializeOwned + PartialEq;

    /// Whether a shard could have found this.
    fn could_produce(&self, results: &Self::Results, shard: Shard) -> bool;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct NumberedShard<T: ShardParameters> {
    command: String,
    version: u32,
    /// Its number, counted from 1, and the number of shards.
    shard: (usize, usize),
    #[serde(rename = "terms")]
    parameters: T,
    results: T::Results,
}

impl<T: ShardParameters> NumberedShard<T> {
    pub fn new(parameters: T, shard: Shard, results: T::Results) -> Self {
        Self {
            command: T::COMMAND.to_owned(),
            version: T::VERSION,
            shard: (shard.number(), shard.count()),
            parameters,
            results,
        }
    }

    fn is_valid(&self) -> bool {
        let (number, count) = self.shard;
        let shard = Shard::new(number, count);
        shard.is_some_and(|shard| self.parameters.could_produce(&self.results, shard))
    }
}

/// What the shards of every command and version start with.
#[derive(Deserialize)]
struct ShardHeader {
    command: String,
    version: u32,
}

/// Turns the shards in a text, of any released format, into today's type. Each command has had only
/// one format so far.
fn migrate<T: ShardParameters>(text: &[u8]) -> Result<Vec<NumberedShard<T>>, ShardError> {
    // The headers come first, since another command's or version's parameters would not parse.
    for header in serde_json::Deserializer::from_slice(text).into_iter() {
        let header: ShardHeader = header.map_err(ShardError::NotAShard)?;
        if header.command != T::COMMAND {
            return Err(ShardError::OtherCommand(T::COMMAND));
        }
        if header.version != T::VERSION {
            return Err(ShardError::Damaged);
        }
    }

    let shards = serde_json::Deserializer::from_slice(text).into_iter();
    shards
        .collect::<Result<_, _>>()
        .map_err(ShardError::NotAShard)
}

/// The parameters, and each shard's results in order, from files that hold the shards in any order.
pub fn merged<T: ShardParameters>(paths: &[PathBuf]) -> Result<(T, Vec<T::Results>), MergeError> {
    let mut merger = NumberedShardMerger {
        run: None,
        results: BTreeMap::new(),
    };
    for path in paths {
        let text = read_text(path)?;
        if let Err(cause) = merger.add_shards(&text) {
            let file = path.clone();
            return Err(MergeError::BadShard { file, cause });
        }
    }
    merger.finish()
}

struct NumberedShardMerger<T: ShardParameters> {
    /// The parameters and the number of shards, which every further shard must have too.
    run: Option<(T, usize)>,
    /// By the shard's number, so that one that is given twice counts once.
    results: BTreeMap<usize, T::Results>,
}

impl<T: ShardParameters> NumberedShardMerger<T> {
    fn add_shards(&mut self, text: &[u8]) -> Result<(), ShardError> {
        for shard in migrate(text)? {
            self.add(shard)?;
        }
        Ok(())
    }

    fn add(&mut self, shard: NumberedShard<T>) -> Result<(), ShardError> {
        if !shard.is_valid() {
            return Err(ShardError::Damaged);
        }
        let (number, count) = shard.shard;
        let run = (shard.parameters, count);
        if self.run.as_ref().is_some_and(|earlier| *earlier != run) {
            return Err(ShardError::OtherRun(T::COMMAND));
        }
        if let Some(earlier) = self.results.get(&number)
            && *earlier != shard.results
        {
            return Err(ShardError::OtherResults { number, count });
        }

        self.run = Some(run);
        self.results.insert(number, shard.results);
        Ok(())
    }

    fn finish(self) -> Result<(T, Vec<T::Results>), MergeError> {
        let (parameters, count) = self.run.ok_or(MergeError::NoShards)?;
        if let Some(number) = (1..=count).find(|number| !self.results.contains_key(number)) {
            return Err(MergeError::MissingNumber { number, count });
        }
        Ok((parameters, self.results.into_values().collect()))
    }
}
