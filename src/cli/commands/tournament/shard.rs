//! The part of a tournament that one machine played, and putting the parts together.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::cli::input::read_text;
use crate::cli::shards::error::{MergeError, ShardFault};
use crate::lab::matches::MAX_TRIALS;
use crate::lab::tournament::{self, Pairing, RankingRow};
use crate::lab::{Match, Scoring, distinct_names};
use crate::pattern::{Pattern, plain};

const VERSION: u32 = 1;

/// What one shard played, as one line of JSON. A whole tournament is its own only shard.
#[derive(Serialize, Deserialize)]
pub struct Shard {
    version: u32,
    /// The same for all shards of one tournament: a checksum of its terms and shapes.
    tournament: String,
    seed: u64,
    /// The games in each pairing. The first release did not write it.
    trials: Option<u64>,
    names: Vec<String>,
    played: Vec<Pairing>,
}

impl Shard {
    pub fn new(terms: &Match, shapes: &[Pattern], played: Vec<Pairing>) -> Self {
        Self {
            version: VERSION,
            tournament: checksum(terms, shapes),
            seed: terms.seed,
            trials: Some(terms.games()),
            names: shapes.iter().map(|shape| shape.name().to_owned()).collect(),
            played,
        }
    }

    /// The whole tournament, from files that hold its shards in any order.
    pub fn merged(paths: &[PathBuf]) -> Result<Self, MergeError> {
        let mut merger = TournamentMerger::default();
        for path in paths {
            let text = read_text(path)?;
            if let Err(fault) = merger.add_shards(&text) {
                let file = path.clone();
                return Err(MergeError::BadShard { file, fault });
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
        Err(MergeError::OtherTerms {
            flag: "--seed",
            played: self.seed,
            given,
        })
    }

    pub fn check_trials(&self, given: u64) -> Result<(), MergeError> {
        let mut terms = Match::new(self.seed);
        terms.trials = given;

        match self.trials {
            Some(played) if played != terms.games() => Err(MergeError::OtherTerms {
                flag: "--trials",
                played,
                given,
            }),
            _ => Ok(()),
        }
    }

    fn is_sound(&self) -> bool {
        self.version == VERSION
            && self.names.len() >= 2
            && self.played.iter().all(|game| self.has_entrants_of(game))
    }

    fn has_entrants_of(&self, game: &Pairing) -> bool {
        let [first, second] = game.pairing;
        first < second && second < self.names.len()
    }

    fn names_of(&self, pairing: [usize; 2]) -> [String; 2] {
        let names = distinct_names(&self.names);
        pairing.map(|entrant| names[entrant].clone())
    }

    fn is_of_same_tournament(&self, other: &Self) -> bool {
        self.tournament == other.tournament && self.seed == other.seed && self.names == other.names
    }
}

/// Whether a match of so many trials could have ended like this.
fn is_possible(game: &Pairing, trials: u64) -> bool {
    (2..=MAX_TRIALS).contains(&trials)
        && trials.is_multiple_of(2)
        && game.trials() == trials
        && game.met <= trials
}

fn checksum(terms: &Match, shapes: &[Pattern]) -> String {
    let (width, height) = terms.size.unwrap_or_default();
    let by_territory = terms.scoring == Scoring::Territory;
    let text = format!(
        "{} {} {width} {height} {} {} {} {} {by_territory}",
        terms.games(),
        terms.generations,
        terms.edges,
        terms.rules.life,
        terms.rules.reproduction,
        terms.rules.kill
    );

    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    // These add nothing unless they are chosen, so that earlier shards keep their checksums.
    if terms.scoring == Scoring::Growth {
        crc.update(b"growth");
    }
    if terms.arena {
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
    last_shard: Option<Shard>,
    /// The games in each pairing, once a shard has stated or shown that.
    trials: Option<u64>,
    /// By who played whom, so that a shard that is given twice counts once.
    played: BTreeMap<[usize; 2], Pairing>,
}

impl TournamentMerger {
    fn add_shards(&mut self, text: &[u8]) -> Result<(), ShardFault> {
        for shard in serde_json::Deserializer::from_slice(text).into_iter() {
            self.add(shard.map_err(ShardFault::NotAShard)?)?;
        }
        Ok(())
    }

    fn add(&mut self, mut shard: Shard) -> Result<(), ShardFault> {
        if !shard.is_sound() {
            return Err(ShardFault::Damaged);
        }
        if let Some(last_shard) = &self.last_shard
            && !last_shard.is_of_same_tournament(&shard)
        {
            return Err(ShardFault::OtherTournament);
        }

        if let Some(stated) = shard.trials
            && self.trials.is_some_and(|known| known != stated)
        {
            return Err(ShardFault::OtherTournament);
        }
        self.trials = self.trials.or(shard.trials);

        for game in std::mem::take(&mut shard.played) {
            self.add_game(game, &shard)?;
        }
        self.last_shard = Some(shard);
        Ok(())
    }

    fn add_game(&mut self, game: Pairing, shard: &Shard) -> Result<(), ShardFault> {
        let trials = *self.trials.get_or_insert(game.trials());
        if !is_possible(&game, trials) {
            let [first, second] = shard.names_of(game.pairing);
            return Err(ShardFault::ImpossibleCounts { first, second });
        }
        if let Some(earlier) = self.played.get(&game.pairing)
            && *earlier != game
        {
            let [first, second] = shard.names_of(game.pairing);
            return Err(ShardFault::Contradiction { first, second });
        }

        self.played.insert(game.pairing, game);
        Ok(())
    }

    fn finish(self) -> Result<Shard, MergeError> {
        let mut whole = self.last_shard.ok_or(MergeError::NoShards)?;
        for name in &mut whole.names {
            *name = plain(name);
        }

        for pairing in tournament::pairings(whole.names.len()) {
            if !self.played.contains_key(&pairing) {
                let [first, second] = whole.names_of(pairing);
                return Err(MergeError::MissingShard { first, second });
            }
        }
        whole.trials = self.trials;
        whole.played = self.played.into_values().collect();
        Ok(whole)
    }
}
