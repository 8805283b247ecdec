//! The tree engine, and the choice between it and the tiles.

use proptest::prelude::*;

use super::GLIDER;
use super::against_naive::{patches, strains_or_none};
use super::naive::{Cells, Naive};
use crate::engine::tiles::stepper::simd_levels;
use crate::engine::tree::test_layers::lattice;
use crate::engine::{
    Board, BoardError, Edges, Engine, Grid, MAX_COORDINATE, MAX_TILED_COORDINATE, Point, Progress,
    Rect, Rule, Rules, Soup, Strain,
};
use crate::testing::{any_rules, board_of, layer_of, seeded};

const GOSPER_GUN: &str = "\
    ........................O.........../\
    ......................O.O.........../\
    ............OO......OO............OO/\
    ...........O...O....OO............OO/\
    OO........O.....O...OO............../\
    OO........O...O.OO....O.O.........../\
    ..........O.....O.......O.........../\
    ...........O...O..................../\
    ............OO......................";

#[derive(Clone, Copy, Debug)]
enum Event {
    Step(u64),
    Set(Point, Option<Strain>),
    Rules(Rules),
    Engine(Engine),
    /// Goes on from a clone that is handed the memory, as undo does.
    Replace,
}

fn events() -> impl Strategy<Value = Event> {
    let lengths = prop_oneof![1..20u64, 20..70u64, Just(16), Just(32), Just(64)];
    let sets = (-20..100i64, -20..100i64, strains_or_none());
    let engines = prop::sample::select(vec![Engine::Auto, Engine::Tiles, Engine::Tree]);
    prop_oneof![
        6 => lengths.prop_map(Event::Step),
        1 => sets.prop_map(|(x, y, cell)| Event::Set(Point::new(x, y), cell)),
        1 => any_rules().prop_map(Event::Rules),
        1 => engines.prop_map(Event::Engine),
        1 => Just(Event::Replace),
    ]
}

fn apply(board: &mut Board, naive: &mut Naive, event: Event) {
    match event {
        Event::Step(count) => {
            board.step(count).unwrap();
            for _ in 0..count {
                naive.step();
            }
        }
        Event::Set(point, cell) => {
            board.set(point, cell).unwrap();
            naive.set(point, cell);
        }
        Event::Rules(rules) => {
            board.set_rules(rules);
            naive.rules = rules;
        }
        Event::Engine(engine) => board.set_engine(engine),
        Event::Replace => {
            let mut clone = board.clone();
            clone.take_memory_from(board);
            *board = clone;
        }
    }
}

fn on_engine(board: &Board, engine: Engine) -> Board {
    let mut board = board.clone();
    board.set_engine(engine);
    board
}

fn soup(side: i64, seed: u64) -> Board {
    let mut board = Board::new(Grid::UNBOUNDED);
    let area = Rect::new(-side / 2, -side / 2, side, side);
    board.fill(area, Soup::new(0.37, seed)).unwrap();
    board
}

fn collections(board: &mut Board) -> u64 {
    board.driver_mut().leaper.as_ref().unwrap().collections()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_tree_agrees_with_the_naive_rules(
        rules in any_rules(),
        simd in prop::sample::select(simd_levels()),
        memory in prop::sample::select(vec![0, usize::MAX]),
        patches in prop::collection::vec(patches(), 1..4),
        events in prop::collection::vec(events(), 1..5),
    ) {
        let mut board = Board::new(Grid::UNBOUNDED);
        board.set_rules(rules);
        board.set_engine(Engine::Tree);
        board.set_memory(memory);
        board.use_simd(simd);
        for patch in patches {
            patch.place_on(&mut board);
        }
        let mut naive = Naive::of(&board);

        for event in events {
            apply(&mut board, &mut naive, event);
            let cells: Cells = board.cells().collect();
            prop_assert!(cells == naive.cells, "cells differ after {event:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn collections_change_nothing(seed: u64, reproduction: bool, length in 600..900u64) {
        let mut tiles = on_engine(&soup(150, seed), Engine::Tiles);
        tiles.set_rules(Rules { reproduction, ..Rules::default() });
        let mut tree = on_engine(&tiles, Engine::Tree);
        tree.set_memory(0);

        tiles.step(length).unwrap();
        tree.step(length).unwrap();

        prop_assert!(collections(&mut tree) > 0);
        prop_assert!(tree == tiles);
    }

    #[test]
    fn every_engine_reaches_the_same_distant_board(seed: u64, kill: bool, length in 1..20_000u64) {
        let mut tiles = on_engine(&soup(24, seed), Engine::Tiles);
        tiles.set_rules(Rules { kill, ..Rules::default() });
        let others = [Engine::Tree, Engine::Auto].map(|engine| on_engine(&tiles, engine));

        tiles.step(length).unwrap();

        for mut other in others {
            other.step(length).unwrap();
            prop_assert!(other == tiles);
        }
    }
}

#[test]
fn a_gun_gains_a_glider_every_thirty_generations_for_a_trillion() {
    let mut near = board_of(GOSPER_GUN, Edges::Unbounded);
    let mut far = near.clone();
    let laps = (1 << 40) / 30 - 2;

    near.step((1 << 40) - 30 * laps).unwrap();
    far.step(1 << 40).unwrap();

    assert_eq!(far.population(), [near.population()[0] + 5 * laps, 0]);
}

#[test]
fn twins_share_their_work() {
    let first = soup(60, 1).layer().clone();
    let twin = first.recolored(|strain| Some(strain.other()));
    let mut alone = on_engine(&Board::new(Grid::UNBOUNDED), Engine::Tree);
    alone.overlay(&first, Point::new(-4096, 0)).unwrap();
    let mut both = alone.clone();
    both.overlay(&twin, Point::new(4096, 0)).unwrap();

    let mut leaf_counts = Vec::new();
    for board in [&mut alone, &mut both] {
        board.step(512).unwrap();
        leaf_counts.push(board.driver_mut().leaper.as_ref().unwrap().leaves());
    }

    let [of_first, of_second] = alone.population();
    assert_eq!(both.population(), [of_first + of_second; 2]);
    assert_eq!(leaf_counts[0], leaf_counts[1]);
}

#[test]
fn a_soup_stays_on_tiles_while_it_burns_down() {
    let mut board = soup(400, 1);

    while board.generation() < 200 {
        board.approach(1 << 40, &Progress::default()).unwrap();
    }

    assert!(board.driver_mut().leaper.is_none());
}

#[test]
fn the_tree_is_given_up_where_it_does_not_pay() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let mut board = soup(16, 1);
    board.set_rules(seeds.into());
    let progress = Progress::default();

    while board.layer().tree().is_none() && board.generation() < 1000 {
        board.approach(4000, &progress).unwrap();
    }
    assert!(board.driver_mut().leaper.is_some());

    while board.layer().tree().is_some() && board.generation() < 1000 {
        board.approach(4000, &progress).unwrap();
    }
    assert!(board.driver_mut().leaper.is_none());
}

#[test]
fn a_glider_flies_on_past_the_reach_of_tiles() {
    let mut board = Board::new(Grid::UNBOUNDED);
    let start = Point::new(MAX_TILED_COORDINATE - 100, 0);
    board.overlay(&layer_of(GLIDER), start).unwrap();

    for _ in 0..10 {
        board.step(100).unwrap();
    }

    assert_eq!(board.bounds(), Some(Rect::new(start.x + 250, 250, 3, 3)));
}

#[test]
fn a_glider_stops_at_the_last_generation_on_the_plane() {
    let mut board = board_of(GLIDER, Edges::Unbounded);

    assert_eq!(board.step(u64::MAX), Err(BoardError::CoordinateLimit));

    assert_eq!(board.generation(), 4 * (MAX_COORDINATE as u64 - 2));
    assert_eq!(board.population(), [5, 0]);
}

#[test]
fn an_oscillator_reaches_the_last_generation() {
    let mut board = on_engine(&board_of("OIO", Edges::Unbounded), Engine::Tree);

    board.step(u64::MAX).unwrap();

    assert_eq!(board.bounds(), Some(Rect::new(1, -1, 1, 3)));
}

#[test]
fn a_population_past_64_bits_is_a_limit() {
    let never_dies: Rule = "B12345678/S012345678".parse().unwrap();
    let mut board = board_of("O", Edges::Unbounded);
    board.set_rules(never_dies.into());

    assert_eq!(board.step(1 << 40), Err(BoardError::PopulationLimit));

    // The square is 2^32 - 1 wide, and one generation more would make it 2^32 + 1.
    assert_eq!(board.generation(), (1 << 31) - 1);
    assert_eq!(board.population(), [u64::from(u32::MAX).pow(2), 0]);
}

#[test]
fn a_board_too_large_for_tiles_steps_one_generation() {
    let mut board = Board::new(Grid::UNBOUNDED);
    board.overlay(&lattice(30), Point::default()).unwrap();

    board.step(1).unwrap();

    assert_eq!(board.population(), [0, 0]);
}

#[test]
fn a_cancelled_leap_leaves_the_board_as_it_was() {
    let before = on_engine(&soup(60, 1), Engine::Tree);
    let mut board = before.clone();
    let progress = Progress::default();
    progress.cancel();

    let outcome = board.advance(1 << 20, &progress, None);

    assert_eq!(outcome, Err(BoardError::Cancelled));
    assert!(board == before);
}
