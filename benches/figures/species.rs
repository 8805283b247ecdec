//! How the species of a Build duel fare against each other.

use duolife::internals::{Difficulty, fair_species};
use duolife::{Board, Rule, Rules, Scoring, Strain, contest};
use rayon::prelude::*;

use crate::armies::army;

/// Each is played from both seats.
const DUELS: u64 = 500;
const GENERATIONS: u64 = 1000;

pub fn fairness() {
    let species = fair_species();
    let armies: Vec<_> = species.iter().map(|one| armies_of(one.rule)).collect();

    for (index, one) in species.iter().enumerate() {
        for rival in index..species.len() {
            let on_the_left = share_of_first(&armies[index][0], &armies[rival][1]);
            let on_the_right = 100.0 - share_of_first(&armies[rival][0], &armies[index][1]);
            let mean = on_the_left.midpoint(on_the_right);
            println!(
                "{} against {}: {mean:.0}% ({on_the_left:.0}% on the left, \
                 {on_the_right:.0}% on the right)",
                one.name, species[rival].name
            );
        }
    }
}

/// For each seat, the armies that the computer builds at Medium when it has this species.
fn armies_of(rule: Rule) -> [Vec<Board>; 2] {
    Strain::BOTH.map(|side| {
        let first_seed = if side == Strain::First { 0 } else { DUELS };
        let seeds = (first_seed..first_seed + DUELS).into_par_iter();
        let build = |seed| army(seed, rule.into(), side, Difficulty::Medium.into());
        seeds.map(build).collect()
    })
}

/// The first strain's wins in percent, with a draw as half.
fn share_of_first(lefts: &[Board], rights: &[Board]) -> f64 {
    let points = lefts
        .par_iter()
        .zip(rights)
        .map(|(left, right)| match winner_of(left, right) {
            Some(Strain::First) => 1.0,
            Some(Strain::Second) => 0.0,
            None => 0.5,
        });
    100.0 * points.sum::<f64>() / lefts.len() as f64
}

fn winner_of(left: &Board, right: &Board) -> Option<Strain> {
    let mut board = left.clone();
    for (point, strain) in right.cells() {
        board.set(point, Some(strain)).unwrap();
    }
    let mut rules = Rules::from(left.rules().life);
    rules.second_rule = Some(right.rules().life);
    board.set_rules(rules);

    let verdict = contest(&mut board, GENERATIONS, Scoring::Population).unwrap();
    verdict.unwrap().winner
}
