//! A tournament as an experiment. A unit is some trials of one pairing.

use std::collections::HashMap;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::games_table::GamesTable;
use super::match_table::MatchTable;
use super::parameters::{Competition, MAX_KEPT_GAMES, Tournament};
use super::ranking::RankingTable;
use super::results::{Pairing, PlayedPairing, TournamentResults};
use crate::engine::{BoardError, Progress};
use crate::lab::experiment::{
    Argument, Detail, Experiment, Extent, Fields, InputPattern, Table, Units, rule_arguments,
    size_text, switch_arguments,
};
use crate::lab::limit::check_limit;
use crate::lab::matches::{MAX_TRIALS, PreparedMatch};
use crate::lab::verdict::Scoring;

impl Experiment for Tournament {
    type Results = TournamentResults;
    type Cache = ();

    fn units(&self) -> Result<u64, BoardError> {
        check_limit("a match", self.matches.trials, MAX_TRIALS, "trials")?;
        if self.keeps_games {
            let games = self.all_games();
            check_limit("a list of each game", games, MAX_KEPT_GAMES, "games")?;
        }
        for entrant in &self.entrants {
            if entrant.pattern().layer().is_empty() {
                let name = entrant.name().to_owned();
                return Err(BoardError::EmptyShape { name });
            }
        }
        Ok(self.schedule().units())
    }

    fn run(
        &self,
        units: Units,
        results: &mut TournamentResults,
        (): &mut (),
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let schedule = self.schedule();
        let numbers: Vec<u64> = units.numbers().collect();

        // The units of one pairing share what is prepared for it.
        let mut matches = HashMap::new();
        for &unit in &numbers {
            matches.insert(schedule.pairing(unit), OnceLock::new());
        }
        let play_unit = |&unit: &u64| {
            progress.check()?;
            let pairing = schedule.pairing(unit);
            let prepare = || PreparedMatch::new(&self.match_of(pairing), self.shapes(pairing));
            match matches[&pairing].get_or_init(prepare) {
                Ok(prepared) => prepared.play(schedule.trials(unit), progress),
                Err(error) => Err(error.clone()),
            }
        };
        let outcomes: Vec<_> = numbers.par_iter().map(play_unit).collect();

        for (unit, ends) in numbers.into_iter().zip(outcomes) {
            let trials = schedule.trials(unit);
            results.add_unit(schedule.pairing(unit), trials, ends?, self.keeps_games);
        }
        Ok(())
    }

    fn finished_units(&self, results: &TournamentResults) -> u64 {
        results.units
    }

    fn extent(&self, results: &TournamentResults) -> Extent {
        Extent {
            done: results.total().trials(),
            total: self.all_games(),
            noun: "games",
        }
    }

    fn merge(&self, shards: Vec<TournamentResults>) -> TournamentResults {
        TournamentResults::merged(shards)
    }

    fn could_produce(&self, units: Units, results: &TournamentResults) -> bool {
        let is_whole_match = self.competition == Competition::Match && self.entrants.len() == 2;
        let is_tournament = self.competition == Competition::Tournament && self.entrants.len() >= 2;
        // No unit is without games, so this bounds the loop below by what the file could hold.
        let most_units = results.pairings.len() as u64 * self.matches.games();
        if !(is_whole_match || is_tournament) || results.units > most_units {
            return false;
        }

        let schedule = self.schedule();
        let mut games: HashMap<Pairing, u64> = HashMap::new();
        for unit in units.numbers() {
            *games.entry(schedule.pairing(unit)).or_default() += schedule.trials(unit).len() as u64;
        }
        let is_possible = |(pairing, &count): (&Pairing, &u64)| {
            let played = results.pairings.get(pairing);
            played.is_some_and(|played| self.could_play(played, count))
        };
        games.len() == results.pairings.len() && games.iter().all(is_possible)
    }

    fn table<'a>(&'a self, results: &'a TournamentResults, detail: Detail) -> Box<dyn Table + 'a> {
        if detail == Detail::Games && self.keeps_games {
            return Box::new(GamesTable::new(self, results));
        }
        match self.competition {
            Competition::Match => Box::new(MatchTable::new(self, results)),
            Competition::Tournament => Box::new(RankingTable::new(self, results)),
        }
    }

    fn method(&self, _: &TournamentResults) -> Fields {
        let matches = self.matches;
        let mut size = matches.size;
        let mut generations = (!matches.arena).then_some(matches.generations);
        // Where the shapes decide these, only a single pairing has one value of each.
        if self.entrants.len() == 2 {
            let shapes = self.shapes(Pairing::FIRST);
            size = matches.size_for(shapes).ok();
            let filled_in = matches.with_arena_defaults(shapes).ok();
            generations = filled_in.map(|filled_in| filled_in.generations);
        }
        let scoring = if matches.arena {
            Scoring::Growth
        } else {
            matches.scoring
        };

        let mut fields = Fields::default().with("seed", matches.seed);
        if self.has_own_rules {
            // Each line has its own.
            fields = fields.with("rule", ()).with("second_rule", ());
        }
        fields
            .with_rules(matches.rules)
            .with("match_trials", matches.games())
            .with("generations", generations)
            .with("size", size.map(size_text))
            .with("edges", matches.edges)
            .with("score", scoring)
            .with("arena", matches.arena)
    }

    fn command(&self) -> &'static str {
        match self.competition {
            Competition::Match => "match",
            Competition::Tournament => "tournament",
        }
    }

    fn arguments(&self) -> Vec<Argument> {
        let matches = self.matches;
        let mut arguments = vec![
            Argument::Inputs,
            Argument::value("--trials", matches.games()),
        ];
        if matches.arena {
            arguments.push(Argument::Switch("--arena"));
        } else {
            arguments.push(Argument::value("--generations", matches.generations));
            if let Some(size) = matches.size {
                arguments.push(Argument::value("--size", size_text(size)));
            }
            arguments.push(Argument::value("--edges", matches.edges));
            arguments.push(Argument::value("--score", matches.scoring));
        }
        if self.has_own_rules {
            arguments.extend(switch_arguments(matches.rules));
        } else {
            arguments.extend(rule_arguments(matches.rules));
        }
        arguments.push(Argument::value("--seed", matches.seed));
        if self.keeps_games {
            arguments.push(Argument::Switch("--each"));
        }
        arguments
    }

    fn inputs(&self) -> &[InputPattern] {
        &self.entrants
    }
}

impl Tournament {
    fn could_play(&self, played: &PlayedPairing, games: u64) -> bool {
        let listed = if self.keeps_games { games } else { 0 };
        let mut trials = played.games.iter().map(|&(trial, _)| trial);
        played.tally.is_possible(games)
            && played.games.len() as u64 == listed
            && trials.all(|trial| trial < self.matches.games())
    }
}
