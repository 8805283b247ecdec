//! Boards that repeat skip ahead.

use proptest::prelude::*;

use super::GLIDER;
use crate::engine::{Board, Edges, Grid, Point, Progress, Rule, Soup, Strain};
use crate::testing::{layer_of, seeded};

const TRILLION: u64 = 1_000_000_000_000;

fn torus_with(cells: &str, width: u64, height: u64) -> Board {
    let mut board = Board::new(Grid::new(Edges::Wrap, width, height).unwrap());
    board.overlay(&layer_of(cells), Point::new(8, 8)).unwrap();
    board.track_territory();
    board
}

/// Samples are of every generation, so a board that gives them skips none.
fn step_every_generation(board: &mut Board, generations: u64) {
    let mut samples = Vec::new();
    let outcome = board.advance(generations, &Progress::default(), Some(&mut samples));
    outcome.unwrap();
}

#[test]
fn a_glider_on_a_torus_skips_its_laps() {
    const LAP: u64 = 4 * 21 * 20;
    let mut far = torus_with(GLIDER, 21, 20);
    let mut near = far.clone();

    far.step(TRILLION).unwrap();
    step_every_generation(&mut near, LAP + TRILLION % LAP);

    assert_eq!(far.generation(), TRILLION);
    assert_eq!(far.layer(), near.layer());
    assert_eq!(far.territory_layer(), near.territory_layer());
}

#[test]
fn an_edit_ends_a_cycle() {
    let mut board = torus_with(GLIDER, 21, 20);
    board.step(TRILLION).unwrap();
    board.set((0, 0), Some(Strain::Second)).unwrap();
    let mut reference = board.clone();

    board.step(60_000).unwrap();
    step_every_generation(&mut reference, 60_000);

    assert!(board == reference);
}

#[test]
fn new_rules_end_a_cycle() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let mut board = torus_with(GLIDER, 16, 16);
    board.step(TRILLION).unwrap();
    board.set_rules(seeds.into());
    let mut reference = board.clone();

    board.step(1000).unwrap();
    step_every_generation(&mut reference, 1000);

    assert!(board == reference);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn skipping_changes_neither_cells_nor_territory(
        seed: u64,
        side in 4..9u64,
        rule in prop::sample::select(vec!["B3/S23", "B34/S34", "B2/S", "B36/S125"]),
        lengths in prop::collection::vec(1..4000u64, 1..4),
    ) {
        let grid = Grid::new(Edges::Wrap, side, 4).unwrap();
        let mut board = Board::new(grid);
        board.set_rules(rule.parse::<Rule>().unwrap().into());
        board.fill(grid.extent(), Soup::new(0.4, seed)).unwrap();
        board.track_territory();
        let mut reference = board.clone();

        for length in lengths {
            board.step(length).unwrap();
            step_every_generation(&mut reference, length);
            prop_assert!(board == reference);
        }
    }
}
