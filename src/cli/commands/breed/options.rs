//! The flags that say what is bred.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::cli::failure::{Failure, ResumeError};
use crate::cli::input::load;
use crate::cli::options::rules::{RuleOptions, check_rule};
use crate::cli::options::seed::SeedAndThreads;
use crate::lab::breed::{MAX_GENERATIONS, MAX_POPULATION, MIN_POPULATION};
use crate::lab::{Breeder, Breeding, Goal, Variation};
use crate::pattern::Pattern;

// No flag has a default of its own, since one that is left out takes a checkpoint's value.
#[derive(Args)]
pub struct BreedingOptions {
    /// What the seeds are bred for: victory or partnership (default: victory)
    #[arg(long, value_name = "GOAL", conflicts_with = "checkpoint")]
    goal: Option<Goal>,

    /// How a child differs from its parent: flip, resize, cross or fuse (default: resize)
    #[arg(
        long,
        value_name = "LEVEL",
        value_parser = variation(),
        hide_possible_values = true
    )]
    variation: Option<Variation>,

    /// The number of living seeds, from 2 to 2000 (default: 200)
    #[arg(
        long,
        value_name = "N",
        value_parser = value_parser!(u64).range(MIN_POPULATION..=MAX_POPULATION)
    )]
    population: Option<u64>,

    /// Generations of as many births as there are seeds, up to 100000 (default: 100)
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        value_parser = value_parser!(u64).range(..=MAX_GENERATIONS)
    )]
    generations: Option<u64>,

    /// Breed an answer to these shapes, instead of setting the seeds against each other
    #[arg(long, value_name = "FILE", num_args = 1..)]
    against: Vec<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
}

fn variation() -> impl TypedValueParser<Value = Variation> {
    let names = PossibleValuesParser::new(["flip", "resize", "cross", "fuse"]);
    names.map(|name| match name.as_str() {
        "flip" => Variation::Flip,
        "cross" => Variation::Cross,
        "fuse" => Variation::Fuse,
        _ => Variation::Resize,
    })
}

impl BreedingOptions {
    /// The files that these flags read.
    pub fn files(&self) -> Vec<&Path> {
        let mut files = self.rules.files();
        files.extend(self.against.iter().map(PathBuf::as_path));
        files
    }

    /// A new run, or the stored one if no flag contradicts it.
    pub fn prepare(&self, stored: Option<Breeder>) -> Result<Breeder, Failure> {
        self.seed_and_threads.start_threads();

        let mut against = Vec::new();
        for path in &self.against {
            against.push(load(path)?);
        }

        let Some(stored) = stored else {
            return self.new_run(against);
        };
        let mut asked = self.applied_to(stored.parameters().clone())?;
        if !against.is_empty() {
            asked.against = against;
        }
        if let Some(flag) = differing_flag(&Breeder::new(asked)?, &stored) {
            return Err(ResumeError::OtherParameters(flag).into());
        }
        Ok(stored)
    }

    /// It is played under the first opponent's rules, unless flags say otherwise.
    fn new_run(&self, against: Vec<Pattern>) -> Result<Breeder, Failure> {
        let mut parameters = Breeding::new(self.seed_and_threads.choose_seed());
        parameters.rules = against.first().map(Pattern::rules).unwrap_or_default();
        parameters.against = against;

        let parameters = self.applied_to(parameters)?;
        if !self.rules.has_rule() {
            for shape in &parameters.against {
                check_rule(shape, parameters.rules.life)?;
            }
        }
        Ok(Breeder::new(parameters)?)
    }

    fn applied_to(&self, parameters: Breeding) -> Result<Breeding, Failure> {
        Ok(Breeding {
            seed: self
                .seed_and_threads
                .given_seed()
                .unwrap_or(parameters.seed),
            population: self.population.unwrap_or(parameters.population),
            generations: self.generations.unwrap_or(parameters.generations),
            goal: self.goal.unwrap_or(parameters.goal),
            variation: self.variation.unwrap_or(parameters.variation),
            rules: self.rules.applied_to(parameters.rules)?,
            ..parameters
        })
    }
}

fn differing_flag(one: &Breeder, other: &Breeder) -> Option<&'static str> {
    let a = one.parameters();
    let b = other.parameters();
    let agreements = [
        ("--seed", a.seed == b.seed),
        ("--population", a.population == b.population),
        ("--generations", a.generations == b.generations),
        ("--variation", a.variation == b.variation),
        ("--rule", a.rules.life == b.rules.life),
        (
            "--reproduction",
            a.rules.reproduction == b.rules.reproduction,
        ),
        ("--kill", a.rules.kill == b.rules.kill),
        ("--against", one.has_opponents_of(other)),
    ];
    let (flag, _) = agreements.into_iter().find(|(_, agrees)| !agrees)?;
    Some(flag)
}
