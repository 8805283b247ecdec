//! A run as one line of JSON, from which it goes on to the same result.
//!
//! It holds no random state, since every choice is drawn from the run's seed and a birth's number.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::parameters::LAST_MAX_AREA;
use super::population::Member;
use super::{Breeder, Breeding, EliteReport, Variation, variation};
use crate::engine::Rules;
use crate::lab::arena::{POINTS_A_PAIR, Seed};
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
            seed: self.seed,
            population: self.population,
            generations: self.generations,
            variation: self.variation,
            rules: self.rules,
            against,
        })
    }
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
            births: self.births,
            reports: self.reports.clone(),
            members: self.members.clone(),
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
        let mut breeder = Self::new(parameters).map_err(|_| CheckpointError::Damaged)?;
        breeder.births = run.births;
        breeder.reports = run.reports;
        breeder.members = run.members;

        if !breeder.has_possible_counts() || !breeder.has_possible_members() {
            return Err(CheckpointError::Damaged);
        }
        Ok(breeder)
    }

    fn has_possible_counts(&self) -> bool {
        let population = self.plan.parameters.population;
        let finished = self.reports.len() as u64;
        self.births <= self.plan.all_births()
            && (finished * population..=self.plan.births_by(finished)).contains(&self.births)
            && self.members.len() as u64 == self.births.min(population)
    }

    fn has_possible_members(&self) -> bool {
        let game_pairs = match self.plan.fixed_opponents().len() {
            0 => self.members.len(),
            fixed => fixed,
        };
        self.members.iter().all(|member| {
            member.birth < self.births
                && variation::is_possible(&member.seed, LAST_MAX_AREA as usize)
                && member.points.len() == game_pairs
                && member.points.iter().all(|&points| points <= POINTS_A_PAIR)
        })
    }
}
