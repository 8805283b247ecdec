//! Every shape against every other, in one piece or in shards that are merged later.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::matches::Match;
use super::shard::Shard;
use super::tally::Rate;
use crate::engine::{BoardError, Progress};
use crate::pattern::Pattern;

/// One match of a tournament. Its JSON is what shards hand to each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// The two shapes' places among the entrants, the lower first.
    pub pairing: [usize; 2],
    pub wins: [u64; 2],
    pub draws: u64,
    pub met: u64,
}

impl Pairing {
    /// The games that its counts add up to. They may come from a file, and so be of any size.
    pub fn trials(&self) -> u64 {
        let decided = self.wins[0].saturating_add(self.wins[1]);
        decided.saturating_add(self.draws)
    }
}

/// One entrant's row in the final table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RankingRow {
    pub rank: usize,
    pub name: String,
    pub trials: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub met: u64,
    pub win_rate: Rate,
}

/// One entrant's games so far.
#[derive(Clone, Copy, Default)]
struct Totals {
    wins: u64,
    draws: u64,
    losses: u64,
    met: u64,
}

impl Totals {
    /// A draw is worth half of a win.
    fn points(&self) -> u64 {
        2 * self.wins + self.draws
    }
}

/// Every two entrants once, the lower first: `[0, 1]`, `[0, 2]` and so on.
pub fn pairings(entrants: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..entrants).flat_map(move |first| (first + 1..entrants).map(move |second| [first, second]))
}

/// Plays a shard's pairings.
pub fn play(
    parameters: &Match,
    shapes: &[Pattern],
    shard: Shard,
    progress: &Progress,
) -> Result<Vec<Pairing>, BoardError> {
    let share: Vec<[usize; 2]> = shard.select(pairings(shapes.len())).collect();
    progress.begin(parameters.games().saturating_mul(share.len() as u64));

    share
        .into_par_iter()
        .map(|pairing| play_pairing(parameters, shapes, pairing, progress))
        .collect()
}

fn play_pairing(
    parameters: &Match,
    shapes: &[Pattern],
    pairing: [usize; 2],
    progress: &Progress,
) -> Result<Pairing, BoardError> {
    let [first, second] = pairing;
    let tally = parameters.tally([&shapes[first], &shapes[second]], progress)?;
    Ok(Pairing {
        pairing,
        wins: tally.wins,
        draws: tally.draws,
        met: tally.met,
    })
}

/// Ranks the entrants by wins, a draw being worth half of one. Equal scores share a rank.
pub fn standings(names: &[String], played: &[Pairing]) -> Vec<RankingRow> {
    let totals = totals(names.len(), played);

    let mut table = Vec::new();
    for (name, own) in names.iter().zip(&totals) {
        let ahead = totals.iter().filter(|other| other.points() > own.points());
        let trials = own.wins + own.draws + own.losses;
        table.push(RankingRow {
            rank: 1 + ahead.count(),
            name: name.clone(),
            trials,
            wins: own.wins,
            draws: own.draws,
            losses: own.losses,
            met: own.met,
            win_rate: Rate::of(own.wins as f64, trials),
        });
    }

    table.sort_by_key(|standing| standing.rank);
    table
}

fn totals(entrants: usize, played: &[Pairing]) -> Vec<Totals> {
    let mut totals = vec![Totals::default(); entrants];
    for game in played {
        for (side, entrant) in game.pairing.into_iter().enumerate() {
            let total = &mut totals[entrant];
            total.wins += game.wins[side];
            total.draws += game.draws;
            total.losses += game.wins[1 - side];
            total.met += game.met;
        }
    }
    totals
}
