//! Measures the elite at the end of a generation.

use serde::{Deserialize, Serialize};

use super::choices::Goal;
use super::parameters::{CheckedBreeding, RandomStream};
use super::population::{Member, mean_result};
use super::variation::shuffled;
use crate::engine::{BoardError, Progress};
use crate::lab::arena::{self, GamePair, Seed};

/// How many of its shuffles each of the elite plays a pair of games with.
const SHUFFLES: u64 = 20;

/// How the fittest quarter stood at the end of a generation. Its means have four decimal places.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EliteReport {
    /// The random founders are generation 0.
    pub generation: u64,
    /// The games that have decided fitness so far. Each seed of a partnership plays one.
    pub games: u64,
    /// The mean area of their frames.
    pub area: f64,
    /// The mean share of their cells that are alive.
    pub density: f64,
    /// Their mean result in new games against shuffles of themselves, or against the fixed
    /// opponents if there are any. For a partnership it is the mean of their smaller gains, in cells.
    pub fitness: f64,
}

impl EliteReport {
    pub(super) fn measure(
        generation: u64,
        elite: &[&Member],
        plan: &CheckedBreeding,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let mut areas = 0.0;
        let mut densities = 0.0;
        for member in elite {
            let area = member.seed.area() as f64;
            areas += area;
            densities += member.seed.population() as f64 / area;
        }

        let count = elite.len() as f64;
        let fitness = match plan.parameters.goal {
            Goal::Victory => tested_fitness(generation, elite, plan, progress)?,
            Goal::Partnership => elite.iter().map(|member| member.fitness()).sum::<f64>() / count,
        };
        Ok(Self {
            generation,
            games: plan.games_for(plan.births_by(generation)),
            area: rounded(areas / count),
            density: rounded(densities / count),
            fitness: rounded(fitness),
        })
    }
}

/// The games that chose the elite would overrate it, so it plays new ones.
fn tested_fitness(
    generation: u64,
    elite: &[&Member],
    plan: &CheckedBreeding,
    progress: &Progress,
) -> Result<f64, BoardError> {
    let mut game_pairs = Vec::new();
    let mut rng = plan.rng(RandomStream::Test, generation, 0);

    let shuffles = shuffles_of(elite, generation, plan);
    for (seed, shuffle) in &shuffles {
        game_pairs.push(GamePair::random(
            [seed, shuffle],
            &plan.orientations,
            &mut rng,
        ));
    }
    for opponent in plan.fixed_opponents() {
        for member in elite {
            game_pairs.push(GamePair::random(
                [&member.seed, opponent],
                &plan.orientations,
                &mut rng,
            ));
        }
    }

    let points = arena::play(&game_pairs, plan.rules_of_pair(), progress)?;
    Ok(mean_result(&points))
}

/// Each seed with each of its shuffles. There are none where there are fixed opponents.
fn shuffles_of<'a>(
    elite: &[&'a Member],
    generation: u64,
    plan: &CheckedBreeding,
) -> Vec<(&'a Seed, Seed)> {
    if !plan.opponents.is_empty() {
        return Vec::new();
    }

    let mut rng = plan.rng(RandomStream::Shuffle, generation, 0);
    let mut pairs = Vec::new();
    for member in elite {
        for _ in 0..SHUFFLES {
            pairs.push((&member.seed, shuffled(&member.seed, &mut rng)));
        }
    }
    pairs
}

fn rounded(mean: f64) -> f64 {
    (mean * 1e4).round() / 1e4
}
