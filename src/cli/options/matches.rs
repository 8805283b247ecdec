//! The flags that a match and a tournament share.

use std::path::{Path, PathBuf};

use clap::Args;

use super::rules::RuleOptions;
use super::seed::SeedAndThreads;
use super::values;
use crate::cli::failure::{Failure, UsageError};
use crate::cli::input::load_all;
use crate::engine::Edges;
use crate::lab::experiment::Detail;
use crate::lab::tournament::{Competition, ContestRules, Tournament};
use crate::lab::{Match, Scoring};
use crate::pattern::Pattern;
use crate::world::parse_generations;

// No flag has a default of its own, since one that is left out takes a stored run's value.
#[derive(Args)]
pub struct MatchOptions {
    /// Games in a match; an odd number is rounded up, since sides are swapped (default: 100)
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub trials: Option<u64>,

    /// The most generations in a game (default: 2000)
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_generations)]
    generations: Option<u64>,

    /// The board's size (default: three times the larger shape, and at least 64x64)
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<(u64, u64)>,

    /// wrap, bounded or unbounded (default: wrap)
    #[arg(long, value_parser = values::edges(), hide_possible_values = true)]
    edges: Option<Edges>,

    /// What decides a game: population (the default) or territory if both survive, or growth
    #[arg(long, value_parser = values::scoring(), hide_possible_values = true)]
    score: Option<Scoring>,

    /// The same as --score territory
    #[arg(long, conflicts_with = "score")]
    territory: bool,

    /// Play Turney's Immigration Game, which sets the size, edges, generations and score
    #[arg(long, conflicts_with_all = ["generations", "size", "edges", "score", "territory"])]
    arena: bool,

    /// Print a line for each game, instead of each shape
    #[arg(long)]
    each: bool,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    pub seed_and_threads: SeedAndThreads,
}

impl MatchOptions {
    /// The files that these flags read.
    pub fn files(&self) -> Vec<&Path> {
        self.rules.files()
    }

    pub fn detail(&self) -> Detail {
        Detail::of(self.each)
    }

    /// Whether a flag other than the seed and the trials says how the games are played.
    pub fn describes_games(&self) -> bool {
        let has_board = self.size.is_some() || self.edges.is_some() || self.generations.is_some();
        let has_score = self.score.is_some() || self.territory || self.arena;
        has_board || has_score || self.rules.has_rule() || self.rules.concerns_strains()
    }

    /// What the flags and the shapes in `paths` ask for. The rest is as in the stored run.
    pub fn tournament(
        &self,
        competition: Competition,
        paths: &[PathBuf],
        stored: Option<&Tournament>,
    ) -> Result<Tournament, Failure> {
        self.seed_and_threads.start_threads();
        let shapes = load_all(paths)?;

        let Some(stored) = stored else {
            if shapes.is_empty() {
                return Err(UsageError::NothingToResume("the shapes").into());
            }
            let contest = ContestRules::of(&shapes, self.rules.overrides_for(&shapes)?)?;
            let matches = self.applied_to(Match::new(self.seed_and_threads.choose_seed()));
            return Ok(Tournament {
                keeps_games: self.each,
                ..Tournament::new(competition, &shapes, &contest, matches)?
            });
        };

        let rules = self.rules.applied_to(stored.matches.rules)?;
        let mut tournament = Tournament {
            competition,
            matches: self.applied_to(Match {
                rules,
                ..stored.matches
            }),
            keeps_games: self.each || stored.keeps_games,
            has_own_rules: stored.has_own_rules && !self.rules.has_rule(),
            entrants: stored.entrants.clone(),
        };
        if !shapes.is_empty() {
            let own_rule = |shape: &Pattern| shape.only_rule().unwrap_or_default();
            let own = tournament
                .has_own_rules
                .then(|| shapes.iter().map(own_rule).collect());
            let given = Tournament::new(
                competition,
                &shapes,
                &ContestRules { rules, own },
                stored.matches,
            )?;
            tournament.entrants = given.entrants;
        }
        Ok(tournament)
    }

    /// The rules are left as they are.
    fn applied_to(&self, defaults: Match) -> Match {
        let score = self.territory.then_some(Scoring::Territory).or(self.score);
        let mut matches = Match {
            seed: self.seed_and_threads.choose_seed_after(Some(defaults.seed)),
            trials: self.trials.unwrap_or(defaults.trials),
            generations: self.generations.unwrap_or(defaults.generations),
            size: self.size.or(defaults.size),
            edges: self.edges.unwrap_or(defaults.edges),
            rules: defaults.rules,
            scoring: score.unwrap_or(defaults.scoring),
            arena: self.arena || defaults.arena,
        };
        matches.trials = matches.games();
        matches
    }
}
