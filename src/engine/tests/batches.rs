//! Batches, held to the naive engine on every instruction set.

use proptest::prelude::*;

use super::naive::{Cells, Naive};
use crate::engine::tiles::stepper::simd_levels;
use crate::engine::{
    Batch, Board, BoardError, Edges, Grid, Lanes, Point, Progress, Rules, Soup, Strain,
};
use crate::testing::{any_rules, layer_of, seeded};

/// The lanes that are played. The rest must stay empty.
const PLAYED: [usize; 3] = [0, 29, 63];

/// Narrower and wider than a vector, and lower and higher than a strip.
fn grids() -> impl Strategy<Value = Grid> {
    let tori = (Just(Edges::Wrap), 3..20u64, 3..20u64);
    let bounded = (Just(Edges::Bounded), 1..20u64, 1..20u64);
    prop_oneof![tori, bounded]
        .prop_map(|(edges, width, height)| Grid::new(edges, width, height).unwrap())
}

fn torus(width: u64, height: u64) -> Grid {
    Grid::new(Edges::Wrap, width, height).unwrap()
}

fn cells_in(batch: &Batch, lane: usize) -> Cells {
    batch.layer(lane).unwrap().cells().collect()
}

/// A batch of 8 x 8 tori with these pictures in its first lanes.
fn batch_of(pictures: &[&str]) -> Batch {
    let mut batch = Batch::new(torus(8, 8), Rules::default()).unwrap();
    for (lane, picture) in pictures.iter().enumerate() {
        for (point, strain) in layer_of(picture).cells() {
            batch.set(lane, point, strain);
        }
    }
    batch
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_lane_steps_as_the_naive_engine_does(
        grid in grids(),
        rules in any_rules(),
        only in prop::option::weighted(0.3, prop::sample::select(Strain::BOTH.to_vec())),
        seed in 0..1000u64,
        generations in 1..6u64,
    ) {
        let mut start = Batch::new(grid, rules).unwrap();
        let mut games = Vec::new();
        for lane in PLAYED {
            let mut cells = Soup::new(0.4, seed + lane as u64).cells(grid.extent()).unwrap();
            for (point, strain) in cells.cells() {
                start.set(lane, point, strain);
            }
            if let Some(strain) = only {
                cells = cells.only(strain);
            }

            let mut board = Board::new(grid);
            board.set_rules(rules);
            board.overlay(&cells, Point::default()).unwrap();
            let mut naive = Naive::of(&board);
            for _ in 0..generations {
                naive.step();
            }
            games.push((lane, naive));
        }
        if let Some(strain) = only {
            start = start.only(strain);
        }

        for level in simd_levels() {
            let mut batch = start.clone();
            batch.use_simd(level);
            batch.step(generations, &Progress::default()).unwrap();

            let mut populations = [[0; 2]; Batch::LANES];
            let mut contested = 0;
            for (lane, naive) in &games {
                prop_assert_eq!(&cells_in(&batch, *lane), &naive.cells, "{:?}", level);
                populations[*lane] = naive.population().map(|count| count as u32);
                contested |= Lanes::from(!naive.population().contains(&0)) << lane;
            }
            prop_assert_eq!(batch.populations(), populations);
            prop_assert_eq!(batch.contested(Lanes::MAX), contested);
        }
    }

    #[test]
    fn patches_end_with_the_populations_that_a_batch_does(
        width in 3..80u64,
        height in 3..80u64,
        rules in any_rules(),
        games in 1..12usize,
        generations in 0..30u64,
    ) {
        let grid = torus(width, height);
        let mut start = Batch::new(grid, rules).unwrap();
        for lane in 0..games {
            let soup = Soup::new(0.4, lane as u64).cells(grid.extent()).unwrap();
            for (point, strain) in soup.cells() {
                start.set(lane, point, strain);
            }
        }
        let progress = Progress::default();
        let mut end = start.clone();
        end.step(generations, &progress).unwrap();

        for level in simd_levels() {
            start.use_simd(level);
            let populations = start.last_populations_by_patches(games, generations, &progress);

            prop_assert_eq!(&populations.unwrap(), &end.populations()[..games], "{:?}", level);
        }
    }
}

#[test]
fn cancelled_patches_stop() {
    let progress = Progress::default();
    progress.cancel();
    let outcome = batch_of(&["OOO"]).last_populations_by_patches(1, 1, &progress);
    assert_eq!(outcome, Err(BoardError::Cancelled));
}

#[test]
fn populations_count_past_what_a_byte_holds() {
    let grid = torus(300, 3);
    let mut batch = Batch::new(grid, Rules::default()).unwrap();
    for point in grid.extent().points() {
        batch.set(9, point, Strain::Second);
    }
    assert_eq!(batch.populations()[9], [0, 900]);
}

#[test]
fn settled_games_skip_to_the_right_phase() {
    let mut far = batch_of(&["OOO", "II/II"]);
    let mut near = far.clone();
    far.step(u64::MAX, &Progress::default()).unwrap();
    near.step(1, &Progress::default()).unwrap();
    assert_eq!(far.same_as(&near, Lanes::MAX), Lanes::MAX);
}

#[test]
fn a_cell_set_at_an_edge_equals_one_that_was_stepped_there() {
    let start = batch_of(&["OO/OO", "OOO", "II/IO"]);
    let mut later = start.clone();
    later.step(1, &Progress::default()).unwrap();
    assert_eq!(later.same_as(&start, 0b111), 0b101);
}

#[test]
fn boards_that_differ_only_in_strain_are_not_the_same() {
    let one = batch_of(&["OO", "OO"]);
    let other = batch_of(&["OO", "OI"]);
    assert_eq!(one.same_as(&other, 0b11), 0b01);
}

#[test]
fn an_overlay_covers_only_its_lanes() {
    let mut batch = batch_of(&["OI.", "OI."]);
    batch.overlay(&batch_of(&[".OI", ".OI"]), 0b10);
    assert_eq!(batch.layer(0).unwrap(), layer_of("OI."));
    assert_eq!(batch.layer(1).unwrap(), layer_of("OOI"));
}

#[test]
fn a_cancelled_batch_stops() {
    let progress = Progress::default();
    progress.cancel();
    let outcome = batch_of(&["OOO"]).step(1, &progress);
    assert_eq!(outcome, Err(BoardError::Cancelled));
}

#[test]
fn large_and_endless_boards_are_left_to_tiles() {
    for grid in [Grid::UNBOUNDED, torus(513, 512)] {
        assert!(Batch::new(grid, Rules::default()).is_err());
        assert!(!Batch::is_quicker(grid, 1000));
    }
}
