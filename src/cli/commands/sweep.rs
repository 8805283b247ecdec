//! `duolife sweep`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::experiment::{ExperimentOptions, Resumption, Runner, RunnerOutputs, ShardOptions};
use crate::cli::failure::{Failure, UsageError};
use crate::cli::options::rules::rule_for_strains;
use crate::cli::options::seed::SeedAndThreads;
use crate::cli::options::values::{self, RuleChoice};
use crate::engine::{Edges, Rule};
use crate::lab::Sweep;
use crate::lab::experiment::Detail;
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
        required_unless_present_any = ["merge", "checkpoint"]
    )]
    size: Option<(u64, u64)>,

    /// wrap, bounded or unbounded (default: wrap)
    #[arg(long, value_parser = values::edges(), hide_possible_values = true)]
    edges: Option<Edges>,

    /// Soups for each combination (default: 100)
    #[arg(long, value_name = "N", value_parser = values::count)]
    trials: Option<u64>,

    /// The most generations for a soup to come to its verdict in (default: 100000)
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

    /// off, on or off,on (default: off)
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        value_parser = values::switch(),
        hide_possible_values = true
    )]
    conversion: Option<Vec<bool>>,

    /// Rules, like Life,B36/S23 (default: Life)
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::rule)]
    rule: Option<Vec<RuleChoice>>,

    /// The second strain's rules, each of which meets each --rule (default: the same for both)
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::rule)]
    second_rule: Option<Vec<RuleChoice>>,

    /// Print a line for each soup, instead of each combination
    #[arg(long)]
    each: bool,

    #[command(flatten)]
    experiment: ExperimentOptions,

    #[command(flatten)]
    sharding: ShardOptions,

    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
}

impl SweepCommand {
    pub fn execute(self) -> Result<(), Failure> {
        self.seed_and_threads.start_threads();
        let stored = Resumption::find("sweep", &self.experiment, &self.sharding, &self.files)?;
        let sweep = match stored.parameters() {
            Some(sweep) => self.applied_to(Sweep::clone(sweep))?,
            None => self.new_sweep()?,
        };

        let outputs = RunnerOutputs {
            format: self.experiment.format(),
            detail: Detail::of(self.each),
            shard: self.sharding.shard,
            folder: None,
            inputs: self.rule_files(),
        };
        Runner::new(stored, sweep, &outputs)?.execute()
    }

    fn new_sweep(&self) -> Result<Sweep, Failure> {
        let size = self.size.ok_or(UsageError::NothingToResume("--size"))?;
        let mut sweep = self.applied_to(Sweep::new(size, 0))?;
        // A fresh seed is reported, so it is chosen only for a sweep that can be played.
        sweep.checked_soups()?;
        sweep.seed = self.seed_and_threads.choose_seed();
        Ok(sweep)
    }

    fn rule_files(&self) -> Vec<&Path> {
        let choices = self.rule.iter().chain(&self.second_rule).flatten();
        choices.filter_map(RuleChoice::file).collect()
    }

    /// `defaults`, with every flag that was given in place of its own value.
    fn applied_to(&self, defaults: Sweep) -> Result<Sweep, Failure> {
        Ok(Sweep {
            seed: self.seed_and_threads.given_seed().unwrap_or(defaults.seed),
            size: self.size.unwrap_or(defaults.size),
            edges: self.edges.unwrap_or(defaults.edges),
            trials: self.trials.unwrap_or(defaults.trials),
            generations: self.generations.unwrap_or(defaults.generations),
            densities: self.random.clone().unwrap_or(defaults.densities),
            shares: self.share.clone().unwrap_or(defaults.shares),
            kill: self.kill.clone().unwrap_or(defaults.kill),
            reproduction: self.reproduction.clone().unwrap_or(defaults.reproduction),
            conversion: self.conversion.clone().unwrap_or(defaults.conversion),
            rules: rules_or(self.rule.as_deref(), defaults.rules)?,
            second_rules: rules_or(self.second_rule.as_deref(), defaults.second_rules)?,
        })
    }
}

fn rules_or(choices: Option<&[RuleChoice]>, defaults: Vec<Rule>) -> Result<Vec<Rule>, Failure> {
    match choices {
        Some(choices) => choices.iter().map(rule_for_strains).collect(),
        None => Ok(defaults),
    }
}
