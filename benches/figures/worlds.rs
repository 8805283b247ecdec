//! The decay and pasture worlds.

use std::hint::black_box;

use duolife::internals::{Kind, RuleOverrides, Setup, World};
use duolife::{Point, Progress, Soup};

use crate::measure::{interleaved, repeated, seconds};

const DECAY_SIDE: usize = 1000;
const DECAY_GENERATIONS: u64 = 20;
const DEAD: u8 = 9;

pub fn decay_and_pasture() {
    decay();
    pasture();
}

fn random_world(name: &str, side: u64) -> Box<dyn World> {
    let kind = Kind::named(name).unwrap();
    let setup = Setup {
        kind: Some(kind),
        rules: RuleOverrides::of_rule(kind.rule),
        size: Some((side, side)),
        soup: Some(Soup::new(0.37, 1)),
        ..Setup::default()
    };
    setup.world_for(None).unwrap()
}

/// The seconds that a copy of a world takes to step.
fn time_advance(start: &dyn World, generations: u64) -> f64 {
    let mut world = start.snapshot();
    seconds(|| world.advance(generations, &Progress::default()).unwrap())
}

fn decay() {
    let mut world = random_world("decay", DECAY_SIDE as u64);
    let start = ages_of(&*world);

    let mut naive_end = Vec::new();
    let mut time_ours = || time_advance(&*world, DECAY_GENERATIONS);
    let mut time_naive = || seconds(|| naive_end = naive_decay(&start));
    let [ours, naive] = interleaved([&mut time_ours, &mut time_naive]);

    world
        .advance(DECAY_GENERATIONS, &Progress::default())
        .unwrap();
    assert!(ages_of(&*world) == naive_end);

    let milliseconds = 1e3 * ours / DECAY_GENERATIONS as f64;
    let ratio = naive / ours;
    println!("decay, 1000 x 1000: {milliseconds:.3} ms a generation, {ratio:.0}x a naive loop");
}

/// In reading order.
fn ages_of(world: &dyn World) -> Vec<u8> {
    let mut ages = Vec::new();
    for y in 0..DECAY_SIDE as i64 {
        for x in 0..DECAY_SIDE as i64 {
            let age = match world.get(Point::new(x, y)) {
                0 => DEAD,
                state => state - 1,
            };
            ages.push(age);
        }
    }
    ages
}

fn naive_decay(start: &[u8]) -> Vec<u8> {
    let mut ages = start.to_vec();
    for _ in 0..DECAY_GENERATIONS {
        // A program would not know the size when it is compiled.
        let side = black_box(DECAY_SIDE);
        let cells = 0..side * side;
        ages = cells.map(|index| next_age(&ages, side, index)).collect();
    }
    ages
}

fn next_age(ages: &[u8], side: usize, index: usize) -> u8 {
    let x = index % side;
    let y = index / side;

    let mut live = 0;
    for row in around(y, side) {
        for column in around(x, side) {
            let is_neighbor = (column, row) != (x, y);
            live += u8::from(is_neighbor && ages[row * side + column] < DEAD);
        }
    }

    match live {
        3 => ages[index].saturating_sub(1),
        2 => ages[index],
        _ => (ages[index] + 1).min(DEAD),
    }
}

/// A row or column of a torus, between the two next to it.
fn around(place: usize, side: usize) -> [usize; 3] {
    let before = if place == 0 { side - 1 } else { place - 1 };
    let after = if place + 1 == side { 0 } else { place + 1 };
    [before, place, after]
}

fn pasture() {
    for side in [169, 535, 1691] {
        let world = random_world("pasture", side);
        let animals = world.markers().len();
        let per_generation = repeated(|| time_advance(&*world, 4) / 4.0);

        let milliseconds = per_generation * 1e3;
        let nanoseconds = per_generation * 1e9 / animals as f64;
        println!(
            "pasture with {animals} animals: \
             {milliseconds:.2} ms a generation, {nanoseconds:.0} ns an animal"
        );
    }
}
