//! `duolife sweep`, whole or in shards.

mod printing;
mod shard;

use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::{Failure, UsageError};
use crate::cli::options::seed::SeedAndThreads;
use crate::cli::options::values::{self, RuleChoice};
use crate::cli::output::printing::{OutputFormat, print_json, print_message};
use crate::cli::output::progress::with_progress;
use crate::cli::shards::error::MergeError;
use crate::engine::{Edges, Rule};
use crate::lab::Shard;
use crate::lab::sweep::{SoupEnd, Sweep};
use crate::pattern::{course, disk};
use crate::world::parse_generations;

#[derive(Args)]
pub struct SweepCommand {
    /// With --merge, the files that the shards printed
    #[arg(value_name = "FILE", requires = "merge")]
    files: Vec<PathBuf>,

    /// The size of each soup, which fills its board
    #[arg(
        long,
        value_name = "WxH",
        value_parser = values::size,
        required_unless_present = "merge"
    )]
    size: Option<(u64, u64)>,

    /// wrap, bounded or unbounded (default: wrap)
    #[arg(long, value_parser = values::edges(), hide_possible_values = true)]
    edges: Option<Edges>,

    /// Soups for each combination (default: 100)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    trials: Option<u64>,

    /// The most generations for a soup (default: 2000)
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_generations)]
    generations: Option<u64>,

    /// Densities, like 20%,35%,0.5 (default: 35%)
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::density)]
    random: Option<Vec<f64>>,

    /// The first strain's shares of the live cells (default: 50%)
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::share)]
    share: Option<Vec<f64>>,

    /// off, on or off,on (default: off)
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        value_parser = values::switch(),
        hide_possible_values = true
    )]
    kill: Option<Vec<bool>>,

    /// on, off or on,off (default: on)
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        value_parser = values::switch(),
        hide_possible_values = true
    )]
    reproduction: Option<Vec<bool>>,

    /// Life-like rules, like Life,B36/S23 (default: Life)
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::rule)]
    rule: Option<Vec<RuleChoice>>,

    /// Print a line for each soup, instead of each combination
    #[arg(long)]
    each: bool,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    /// Print the results as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Play only part I of N, counted from 1, and print it for --merge
    #[arg(
        long,
        value_name = "I/N",
        value_parser = values::shard,
        requires = "seed",
        conflicts_with_all = ["merge", "csv"]
    )]
    shard: Option<Shard>,

    /// Give the results from the output of every shard, instead of playing
    #[arg(long, requires = "files")]
    merge: bool,

    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
}

impl SweepCommand {
    pub fn execute(self) -> Result<(), Failure> {
        if self.merge {
            return self.merge_shards();
        }

        self.seed_and_threads.start_threads();
        let mut sweep = self.applied_to(Sweep::new((0, 0), 0))?;
        let soups = sweep.checked_soups()?;
        sweep.seed = self.seed_and_threads.choose_seed();

        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut ends = Vec::new();
        let outcome = with_progress(|progress| sweep.play_shard(shard, &mut ends, progress));

        if let Some(shard) = self.shard {
            outcome?;
            print_json(&shard::shard_of(sweep, shard, ends))?;
            return Ok(());
        }

        // What was finished is still given when a limit or a signal ends the sweep early.
        if outcome.is_err() {
            print_message(format_args!(
                "stopped after {} of {soups} soups",
                ends.len()
            ));
        }
        let printed = self.print(&sweep, &ends);
        Failure::all([outcome.map_err(Failure::from), printed])
    }

    fn merge_shards(&self) -> Result<(), Failure> {
        let (sweep, ends) = shard::merged(&self.files)?;
        if self.applied_to(sweep.clone())? != sweep {
            return Err(MergeError::OtherFlags.into());
        }
        self.print(&sweep, &ends)
    }

    /// `defaults`, with every flag that was given in place of its own value.
    fn applied_to(&self, defaults: Sweep) -> Result<Sweep, Failure> {
        let rules = match &self.rule {
            Some(choices) => choices.iter().map(life_rule).collect::<Result<_, _>>()?,
            None => defaults.rules,
        };
        Ok(Sweep {
            seed: self.seed_and_threads.known_seed().unwrap_or(defaults.seed),
            size: self.size.unwrap_or(defaults.size),
            edges: self.edges.unwrap_or(defaults.edges),
            trials: self.trials.unwrap_or(defaults.trials),
            generations: self.generations.unwrap_or(defaults.generations),
            densities: self.random.clone().unwrap_or(defaults.densities),
            shares: self.share.clone().unwrap_or(defaults.shares),
            kill: self.kill.clone().unwrap_or(defaults.kill),
            reproduction: self.reproduction.clone().unwrap_or(defaults.reproduction),
            rules,
        })
    }

    fn print(&self, sweep: &Sweep, ends: &[SoupEnd]) -> Result<(), Failure> {
        if ends.is_empty() {
            return Ok(());
        }
        let format = OutputFormat::from_flags(self.json, self.csv);

        let rows = sweep.rows(ends);
        if self.each {
            printing::print_soups(&rows, format)?;
        } else {
            printing::print_rows(&rows, sweep.seed, format)?;
        }
        Ok(())
    }
}

fn life_rule(choice: &RuleChoice) -> Result<Rule, Failure> {
    match choice {
        RuleChoice::Life(rule) => Ok(*rule),
        RuleChoice::File(path) => Ok(disk::open(path, course::read_rule)?),
        RuleChoice::Elementary(_) => Err(UsageError::ElementaryRuleForStrains.into()),
    }
}
