//! Checkpoints of version 1, which are one line of JSON. They know only the goal of victory, and
//! hold no champions.

use serde::{Deserialize, Serialize};

use super::choices::Variation;
use super::parameters::Breeding;
use super::population::Member;
use super::report::EliteReport;
use super::state::BreedingState;
use crate::engine::{Rule, Rules};
use crate::lab::arena::Seed;

#[derive(Deserialize)]
struct Checkpoint {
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
    rule: Rule,
    reproduction: bool,
    kill: bool,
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
            rules: Rules {
                reproduction: self.reproduction,
                kill: self.kill,
                ..self.rule.into()
            },
            against,
            ..Breeding::new(self.seed)
        })
    }
}

/// The parameters and the state in a checkpoint of version 1, unless it is damaged.
pub fn migrate(text: &str) -> Option<(Breeding, BreedingState)> {
    let Checkpoint { checksum, run } = serde_json::from_str(text).ok()?;
    if checksum != run.checksum().ok()? {
        return None;
    }

    let parameters = run.parameters()?;
    let state = BreedingState {
        births: run.births,
        members: run.members,
        champions: vec![None; run.reports.len()],
        reports: run.reports,
    };
    Some((parameters, state))
}
