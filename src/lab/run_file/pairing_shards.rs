//! Version 1 of a tournament's shards, which list whole pairings.
//!
//! They hold the entrants' names but neither their cells nor the rules, so they cannot become a
//! run. They merge into a ranking of their own.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::error::RunFileError;
use crate::lab::experiment::{Fields, Report};
use crate::lab::matches::MAX_TRIALS;
use crate::lab::names::distinct_names;
use crate::lab::tally::Tally;
use crate::lab::tournament::{Pairing, RankingTable, standings};
use crate::pattern::plain;

#[derive(Debug, thiserror::Error)]
pub enum PairingShardError {
    #[error(transparent)]
    File(#[from] RunFileError),
    #[error("this shard is from another tournament: its shapes, seed or parameters differ")]
    OtherTournament,
    #[error("this shard is damaged: its counts for {:?} against {:?} are impossible", .0[0], .0[1])]
    ImpossibleCounts([String; 2]),
    #[error("this shard contradicts an earlier result of {:?} against {:?}", .0[0], .0[1])]
    Contradiction([String; 2]),
    #[error("a shard is missing: none played {:?} against {:?}", .0[0], .0[1])]
    Missing([String; 2]),
}

#[derive(Deserialize)]
struct PairingShard {
    version: u32,
    #[serde(flatten)]
    identity: TournamentIdentity,
    /// The first release did not write this, but every pairing's counts add up to it.
    trials: Option<u64>,
    played: Vec<StoredPairing>,
}

#[derive(Default, PartialEq, Deserialize)]
struct TournamentIdentity {
    /// Of the parameters and the shapes.
    #[serde(rename = "tournament")]
    checksum: String,
    seed: u64,
    names: Vec<String>,
}

#[derive(Deserialize)]
struct StoredPairing {
    pairing: [usize; 2],
    wins: [u64; 2],
    draws: u64,
    met: u64,
}

/// The shards that have been added so far.
#[derive(Default)]
pub struct PairingShards {
    identity: TournamentIdentity,
    /// The games in each pairing, once a shard has played one.
    trials: Option<u64>,
    tallies: BTreeMap<Pairing, Tally>,
}

impl PairingShards {
    /// Whether a text begins with such a shard.
    pub fn begin(text: &[u8]) -> bool {
        let mut shards = serde_json::Deserializer::from_slice(text).into_iter::<PairingShard>();
        matches!(shards.next(), Some(Ok(_)))
    }

    pub fn seed(&self) -> u64 {
        self.identity.seed
    }

    pub fn trials(&self) -> u64 {
        self.trials.unwrap_or_default()
    }

    pub fn add_all(&mut self, text: &[u8]) -> Result<(), PairingShardError> {
        for shard in serde_json::Deserializer::from_slice(text).into_iter() {
            self.add(shard.map_err(|_| PairingShardError::OtherTournament)?)?;
        }
        Ok(())
    }

    fn add(&mut self, shard: PairingShard) -> Result<(), PairingShardError> {
        if shard.version != 1 {
            return Err(RunFileError::NewerVersion(shard.version).into());
        }
        if shard.identity.names.len() < 2 {
            return Err(RunFileError::Impossible.into());
        }
        if !self.identity.names.is_empty() && self.identity != shard.identity {
            return Err(PairingShardError::OtherTournament);
        }
        self.identity = shard.identity;

        for result in &shard.played {
            self.add_pairing(result, shard.trials)?;
        }
        Ok(())
    }

    fn add_pairing(
        &mut self,
        result: &StoredPairing,
        stated_trials: Option<u64>,
    ) -> Result<(), PairingShardError> {
        let [earlier, later] = result.pairing;
        if earlier >= later || later >= self.identity.names.len() {
            return Err(RunFileError::Impossible.into());
        }
        let pairing = Pairing::of(earlier, later);
        let tally = Tally {
            wins: result.wins,
            draws: result.draws,
            met: result.met,
            unfinished: 0,
        };

        let decided = result.wins[0].saturating_add(result.wins[1]);
        let own_trials = stated_trials.unwrap_or(decided.saturating_add(result.draws));
        let trials = *self.trials.get_or_insert(own_trials);
        let are_whole_pairs = (2..=MAX_TRIALS).contains(&trials) && trials.is_multiple_of(2);
        if !are_whole_pairs || !tally.is_possible(trials) {
            return Err(PairingShardError::ImpossibleCounts(self.names_of(pairing)));
        }

        if *self.tallies.entry(pairing).or_insert(tally) != tally {
            return Err(PairingShardError::Contradiction(self.names_of(pairing)));
        }
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        let names: Vec<String> = self.identity.names.iter().map(|name| plain(name)).collect();
        distinct_names(&names)
    }

    fn names_of(&self, pairing: Pairing) -> [String; 2] {
        let names = self.names();
        pairing.entrants().map(|entrant| names[entrant].clone())
    }

    pub fn ranking(&self) -> Result<Report<'static>, PairingShardError> {
        for later in 1..self.identity.names.len() {
            for earlier in 0..later {
                let pairing = Pairing::of(earlier, later);
                if !self.tallies.contains_key(&pairing) {
                    return Err(PairingShardError::Missing(self.names_of(pairing)));
                }
            }
        }

        let tallies = self
            .tallies
            .iter()
            .map(|(&pairing, &tally)| (pairing, tally));
        let table = RankingTable {
            rows: standings(self.names(), tallies),
            notes: vec![format!("Seed {}", self.seed())],
            knows_unfinished: false,
            rules: Vec::new(),
        };
        let method = Fields::default()
            .with("seed", self.seed())
            .with("match_trials", self.trials());
        Ok(Report {
            table: Box::new(table),
            method,
        })
    }
}
