use proptest::prelude::*;

use super::*;
use crate::engine::{Edges, SeededRng};
use crate::testing::seeded;

#[test]
fn the_first_answer_wins_and_with_none_the_cell_stays() {
    let mut world = Automaton::new(Grid::new(Edges::Bounded, 3, 1).unwrap())
        .unwrap()
        .neighbor_rule(|_, neighbors| (neighbors[3] == 5).then_some(1))
        .rule(|state, live| (state == 9 && live == 1).then_some(2));
    world.set((1, 0), 5);

    world.step(1);

    assert_eq!(world.to_string(), "251\n");
}

#[test]
fn the_unbounded_plane_is_refused() {
    let error = Automaton::new(Grid::UNBOUNDED).unwrap_err();

    assert_eq!(error, BoardError::NeedsEdges { world: None });
    assert_eq!(error.to_string(), "this world needs a board with edges");
}

/// Random cells under a random counting rule, which sometimes passes or answers above 9.
fn random_automaton(grid: Grid, seed: u64) -> Automaton {
    let rule = move |state: u8, live: usize| {
        let question = u64::from(state) * 9 + live as u64;
        let roll = SeededRng::new(seed, question).below(16) as u8;
        (roll < 13).then_some(roll)
    };

    let mut automaton = Automaton::new(grid).unwrap().rule(rule);
    let mut rng = SeededRng::new(seed, 99);
    for point in grid.extent().points() {
        automaton.set(point, rng.below(16) as u8);
    }
    automaton
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_table_agrees_with_asking_cell_by_cell(
        width in 3..200u64,
        height in 3..9u64,
        wraps: bool,
        seed: u64,
    ) {
        let edges = if wraps { Edges::Wrap } else { Edges::Bounded };
        let mut tabled = random_automaton(Grid::new(edges, width, height).unwrap(), seed);
        let mut asked = tabled.clone().neighbor_rule(|_, _| None);

        tabled.step(2);
        asked.step(2);

        prop_assert_eq!(tabled.to_string(), asked.to_string());
    }
}
