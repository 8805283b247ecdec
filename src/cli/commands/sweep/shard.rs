//! What a shard of a sweep holds: the parameters in full, and where each of its soups ended.

use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::cli::shards::error::MergeError;
use crate::cli::shards::numbered::{self, NumberedShard, ShardParameters};
use crate::engine::Edges;
use crate::lab::Shard;
use crate::lab::sweep::{SoupEnd, Sweep};

/// A sweep's parameters. Fractions are text, since a JSON reader may round a number's last digit.
#[derive(Serialize, Deserialize)]
struct StoredParameters {
    seed: u64,
    size: (u64, u64),
    edges: String,
    trials: u64,
    generations: u64,
    densities: Vec<String>,
    shares: Vec<String>,
    kill: Vec<bool>,
    reproduction: Vec<bool>,
    rules: Vec<String>,
}

/// A sweep that is written and read as its [`StoredParameters`].
#[derive(Clone, Serialize, Deserialize, PartialEq)]
#[serde(into = "StoredParameters", try_from = "StoredParameters")]
struct SweepParameters(Sweep);

impl From<SweepParameters> for StoredParameters {
    fn from(SweepParameters(sweep): SweepParameters) -> Self {
        Self {
            seed: sweep.seed,
            size: sweep.size,
            edges: sweep.edges.to_string(),
            trials: sweep.trials,
            generations: sweep.generations,
            densities: as_texts(&sweep.densities),
            shares: as_texts(&sweep.shares),
            kill: sweep.kill,
            reproduction: sweep.reproduction,
            rules: as_texts(&sweep.rules),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("its parameters are impossible")]
struct InvalidParameters;

impl TryFrom<StoredParameters> for SweepParameters {
    type Error = InvalidParameters;

    fn try_from(stored: StoredParameters) -> Result<Self, InvalidParameters> {
        let mut all_edges = [Edges::Wrap, Edges::Bounded, Edges::Unbounded].into_iter();
        let edges = all_edges.find(|edges| edges.to_string() == stored.edges);
        Ok(Self(Sweep {
            seed: stored.seed,
            size: stored.size,
            edges: edges.ok_or(InvalidParameters)?,
            trials: stored.trials,
            generations: stored.generations,
            densities: parsed(&stored.densities)?,
            shares: parsed(&stored.shares)?,
            kill: stored.kill,
            reproduction: stored.reproduction,
            rules: parsed(&stored.rules)?,
        }))
    }
}

fn as_texts(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

fn parsed<T: FromStr>(texts: &[String]) -> Result<Vec<T>, InvalidParameters> {
    let values: Result<_, _> = texts.iter().map(|text| text.parse()).collect();
    values.map_err(|_| InvalidParameters)
}

impl ShardParameters for SweepParameters {
    const COMMAND: &str = "sweep";
    const VERSION: u32 = 1;

    type Results = Vec<SoupEnd>;

    fn could_produce(&self, ends: &Vec<SoupEnd>, shard: Shard) -> bool {
        let Self(sweep) = self;
        let Ok(soups) = sweep.checked_soups() else {
            return false;
        };
        let own_soups = shard.select(0..soups).len();
        ends.len() == own_soups && ends.iter().all(|end| is_possible(sweep, end))
    }
}

fn is_possible(sweep: &Sweep, &(generation, [first, second]): &SoupEnd) -> bool {
    let (width, height) = sweep.size;
    let fits = sweep.edges == Edges::Unbounded || first.saturating_add(second) <= width * height;
    fits && generation <= sweep.generations
}

pub fn shard_of(sweep: Sweep, shard: Shard, ends: Vec<SoupEnd>) -> impl Serialize {
    NumberedShard::new(SweepParameters(sweep), shard, ends)
}

/// The sweep, and the ends of all its soups in order, from files that hold its shards.
pub fn merged(paths: &[PathBuf]) -> Result<(Sweep, Vec<SoupEnd>), MergeError> {
    let (SweepParameters(sweep), shards) = numbered::merged(paths)?;

    // Each shard played every `count`th soup.
    let soups = shards.iter().map(Vec::len).sum();
    let count = shards.len();
    let ends = (0..soups).map(|soup| shards[soup % count][soup / count]);
    Ok((sweep, ends.collect()))
}
