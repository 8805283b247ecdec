//! Turns the checkpoints and shards of earlier releases into runs.

use serde::Deserialize;

use super::error::RunFileError;
use super::pairing_shards::PairingShards;
use crate::engine::{Edges, Rule, Rules};
use crate::lab::analysis_experiment::AnalysisExperiment;
use crate::lab::breed::{self, BreedingExperiment};
use crate::lab::census::{CensusOf, Soups, StoredCensus};
use crate::lab::experiment::{Experiment, Run};
use crate::lab::mutualist_search::MutualistSearch;
use crate::lab::shard::Shard;
use crate::lab::sweep::{SoupEnd, Sweep};
use crate::lab::tournament::Tournament;

/// An experiment that can be read from a file.
pub trait Migrate: Experiment {
    /// Reads a JSON object that is not of today's format, and whose `format` field is as given.
    fn migrate(_text: &str, _format: Option<&str>) -> Result<Run<Self>, RunFileError> {
        Err(RunFileError::OtherFormat)
    }
}

impl Migrate for AnalysisExperiment {}

impl Migrate for MutualistSearch {}

impl Migrate for BreedingExperiment {
    fn migrate(text: &str, format: Option<&str>) -> Result<Run<Self>, RunFileError> {
        if format != Some("duolife-breeding") {
            return Err(RunFileError::OtherFormat);
        }
        let (breeding, state) = breed::migrate(text).ok_or(RunFileError::WrongChecksum)?;
        let experiment = Self::new(breeding).map_err(|_| RunFileError::Impossible)?;
        Run::with_results(experiment, Shard::WHOLE, state).ok_or(RunFileError::Impossible)
    }
}

impl Migrate for Tournament {
    fn migrate(text: &str, _: Option<&str>) -> Result<Run<Self>, RunFileError> {
        if PairingShards::begin(text.as_bytes()) {
            return Err(RunFileError::PairingShard);
        }
        Err(RunFileError::OtherFormat)
    }
}

/// Version 1 of a census's or a sweep's shard.
#[derive(Deserialize)]
struct NumberedShard<Parameters, Results> {
    shard: (usize, usize),
    #[serde(rename = "terms")]
    parameters: Parameters,
    results: Results,
}

/// Such a shard was only ever written whole.
fn finished_run<E: Experiment>(
    parameters: E,
    (number, count): (usize, usize),
    results: E::Results,
) -> Result<Run<E>, RunFileError> {
    let shard = Shard::new(number, count).ok_or(RunFileError::Impossible)?;
    let run = Run::with_results(parameters, shard, results);
    run.filter(Run::is_finished).ok_or(RunFileError::Impossible)
}

#[derive(Deserialize)]
struct CensusParameters1 {
    soups: u64,
    seed: u64,
    generations: u64,
    #[serde(flatten)]
    rules: Rules,
}

impl Migrate for CensusOf {
    fn migrate(text: &str, _: Option<&str>) -> Result<Run<Self>, RunFileError> {
        let stored: NumberedShard<CensusParameters1, StoredCensus> = serde_json::from_str(text)?;
        let old = stored.parameters;
        let soups = Soups {
            rules: old.rules,
            generations: old.generations,
            ..Soups::new(old.soups, old.seed)
        };
        finished_run(Self::Soups(soups), stored.shard, stored.results)
    }
}

#[derive(Deserialize)]
struct SweepParameters1 {
    seed: u64,
    size: (u64, u64),
    edges: Edges,
    trials: u64,
    generations: u64,
    densities: Vec<String>,
    shares: Vec<String>,
    kill: Vec<bool>,
    reproduction: Vec<bool>,
    rules: Vec<Rule>,
}

/// A generation, and each strain's population.
type SoupEnd1 = (u64, [u64; 2]);

impl Migrate for Sweep {
    fn migrate(text: &str, _: Option<&str>) -> Result<Run<Self>, RunFileError> {
        let stored: NumberedShard<SweepParameters1, Vec<SoupEnd1>> = serde_json::from_str(text)?;
        let old = stored.parameters;
        let sweep = Self {
            edges: old.edges,
            trials: old.trials,
            generations: old.generations,
            densities: fractions(&old.densities)?,
            shares: fractions(&old.shares)?,
            kill: old.kill,
            reproduction: old.reproduction,
            rules: old.rules,
            ..Self::new(old.size, old.seed)
        };

        let mut ends = Vec::new();
        for (generation, population) in stored.results {
            ends.push(SoupEnd {
                generation,
                population,
                // A soup that first repeated at the very limit cannot be told from these.
                is_unfinished: generation == sweep.generations && !population.contains(&0),
            });
        }
        finished_run(sweep, stored.shard, ends)
    }
}

fn fractions(texts: &[String]) -> Result<Vec<f64>, RunFileError> {
    let numbers: Result<_, _> = texts.iter().map(|text| text.parse()).collect();
    numbers.map_err(|_| RunFileError::Impossible)
}
