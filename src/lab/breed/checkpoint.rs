//! Checkpoints of version 1, which are one line of JSON. They know only the goal of victory, and
//! hold no champions.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::Breeder;
use super::choices::Variation;
use super::parameters::{Breeding, CheckedBreeding};
use super::population::Member;
use super::report::EliteReport;
use super::state::BreedingState;
use crate::engine::Rules;
use crate::lab::arena::Seed;
use crate::pattern::plain;

const FORMAT: &str = "duolife-breeding";
const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    #[error("this is not a whole checkpoint of a breeding run: {}", plain(&.0.to_string()))]
    Unreadable(#[from] serde_json::Error),
    #[error("this is not a checkpoint of a breeding run")]
    OtherFormat,
    #[error("this checkpoint is of version {0}, which needs a newer Duolife")]
    OtherVersion(u32),
    #[error("this checkpoint is damaged")]
    Damaged,
}

/// What every version starts with.
#[derive(Deserialize)]
struct CheckpointHeader {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    format: String,
    version: u32,
    /// The CRC-32 of `run`, as compact JSON.
    checksum: u32,
    run: StoredBreeder,
}

#[derive(Serialize, Deserialize)]
struct StoredBreeder {
    seed: u64,
    population: u64,
    generations: u64,
    variation: Variation,
    #[serde(flatten)]
    rules: Rules,
    against: Vec<Seed>,
    births: u64,
    reports: Vec<EliteReport>,
    members: Vec<Member>,
}

impl StoredBreeder {
    fn checksum(&self) -> serde_json::Result<u32> {
        let mut crc = flate2::Crc::new();
        crc.update(&serde_json::to_vec(self)?);
        Ok(crc.sum())
    }

    fn parameters(&self) -> Option<Breeding> {
        let mut against = Vec::new();
        for opponent in &self.against {
            against.push(opponent.to_pattern().ok()?);
        }
        Some(Breeding {
            population: self.population,
            generations: self.generations,
            variation: self.variation,
            rules: self.rules,
            against,
            ..Breeding::new(self.seed)
        })
    }
}

/// The parameters and the state in a checkpoint of version 1, which are checked to fit each other.
pub fn migrate(bytes: &[u8]) -> Result<(Breeding, BreedingState), CheckpointError> {
    let heading: CheckpointHeader = serde_json::from_slice(bytes)?;
    if heading.format != FORMAT {
        return Err(CheckpointError::OtherFormat);
    }
    if heading.version != VERSION {
        return Err(CheckpointError::OtherVersion(heading.version));
    }

    let Checkpoint { checksum, run, .. } = serde_json::from_slice(bytes)?;
    if checksum != run.checksum()? {
        return Err(CheckpointError::Damaged);
    }

    let parameters = run.parameters().ok_or(CheckpointError::Damaged)?;
    let plan = CheckedBreeding::new(parameters).map_err(|_| CheckpointError::Damaged)?;
    let state = BreedingState {
        births: run.births,
        members: run.members,
        champions: vec![None; run.reports.len()],
        reports: run.reports,
    };
    if !state.is_possible(&plan) {
        return Err(CheckpointError::Damaged);
    }
    Ok((plan.parameters, state))
}

impl Breeder {
    pub(crate) fn write_checkpoint(&self, output: &mut dyn Write) -> io::Result<()> {
        let parameters = self.parameters();
        let run = StoredBreeder {
            seed: parameters.seed,
            population: parameters.population,
            generations: parameters.generations,
            variation: parameters.variation,
            rules: parameters.rules,
            against: self.plan.opponents.clone(),
            births: self.state.births,
            reports: self.state.reports.clone(),
            members: self.state.members.clone(),
        };
        let checkpoint = Checkpoint {
            format: FORMAT.to_owned(),
            version: VERSION,
            checksum: run.checksum()?,
            run,
        };

        let mut line = serde_json::to_vec(&checkpoint)?;
        line.push(b'\n');
        output.write_all(&line)
    }

    pub(crate) fn from_checkpoint(bytes: &[u8]) -> Result<Self, CheckpointError> {
        let (parameters, state) = migrate(bytes)?;
        Self::resume(parameters, state).map_err(|_| CheckpointError::Damaged)
    }
}
