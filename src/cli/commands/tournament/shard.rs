//! The part of a tournament that one machine played, and putting the parts together.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::cli::input::read_text;
use crate::cli::shards::error::{MergeError, ShardError};
use crate::lab::matches::MAX_TRIALS;
use crate::lab::tournament::{self, Pairing, RankingRow};
use crate::lab::{Match, Scoring, distinct_names};
use crate::pattern::{Pattern, plain};

const VERSION: u32 = 1;

/// What one shard played. A whole tournament is its own only shard.
#[derive(Clone, Serialize)]
#[serde(into = "StoredTournamentShard")]
pub struct TournamentShard {
    /// Of the tournament's parameters and shapes, and so the same in all its shards.
    checksum: String,
    seed: u64,
    /// The games in each pairing. It means nothing in a shard that played no pairing.
    trials: u64,
    names: Vec<String>,
    played: Vec<Pairing>,
}

/// A shard as any release has written it, in one line of JSON.
#[derive(Serialize, Deserialize)]
struct StoredTournamentShard {
    version: u32,
    #[serde(rename = "tournament")]
    checksum: String,
    seed: u64,
    trials: Option<u64>,
    names: Vec<String>,
    played: Vec<Pairing>,
}

impl From<TournamentShard> for StoredTournamentShard {
    fn from(shard: TournamentShard) -> Self {
        Self {
            version: VERSION,
            checksum: shard.checksum,
            seed: shard.seed,
            trials: Some(shard.trials),
            names: shard.names,
            played: shard.played,
        }
    }
}

/// Turns a shard of any released format into today's type.
fn migrate(stored: StoredTournamentShard) -> Result<TournamentShard, ShardError> {
    if stored.version != VERSION {
        return Err(ShardError::Damaged);
    }
    // The first release did not write the trials, but every pairing's counts add up to them.
    let counted_trials = stored.played.first().map_or(0, Pairing::trials);
    Ok(TournamentShard {
        checksum: stored.checksum,
        seed: stored.seed,
        trials: stored.trials.unwrap_or(counted_trials),
        names: stored.names,
        played: stored.played,
    })
}

impl TournamentShard {
    pub fn new(parameters: &Match, shapes: &[Pattern], played: Vec<Pairing>) -> Self {
        Self {
            checksum: checksum(parameters, shapes),
            seed: parameters.seed,
            trials: parameters.games(),
            names: shapes.iter().map(|shape| shape.name().to_owned()).collect(),
            played,
        }
    }

    /// The whole tournament, from files that hold its shards in any order.
    pub fn merged(paths: &[PathBuf]) -> Result<Self, MergeError> {
        let mut merger = TournamentMerger::default();
        for path in paths {
            let text = read_text(path)?;
            if let Err(cause) = merger.add_shards(&text) {
                let file = path.clone();
                return Err(MergeError::BadShard { file, cause });
            }
        }
        merger.finish()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn standings(&self) -> Vec<RankingRow> {
        tournament::standings(&distinct_names(&self.names), &self.played)
    }

    pub fn check_seed(&self, given: u64) -> Result<(), MergeError> {
        if given == self.seed {
            return Ok(());
        }
        Err(MergeError::OtherParameters {
            flag: "--seed",
            played: self.seed,
            given,
        })
    }

    pub fn check_trials(&self, given: u64) -> Result<(), MergeError> {
        let mut parameters = Match::new(self.seed);
        parameters.trials = given;

        if parameters.games() == self.trials {
            return Ok(());
        }
        Err(MergeError::OtherParameters {
            flag: "--trials",
            played: self.trials,
            given,
        })
    }

    fn is_valid(&self) -> bool {
        self.names.len() >= 2
            && self
                .played
                .iter()
                .all(|result| self.has_entrants_of(result))
    }

    fn has_entrants_of(&self, result: &Pairing) -> bool {
        let [first, second] = result.pairing;
        first < second && second < self.names.len()
    }

    fn names_of(&self, pairing: [usize; 2]) -> [String; 2] {
        let names = distinct_names(&self.names);
        pairing.map(|entrant| names[entrant].clone())
    }

    fn is_of_same_tournament(&self, other: &Self) -> bool {
        self.checksum == other.checksum && self.seed == other.seed && self.names == other.names
    }
}

/// Whether a match of so many trials could have ended like this.
fn is_possible(result: &Pairing, trials: u64) -> bool {
    (2..=MAX_TRIALS).contains(&trials)
        && trials.is_multiple_of(2)
        && result.trials() == trials
        && result.met <= trials
}

fn checksum(parameters: &Match, shapes: &[Pattern]) -> String {
    let (width, height) = parameters.size.unwrap_or_default();
    let by_territory = parameters.scoring == Scoring::Territory;
    let text = format!(
        "{} {} {width} {height} {} {} {} {} {by_territory}",
        parameters.games(),
        parameters.generations,
        parameters.edges,
        parameters.rules.life,
        parameters.rules.reproduction,
        parameters.rules.kill
    );

    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    // These add nothing unless they are chosen, so that earlier shards keep their checksums.
    if parameters.scoring == Scoring::Growth {
        crc.update(b"growth");
    }
    if parameters.arena {
        for frame in shapes.iter().map(Pattern::frame) {
            for number in [frame.x, frame.y, frame.width, frame.height] {
                crc.update(&number.to_le_bytes());
            }
        }
    }

    for shape in shapes {
        for (point, _) in shape.cells() {
            crc.update(&point.x.to_le_bytes());
            crc.update(&point.y.to_le_bytes());
        }
        crc.update(b"/");
    }
    format!("{:08x}", crc.sum())
}

#[derive(Default)]
struct TournamentMerger {
    /// The last shard, without its games. Every other must be of the same tournament.
    last_shard: Option<TournamentShard>,
    /// The games in each pairing, once a shard has played one.
    trials: Option<u64>,
    /// By who played whom, so that a shard that is given twice counts once.
    played: BTreeMap<[usize; 2], Pairing>,
}

impl TournamentMerger {
    fn add_shards(&mut self, text: &[u8]) -> Result<(), ShardError> {
        for stored in serde_json::Deserializer::from_slice(text).into_iter() {
            let stored = stored.map_err(ShardError::NotAShard)?;
            self.add(migrate(stored)?)?;
        }
        Ok(())
    }

    fn add(&mut self, mut shard: TournamentShard) -> Result<(), ShardError> {
        if !shard.is_valid() {
            return Err(ShardError::Damaged);
        }
        if let Some(last_shard) = &self.last_shard
            && !last_shard.is_of_same_tournament(&shard)
        {
            return Err(ShardError::OtherTournament);
        }

        for result in std::mem::take(&mut shard.played) {
            self.add_result(result, &shard)?;
        }
        self.last_shard = Some(shard);
        Ok(())
    }

    fn add_result(&mut self, result: Pairing, shard: &TournamentShard) -> Result<(), ShardError> {
        if *self.trials.get_or_insert(shard.trials) != shard.trials {
            return Err(ShardError::OtherTournament);
        }
        if !is_possible(&result, shard.trials) {
            let [first, second] = shard.names_of(result.pairing);
            return Err(ShardError::ImpossibleCounts { first, second });
        }
        if let Some(earlier) = self.played.get(&result.pairing)
            && *earlier != result
        {
            let [first, second] = shard.names_of(result.pairing);
            return Err(ShardError::Contradiction { first, second });
        }

        self.played.insert(result.pairing, result);
        Ok(())
    }

    fn finish(self) -> Result<TournamentShard, MergeError> {
        let mut merged = self.last_shard.ok_or(MergeError::NoShards)?;
        for name in &mut merged.names {
            *name = plain(name);
        }

        for pairing in tournament::pairings(merged.names.len()) {
            if !self.played.contains_key(&pairing) {
                let [first, second] = merged.names_of(pairing);
                return Err(MergeError::MissingShard { first, second });
            }
        }
        merged.trials = self.trials.unwrap_or(merged.trials);
        merged.played = self.played.into_values().collect();
        Ok(merged)
    }
}
