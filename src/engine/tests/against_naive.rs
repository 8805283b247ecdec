//! Random boards and events, played on the naive engine and on every instruction set.

use proptest::prelude::*;

use super::naive::{Cells, Naive};
use super::{GLIDER, place_what_fits};
use crate::engine::tiles::stepper::simd_levels;
use crate::engine::{Board, Edges, Grid, Point, Progress, Rect, Rules, Soup, Strain};
use crate::testing::{any_rules, layer_of, seeded};

#[derive(Clone, Copy, Debug)]
enum Event {
    Step(u64),
    StepSampled(u64),
    Set(Point, Option<Strain>),
    Rules(Rules),
    Grid(Grid),
    /// Steps a clone and throws it away, as undo does.
    Detour,
}

/// A square of soup, of one strain or of both.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    corner: Point,
    seed: u64,
    only: Option<Strain>,
}

impl Patch {
    pub fn place_on(self, board: &mut Board) {
        let area = Rect::new(self.corner.x, self.corner.y, 14, 14);
        let mut cells = Soup::new(0.4, self.seed).cells(area).unwrap();
        if let Some(strain) = self.only {
            cells = cells.given_to(strain);
        }
        place_what_fits(board, &cells, Point::default());
    }
}

/// Less than a tile, or close to one, two or three.
fn sides() -> impl Strategy<Value = u64> {
    prop_oneof![3..12u64, 44..60u64, 93..108u64, 150..155u64]
}

fn grids() -> impl Strategy<Value = Grid> {
    let edges = prop::sample::select(vec![Edges::Wrap, Edges::Bounded, Edges::Unbounded]);
    (edges, sides(), sides())
        .prop_map(|(edges, width, height)| Grid::new(edges, width, height).unwrap())
}

pub fn strains_or_none() -> impl Strategy<Value = Option<Strain>> {
    prop::option::of(prop::sample::select(Strain::BOTH.to_vec()))
}

fn generations() -> impl Strategy<Value = u64> {
    prop_oneof![1..12u64, Just(8), Just(24)]
}

fn events() -> impl Strategy<Value = Event> {
    let sets = (0..100i64, 0..100i64, strains_or_none());
    prop_oneof![
        4 => generations().prop_map(Event::Step),
        4 => generations().prop_map(Event::StepSampled),
        2 => sets.prop_map(|(x, y, cell)| Event::Set(Point::new(x, y), cell)),
        1 => any_rules().prop_map(Event::Rules),
        1 => grids().prop_map(Event::Grid),
        1 => Just(Event::Detour),
    ]
}

/// Close to the seams of tiles and of the board.
fn coordinates() -> impl Strategy<Value = i64> {
    prop_oneof![-12..4i64, 34..50i64, 82..100i64]
}

pub fn patches() -> impl Strategy<Value = Patch> {
    let corners = (coordinates(), coordinates()).prop_map(Point::from);
    (corners, any::<u64>(), strains_or_none()).prop_map(|(corner, seed, only)| Patch {
        corner,
        seed,
        only,
    })
}

/// Checks after each event that every instruction set has what the naive engine has. It does so
/// with territory and without, because tiles are stepped in quartets only without.
fn play(start: Board, events: &[Event]) {
    let mut tracked = start.clone();
    tracked.track_territory();
    let mut naive = Naive::of(&tracked);
    let mut boards = Vec::new();
    for level in simd_levels() {
        for mut board in [start.clone(), tracked.clone()] {
            board.use_simd(level);
            boards.push(board);
        }
    }

    for &event in events {
        if let Event::Set(point, _) = event
            && naive.grid.resolve(point).is_none()
        {
            continue;
        }

        let populations = apply_to_naive(&mut naive, event);
        for board in &mut boards {
            apply_to_board(board, event, &populations);
            assert_same(board, &naive, event);
        }
    }
}

/// Gives the population of each generation that was stepped.
fn apply_to_naive(naive: &mut Naive, event: Event) -> Vec<[u64; 2]> {
    let mut populations = Vec::new();
    match event {
        Event::Step(count) | Event::StepSampled(count) => {
            for _ in 0..count {
                naive.step();
                populations.push(naive.population());
            }
        }
        Event::Set(point, cell) => naive.set(point, cell),
        Event::Rules(rules) => naive.rules = rules,
        Event::Grid(grid) => naive.set_grid(grid),
        Event::Detour => {}
    }
    populations
}

fn apply_to_board(board: &mut Board, event: Event, populations: &[[u64; 2]]) {
    match event {
        Event::Step(count) => board.step(count).unwrap(),
        Event::StepSampled(count) => step_and_check_samples(board, count, populations),
        Event::Set(point, cell) => board.set(point, cell).unwrap(),
        Event::Rules(rules) => board.set_rules(rules),
        Event::Grid(grid) => board.set_grid(grid),
        Event::Detour => {
            let before = board.clone();
            board.step(16).unwrap();
            *board = before;
        }
    }
}

fn step_and_check_samples(board: &mut Board, count: u64, populations: &[[u64; 2]]) {
    let mut one_at_a_time = board.clone();
    let mut samples = Vec::new();
    board
        .advance(count, &Progress::default(), Some(&mut samples))
        .unwrap();

    assert_eq!(samples.len(), populations.len());
    for (sample, &population) in samples.into_iter().zip(populations) {
        one_at_a_time.step(1).unwrap();
        assert_eq!(sample.population(), population);
        assert_eq!(sample, one_at_a_time.sample().unwrap());
    }
}

fn assert_same(board: &Board, naive: &Naive, event: Event) {
    let cells: Cells = board.cells().collect();
    assert!(cells == naive.cells, "cells differ after {event:?}");
    assert_eq!(board.population(), naive.population());

    if let Some(territory) = board.territory_layer() {
        let territory: Cells = territory.cells().collect();
        assert!(
            territory == naive.territory,
            "territory differs after {event:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_engine_agrees_with_the_naive_rules(
        grid in grids(),
        rules in any_rules(),
        patches in prop::collection::vec(patches(), 1..5),
        events in prop::collection::vec(events(), 1..9),
    ) {
        let mut board = Board::new(grid);
        board.set_rules(rules);
        for patch in patches {
            patch.place_on(&mut board);
        }

        play(board, &events);
    }

    #[test]
    fn sleeping_ash_wakes_for_a_glider_or_an_edit(
        grid in grids(),
        x in 44..50i64,
        y in 44..50i64,
        is_sampled: bool,
    ) {
        let mut board = Board::new(grid);
        let ash = layer_of("OIO/.../.../.../II./II.");
        place_what_fits(&mut board, &ash, Point::new(x, y));
        place_what_fits(&mut board, &layer_of(GLIDER), Point::new(24, 24));

        let step = if is_sampled { Event::StepSampled } else { Event::Step };
        let edit = Event::Set(Point::new(x + 2, y + 4), Some(Strain::First));
        play(board, &[step(32), edit, step(96), step(3)]);
    }
}
