//! What a run has reached, and the shapes that can be had from it.

use serde::{Deserialize, Serialize};

use super::choices::Goal;
use super::parameters::{Breeding, CheckedBreeding, RandomStream};
use super::population::{self, Member};
use super::report::EliteReport;
use super::variation;
use crate::engine::{Board, BoardError};
use crate::lab::arena::{Game, POINTS_A_PAIR, Seed};
use crate::lab::relationship::runs_of;
use crate::pattern::{Notes, Pattern};

/// With its parameters, all that a run needs to go on to the same result. It holds no random state,
/// since every choice is drawn from the run's seed and a birth's number.
///
/// No method plays a game, and none panics on a state that no run could reach.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BreedingState {
    /// How many seeds there have been, founders included.
    pub(super) births: u64,
    pub(super) members: Vec<Member>,
    /// One for each finished generation.
    pub(super) reports: Vec<EliteReport>,
    /// The fittest seed at the end of each of those generations, if it was recorded.
    pub(super) champions: Vec<Option<Seed>>,
}

impl BreedingState {
    /// The generations that are finished, in order.
    pub fn reports(&self) -> &[EliteReport] {
        &self.reports
    }

    /// The fittest seed at the end of a generation, if that is finished and its seed was recorded.
    pub fn champion(
        &self,
        parameters: &Breeding,
        generation: u64,
    ) -> Result<Option<Pattern>, BoardError> {
        let index = usize::try_from(generation).unwrap_or(usize::MAX);
        let Some(Some(seed)) = self.champions.get(index) else {
            return Ok(None);
        };
        let name = format!("Champion of generation {generation}");
        shape_of(seed, parameters, &name, &origin(parameters)).map(Some)
    }

    /// The fittest quarter as it stands, best first.
    pub fn elite(&self, parameters: &Breeding) -> Result<Vec<Pattern>, BoardError> {
        let mut shapes = Vec::new();
        for (rank, member) in (1..).zip(population::elite(&self.members)) {
            let name = format!("Champion {rank}");
            let pedigree = pedigree(member, parameters);
            shapes.push(shape_of(&member.seed, parameters, &name, &pedigree)?);
        }
        Ok(shapes)
    }

    /// The start of a game in which the fittest seed is the first strain, and the second is a fixed
    /// opponent or else a shuffle of it. For a partnership, it is the fittest seed on the plane.
    pub fn exhibition(&self, parameters: &Breeding) -> Result<Option<Board>, BoardError> {
        let Some(&leader) = population::elite(&self.members).first() else {
            return Ok(None);
        };
        if parameters.goal == Goal::Partnership {
            let [together, ..] = runs_of(&leader.seed.to_layer()?, parameters.rules)?;
            return Ok(Some(together));
        }

        let plan = CheckedBreeding::new(parameters.clone())?;
        let mut rng = plan.rng(RandomStream::Exhibition, leader.birth, 0);
        let shuffle = variation::shuffled(&leader.seed, &mut rng);
        let rival = plan.opponents.first().unwrap_or(&shuffle);

        let game = Game::random([&leader.seed, rival], &plan.orientations, &mut rng);
        game.board(parameters.rules).map(Some)
    }

    /// Whether a run with these parameters could have reached it.
    pub(super) fn is_possible(&self, plan: &CheckedBreeding) -> bool {
        let goal = plan.parameters.goal;
        let mut champions = self.champions.iter().flatten();
        let mut members = self.members.iter();
        self.has_possible_counts(plan)
            && champions.all(|seed| variation::is_possible(seed, goal))
            && members.all(|member| self.is_possible_member(member, plan))
    }

    fn has_possible_counts(&self, plan: &CheckedBreeding) -> bool {
        let population = plan.parameters.population;
        let finished = self.reports.len() as u64;
        let generations = self.reports.iter().map(|report| report.generation);
        self.births <= plan.all_births()
            && (finished * population..=plan.births_by(finished)).contains(&self.births)
            && self.members.len() as u64 == self.births.min(population)
            && self.champions.len() == self.reports.len()
            && generations.eq(0..finished)
    }

    fn is_possible_member(&self, member: &Member, plan: &CheckedBreeding) -> bool {
        let goal = plan.parameters.goal;
        let game_pairs = match goal {
            Goal::Partnership => 0,
            Goal::Victory if plan.opponents.is_empty() => self.members.len(),
            Goal::Victory => plan.fixed_opponents().len(),
        };
        member.birth < self.births
            && variation::is_possible(&member.seed, goal)
            && member.gains.is_some() == (goal == Goal::Partnership)
            && member.points.len() == game_pairs
            && member.points.iter().all(|&points| points <= POINTS_A_PAIR)
    }
}

fn shape_of(
    seed: &Seed,
    parameters: &Breeding,
    name: &str,
    description: &str,
) -> Result<Pattern, BoardError> {
    let mut rules = parameters.rules;
    if !parameters.against.is_empty() {
        // The second rule is the opponents'.
        rules = rules.with_shared_rule(rules.life);
    }
    let shape = seed.to_pattern()?.with_rules(rules);
    Ok(shape.with_notes(Notes::new(name, "", description)))
}

fn origin(parameters: &Breeding) -> String {
    format!(
        "Bred by {} with seed {}, in a population of {}.",
        parameters.variation, parameters.seed, parameters.population
    )
}

fn pedigree(member: &Member, parameters: &Breeding) -> String {
    let rivals = if parameters.against.is_empty() {
        "its population"
    } else {
        "the shapes that it answers"
    };
    let record = match member.gains {
        Some([first, second]) => {
            format!("Its strains gain {first} and {second} cells from company.")
        }
        None => format!(
            "Its mean result in the arena against {rivals} was {:.3}.",
            member.fitness()
        ),
    };
    format!(
        "{} Born in generation {} of {}.\n{record}",
        origin(parameters),
        member.birth / parameters.population.max(1),
        parameters.generations,
    )
}
