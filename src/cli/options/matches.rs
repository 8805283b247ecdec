//! The flags that a match and a tournament share.

use std::path::Path;

use clap::Args;

use super::rules::{RuleOptions, check_rule};
use super::seed::SeedAndThreads;
use super::values;
use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::output::printing::OutputFormat;
use crate::engine::Edges;
use crate::lab::{Match, Scoring};
use crate::pattern::Pattern;
use crate::world::parse_generations;

#[derive(Args)]
pub struct MatchOptions {
    /// Games in a match; an odd number is rounded up, since sides are swapped
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100,
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    trials: u64,

    /// The most generations in a game
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        default_value_t = 2000,
        value_parser = parse_generations
    )]
    generations: u64,

    /// The board's size (default: three times the larger shape, and at least 64x64)
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<(u64, u64)>,

    /// wrap, bounded or unbounded
    #[arg(
        long,
        value_parser = values::edges(),
        default_value = "wrap",
        hide_possible_values = true
    )]
    edges: Edges,

    /// What decides a game: population or territory if both survive, or growth
    #[arg(
        long,
        value_parser = values::scoring(),
        default_value = "population",
        hide_possible_values = true
    )]
    score: Scoring,

    /// The same as --score territory
    #[arg(long, conflicts_with = "score")]
    territory: bool,

    /// Play Turney's Immigration Game, which sets the size, edges, generations and score
    #[arg(long, conflicts_with_all = ["generations", "size", "edges", "score", "territory"])]
    arena: bool,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    /// Print the results as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
}

impl MatchOptions {
    /// The files that these flags read.
    pub fn files(&self) -> Vec<&Path> {
        self.rules.files()
    }

    pub fn output_format(&self) -> OutputFormat {
        OutputFormat::from_flags(self.json, self.csv)
    }

    /// Reads the shapes. They play under the first one's rules, unless flags say otherwise.
    pub fn prepare(&self, paths: &[impl AsRef<Path>]) -> Result<(Match, Vec<Pattern>), Failure> {
        self.seed_and_threads.start_threads();

        let mut shapes = Vec::new();
        for path in paths {
            shapes.push(load(path.as_ref())?);
        }

        let first_rules = shapes.first().map(Pattern::rules).unwrap_or_default();
        let rules = self.rules.applied_to(first_rules)?;
        if !self.rules.has_rule() {
            for shape in &shapes {
                check_rule(shape, rules.life)?;
            }
        }

        let scoring = if self.territory {
            Scoring::Territory
        } else {
            self.score
        };
        let parameters = Match {
            seed: self.seed_and_threads.choose_seed(),
            trials: self.trials,
            generations: self.generations,
            size: self.size,
            edges: self.edges,
            rules,
            scoring,
            arena: self.arena,
        };
        Ok((parameters, shapes))
    }
}
