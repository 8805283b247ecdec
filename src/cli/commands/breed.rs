//! `duolife breed`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::cli::experiment::{ExperimentOptions, Resumption, Runner, RunnerOutputs};
use crate::cli::failure::Failure;
use crate::cli::input::load_all;
use crate::cli::options::rules::RuleOptions;
use crate::cli::options::seed::SeedAndThreads;
use crate::cli::options::values;
use crate::cli::output::folder::FolderOptions;
use crate::cli::output::printing::OutputFormat;
use crate::lab::breed::{BreedingExperiment, MAX_GENERATIONS, MAX_POPULATION, MIN_POPULATION};
use crate::lab::experiment::{Detail, Experiment, Run};
use crate::lab::tournament::agreed_rules;
use crate::lab::{Breeding, Goal, Variation};

// No flag has a default of its own, since one that is left out takes a checkpoint's value.
#[derive(Args)]
pub struct BreedCommand {
    /// What the seeds are bred for: victory or partnership (default: victory)
    #[arg(long, value_name = "GOAL")]
    goal: Option<Goal>,

    /// How a child differs from its parent: flip, resize, cross or fuse (default: resize)
    #[arg(long, value_name = "LEVEL")]
    variation: Option<Variation>,

    /// The number of living seeds, from 2 to 2000 (default: 200)
    #[arg(
        long,
        value_name = "N",
        value_parser = |text: &str| values::count_in(text, MIN_POPULATION..=MAX_POPULATION)
    )]
    population: Option<u64>,

    /// Generations of as many births as there are seeds, up to 100000; more than a checkpoint's
    /// extends its run (default: 100)
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        value_parser = |text: &str| values::count_in(text, 0..=MAX_GENERATIONS)
    )]
    generations: Option<u64>,

    /// The generations over which the cap on a seed's area rises (default: the run's first length)
    #[arg(
        long,
        value_name = "N",
        value_parser = |text: &str| values::count_in(text, 1..=MAX_GENERATIONS)
    )]
    ramp: Option<u64>,

    /// Breed an answer to these shapes, instead of setting the seeds against each other
    #[arg(long, value_name = "FILE", num_args = 1..)]
    against: Vec<PathBuf>,

    #[command(flatten)]
    folder: FolderOptions,

    #[command(flatten)]
    experiment: ExperimentOptions,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
}

impl BreedCommand {
    pub fn execute(self) -> Result<(), Failure> {
        self.seed_and_threads.start_threads();
        let stored = Resumption::from_checkpoint("breed", &self.experiment)?;
        let parameters = self.parameters(stored.parameters())?;

        let mut inputs = self.rules.files();
        inputs.extend(self.against.iter().map(PathBuf::as_path));
        let outputs = RunnerOutputs {
            format: self.experiment.format(),
            detail: Detail::Totals,
            shard: None,
            folder: Some(&self.folder),
            inputs,
        };
        let mut runner = Runner::new(stored, parameters, &outputs)?;

        let outcome = runner.execute();
        if outputs.format != OutputFormat::Table {
            return outcome;
        }
        Failure::all([outcome, print_champion(runner.run())])
    }

    fn parameters(
        &self,
        stored: Option<&BreedingExperiment>,
    ) -> Result<BreedingExperiment, Failure> {
        let mut against = load_all(&self.against)?;
        let defaults = match stored {
            Some(stored) => stored.breeding().clone(),
            None => Breeding {
                rules: agreed_rules(&against, self.rules.overrides_for(&against)?)?,
                ..Breeding::new(self.seed_and_threads.choose_seed())
            },
        };
        if against.is_empty() {
            against = defaults.against;
        }

        let breeding = Breeding {
            seed: self.seed_and_threads.choose_seed_after(Some(defaults.seed)),
            population: self.population.unwrap_or(defaults.population),
            generations: self.generations.unwrap_or(defaults.generations),
            ramp_generations: self.ramp.or(defaults.ramp_generations),
            goal: self.goal.unwrap_or(defaults.goal),
            variation: self.variation.unwrap_or(defaults.variation),
            rules: self.rules.applied_to(defaults.rules)?,
            against,
        };
        Ok(BreedingExperiment::new(breeding)?)
    }
}

/// Ends a table with the best seed so far, which a run without `--output` would lose.
fn print_champion(run: &Run<BreedingExperiment>) -> Result<(), Failure> {
    let elite = run.parameters().finds(run.results())?;
    if run.has_results()
        && let Some(champion) = elite.first()
    {
        writeln!(io::stdout())?;
        // The rule file that Golly needs would scroll the results away.
        write!(io::stdout(), "{}", champion.to_compact_text()?)?;
    }
    Ok(())
}
