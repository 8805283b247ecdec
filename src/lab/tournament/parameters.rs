//! What a tournament is asked, and how that divides into units.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::agreement::ContestRules;
use super::results::Pairing;
use crate::engine::{Board, BoardError, Edges, Rule, Rules, Strain};
use crate::lab::experiment::InputPattern;
use crate::lab::games::GROUP_SIZE;
use crate::lab::matches::{Match, shape_playing};
use crate::lab::names::distinct_names;
use crate::lab::numerals::with_commas;
use crate::lab::verdict::Scoring;
use crate::pattern::Pattern;

/// With many more, a run's file would be past the size that can be read.
pub const MAX_KEPT_GAMES: u64 = 2_000_000;
/// On a board with a longer side, a whole group of games would make too long a unit.
const LONGEST_SIDE_FOR_GROUPS: u64 = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub competition: Competition,
    pub entrants: Vec<InputPattern>,
    /// The parameters of each pairing's match.
    pub matches: Match,
    /// Whether the results list every game, beside the tallies.
    pub keeps_games: bool,
    /// Whether each entrant plays under the rule of its pattern, and not that in `matches`.
    #[serde(default)]
    pub has_own_rules: bool,
}

/// How the results are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Competition {
    /// As the tally of two entrants.
    Match,
    /// As a ranking.
    Tournament,
}

impl Tournament {
    /// One that lists no games. The rules in `matches` give way to `contest`.
    pub fn new(
        competition: Competition,
        shapes: &[Pattern],
        contest: &ContestRules,
        matches: Match,
    ) -> Result<Self, BoardError> {
        let mut entrants = Vec::new();
        for (index, shape) in shapes.iter().enumerate() {
            let mut entrant = InputPattern::contestant(shape)?;
            if let Some(own) = &contest.own {
                entrant = entrant.under(own[index]);
            }
            entrants.push(entrant);
        }
        Ok(Self {
            competition,
            entrants,
            matches: Match {
                rules: contest.rules,
                ..matches
            },
            keeps_games: false,
            has_own_rules: contest.own.is_some(),
        })
    }

    pub fn rule_of(&self, entrant: usize) -> Rule {
        if self.has_own_rules {
            return self.entrants[entrant].pattern().rules().life;
        }
        self.matches.rules.pair()[entrant.min(1)]
    }

    /// Whether the entrants do not all have the same rule.
    pub fn has_several_rules(&self) -> bool {
        self.has_own_rules || self.matches.rules.has_two_rules()
    }

    /// Its rules in words.
    pub fn rules_text(&self) -> String {
        if !self.has_own_rules {
            return self.matches.rules.to_string();
        }
        let shared = self.matches.rules.with_shared_rule(Rule::LIFE);
        shared.text_with_rule("each shape's own")
    }

    pub(super) fn match_of(&self, pairing: Pairing) -> Match {
        let pair = pairing.entrants().map(|entrant| self.rule_of(entrant));
        Match {
            rules: self.matches.rules.with_pair(pair),
            ..self.matches
        }
    }

    /// The rules of a trial, by strain.
    pub(super) fn rules_in(&self, pairing: Pairing, trial: u64) -> Rules {
        self.match_of(pairing).rules_in(trial)
    }

    /// The entrants' names, no two of which are the same.
    pub fn names(&self) -> Vec<String> {
        let names: Vec<&str> = self.entrants.iter().map(InputPattern::name).collect();
        distinct_names(&names)
    }

    /// The start of a trial, counted from 0.
    pub fn trial(&self, pairing: Pairing, trial: u64) -> Result<Board, BoardError> {
        self.match_of(pairing).trial(self.shapes(pairing), trial)
    }

    /// The entrant that is each strain in a trial.
    pub fn entrants_by_strain(pairing: Pairing, trial: u64) -> [usize; 2] {
        Strain::BOTH.map(|strain| pairing.entrants()[shape_playing(strain, trial)])
    }

    pub(super) fn shapes(&self, pairing: Pairing) -> [&Pattern; 2] {
        let entrants = pairing.entrants();
        entrants.map(|entrant| self.entrants[entrant].pattern())
    }

    pub(super) fn pairings(&self) -> u64 {
        Pairing::count_among(self.entrants.len())
    }

    pub fn all_games(&self) -> u64 {
        self.pairings().saturating_mul(self.matches.games())
    }

    pub(super) fn schedule(&self) -> TrialSchedule {
        let is_small = |entrant: &InputPattern| {
            let size = self.matches.size_for([entrant.pattern(); 2]);
            size.is_ok_and(|(width, height)| width.max(height) <= LONGEST_SIDE_FOR_GROUPS)
        };
        let suits_groups =
            self.matches.edges != Edges::Unbounded && self.entrants.iter().all(is_small);

        TrialSchedule {
            pairings: self.pairings(),
            trials: self.matches.games(),
            trials_a_unit: if suits_groups { GROUP_SIZE as u64 } else { 2 },
        }
    }

    /// The rules, the score and how many games the limit decided, in words.
    pub(super) fn conditions(&self, unfinished: u64) -> String {
        let rules = self.rules_text();
        if self.matches.arena {
            return format!("Rules: {rules}. Played in the arena");
        }
        let scoring = self.matches.scoring;
        let limit = with_commas(self.matches.generations);
        if scoring == Scoring::Growth {
            return format!("Rules: {rules}. Scored by growth over {limit} generations");
        }
        let unfinished = with_commas(unfinished);
        format!(
            "Rules: {rules}. Scored by {scoring}. Unfinished after {limit} generations: {unfinished}"
        )
    }
}

/// Which trials each unit is. Every pairing plays its first unit before any plays its second, so
/// that a stopped tournament has tried them all alike.
#[derive(Clone, Copy)]
pub(super) struct TrialSchedule {
    pairings: u64,
    trials: u64,
    trials_a_unit: u64,
}

impl TrialSchedule {
    pub fn units(self) -> u64 {
        let units_a_pairing = self.trials.div_ceil(self.trials_a_unit);
        self.pairings.saturating_mul(units_a_pairing)
    }

    pub fn pairing(self, unit: u64) -> Pairing {
        Pairing::numbered(unit % self.pairings)
    }

    pub fn trials(self, unit: u64) -> Range<usize> {
        let first = unit / self.pairings * self.trials_a_unit;
        let end = self.trials.min(first + self.trials_a_unit);
        first as usize..end as usize
    }
}
