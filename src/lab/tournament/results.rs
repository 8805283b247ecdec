//! What the pairings of a tournament have played.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::lab::games::GameEnd;
use crate::lab::matches::tally_of;
use crate::lab::tally::Tally;

/// Two entrants, by their place in the order 0-1, 0-2, 1-2, 0-3 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pairing(u64);

impl Pairing {
    /// The only pairing of two entrants.
    pub const FIRST: Self = Self(0);

    pub(super) fn numbered(number: u64) -> Self {
        Self(number)
    }

    /// The pairing of two different entrants.
    pub fn of(one: usize, other: usize) -> Self {
        Self(Self::count_among(one.max(other)) + one.min(other) as u64)
    }

    pub fn count_among(entrants: usize) -> u64 {
        let entrants = entrants as u64;
        entrants * entrants.saturating_sub(1) / 2
    }

    /// The earlier one first.
    pub fn entrants(self) -> [usize; 2] {
        let later = (1 + 8 * self.0).isqrt().div_ceil(2) as usize;
        let earlier = self.0 - Self::count_among(later);
        [earlier as usize, later]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TournamentResults {
    pub(super) units: u64,
    pub pairings: BTreeMap<Pairing, PlayedPairing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayedPairing {
    pub tally: Tally,
    /// Each trial's number, from 0, and its end. It is empty unless the tournament keeps games.
    pub games: Vec<(u64, GameEnd)>,
}

impl TournamentResults {
    pub(super) fn add_unit(
        &mut self,
        pairing: Pairing,
        trials: Range<usize>,
        ends: Vec<GameEnd>,
        keeps_games: bool,
    ) {
        let played = self.pairings.entry(pairing).or_default();
        for (trial, end) in trials.zip(ends) {
            played.tally = played.tally.plus(tally_of(end, trial as u64));
            if keeps_games {
                played.games.push((trial as u64, end));
            }
        }
        self.units += 1;
    }

    pub(super) fn merged(shards: Vec<Self>) -> Self {
        let mut whole = Self::default();
        for shard in shards {
            whole.units += shard.units;
            for (pairing, part) in shard.pairings {
                let played = whole.pairings.entry(pairing).or_default();
                played.tally = played.tally.plus(part.tally);
                played.games.extend(part.games);
            }
        }
        for played in whole.pairings.values_mut() {
            played.games.sort_by_key(|&(trial, _)| trial);
        }
        whole
    }

    pub fn tallies(&self) -> impl Iterator<Item = (Pairing, Tally)> {
        let pairings = self.pairings.iter();
        pairings.map(|(&pairing, played)| (pairing, played.tally))
    }

    /// The sum of all pairings' tallies.
    pub fn total(&self) -> Tally {
        let tallies = self.tallies().map(|(_, tally)| tally);
        tallies.fold(Tally::default(), Tally::plus)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pairing_gives_back_its_entrants() {
        for later in 1..60 {
            for earlier in 0..later {
                assert_eq!(Pairing::of(later, earlier).entrants(), [earlier, later]);
            }
        }
    }
}
