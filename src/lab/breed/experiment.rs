//! Breeding as an experiment. A unit is a generation.

use serde::{Deserialize, Serialize};

use super::Breeder;
use super::choices::{Goal, Variation};
use super::parameters::Breeding;
use super::state::BreedingState;
use super::table::GenerationsTable;
use crate::engine::{BoardError, Progress, Rules};
use crate::lab::experiment::{
    Argument, Detail, Experiment, Extent, Fields, InputPattern, Table, Units, rule_arguments,
};
use crate::pattern::Pattern;

/// A [`Breeding`] in a form that can be stored and compared.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredBreeding", into = "StoredBreeding")]
pub struct BreedingExperiment {
    breeding: Breeding,
    /// The same shapes as those that it is against.
    opponents: Vec<InputPattern>,
}

impl BreedingExperiment {
    pub fn new(breeding: Breeding) -> Result<Self, BoardError> {
        let mut opponents = Vec::new();
        for shape in &breeding.against {
            opponents.push(InputPattern::contestant(shape)?);
        }
        Ok(Self {
            breeding,
            opponents,
        })
    }

    pub fn breeding(&self) -> &Breeding {
        &self.breeding
    }

    /// The same parameters but for the number of generations.
    pub fn with_generations(&self, generations: u64) -> Self {
        let mut other = self.clone();
        other.breeding.generations = generations;
        other
    }

    /// The generations over which the cap on area rises, if they are not all of the run's.
    fn ramp(&self) -> Option<u64> {
        let ramp = self.breeding.ramp_generations;
        ramp.filter(|&ramp| ramp != self.breeding.generations)
    }
}

/// The opponents' names and order change no result, so they do not count.
impl PartialEq for BreedingExperiment {
    fn eq(&self, other: &Self) -> bool {
        let breeders = [self, other].map(|run| Breeder::new(run.breeding.clone()));
        let [Ok(one), Ok(another)] = breeders else {
            return false;
        };
        self.arguments() == other.arguments() && one.has_opponents_of(&another)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredBreeding {
    seed: u64,
    population: u64,
    generations: u64,
    ramp: Option<u64>,
    goal: Goal,
    variation: Variation,
    rules: Rules,
    against: Vec<InputPattern>,
}

impl From<BreedingExperiment> for StoredBreeding {
    fn from(experiment: BreedingExperiment) -> Self {
        let breeding = experiment.breeding;
        Self {
            seed: breeding.seed,
            population: breeding.population,
            generations: breeding.generations,
            ramp: breeding.ramp_generations,
            goal: breeding.goal,
            variation: breeding.variation,
            rules: breeding.rules,
            against: experiment.opponents,
        }
    }
}

impl From<StoredBreeding> for BreedingExperiment {
    fn from(stored: StoredBreeding) -> Self {
        let shapes = stored.against.iter().map(InputPattern::pattern);
        let breeding = Breeding {
            seed: stored.seed,
            population: stored.population,
            generations: stored.generations,
            ramp_generations: stored.ramp,
            goal: stored.goal,
            variation: stored.variation,
            rules: stored.rules,
            against: shapes.cloned().collect(),
        };
        Self {
            breeding,
            opponents: stored.against,
        }
    }
}

impl Experiment for BreedingExperiment {
    const IS_SEQUENTIAL: bool = true;

    type Results = BreedingState;
    /// It holds the games that have been played ahead.
    type Cache = Option<Breeder>;

    fn units(&self) -> Result<u64, BoardError> {
        Breeder::new(self.breeding.clone())?;
        // The founders are a generation too.
        Ok(self.breeding.generations + 1)
    }

    fn run(
        &self,
        units: Units,
        state: &mut BreedingState,
        cache: &mut Option<Breeder>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let breeder = match cache {
            Some(breeder) => breeder,
            None => cache.insert(Breeder::resume(self.breeding.clone(), state.clone())?),
        };
        let mut generations = units.turns;
        let outcome = generations.try_for_each(|_| breeder.next_generation(progress).map(drop));
        state.clone_from(breeder.state());
        outcome
    }

    fn finished_units(&self, state: &BreedingState) -> u64 {
        state.reports().len() as u64
    }

    fn extent(&self, state: &BreedingState) -> Extent {
        Extent {
            done: self.finished_units(state).saturating_sub(1),
            total: self.breeding.generations,
            noun: "generations",
        }
    }

    /// Its only shard is the whole.
    fn merge(&self, mut shards: Vec<BreedingState>) -> BreedingState {
        shards.pop().unwrap_or_default()
    }

    fn could_produce(&self, _: Units, state: &BreedingState) -> bool {
        Breeder::resume(self.breeding.clone(), state.clone()).is_ok()
    }

    fn extended_to(&self, asked: &Self) -> Option<Self> {
        let generations = asked.breeding.generations;
        let is_longer = generations > self.breeding.generations;
        if !is_longer || self.with_generations(generations) != *asked {
            return None;
        }
        let mut longer = self.clone();
        longer.breeding.extend_to(generations);
        Some(longer)
    }

    fn table<'a>(&'a self, state: &'a BreedingState, _: Detail) -> Box<dyn Table + 'a> {
        let breeding = &self.breeding;
        Box::new(GenerationsTable { breeding, state })
    }

    fn method(&self, _: &BreedingState) -> Fields {
        let breeding = &self.breeding;
        let names: Vec<&str> = self.opponents.iter().map(InputPattern::name).collect();
        Fields::default()
            .with("seed", breeding.seed)
            .with_rules(breeding.rules)
            .with("goal", breeding.goal)
            .with("variation", breeding.variation)
            .with("population", breeding.population)
            .with("generations", breeding.generations)
            .with("against", (!names.is_empty()).then(|| names.join(", ")))
    }

    fn finds(&self, state: &BreedingState) -> Result<Vec<Pattern>, BoardError> {
        state.elite(&self.breeding)
    }

    fn command(&self) -> &'static str {
        "breed"
    }

    fn arguments(&self) -> Vec<Argument> {
        let breeding = &self.breeding;
        let mut arguments = vec![
            Argument::value("--goal", breeding.goal),
            Argument::value("--variation", breeding.variation),
            Argument::value("--population", breeding.population),
            Argument::value("--generations", breeding.generations),
        ];
        arguments.extend(self.ramp().map(|ramp| Argument::value("--ramp", ramp)));
        arguments.extend(rule_arguments(breeding.rules));
        arguments.push(Argument::value("--seed", breeding.seed));
        if !self.opponents.is_empty() {
            arguments.extend([Argument::Switch("--against"), Argument::Inputs]);
        }
        arguments
    }

    fn inputs(&self) -> &[InputPattern] {
        &self.opponents
    }
}
