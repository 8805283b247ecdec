//! Many small boards at once: the bare loop, and matches in batches against matches on tiles.

use std::hint::black_box;

use duolife::internals::{Batch, play_on_tiles};
use duolife::{Breeder, Breeding, Match, Pattern, Progress, Variation};

use crate::measure::{interleaved, repeated, seconds};

const MICROSECONDS: f64 = 1e6;

/// The shapes of each match: two that last, and two that mostly end in a long period.
const PAIRS: [[&str; 2]; 2] = [["r-pentomino", "acorn"], ["glider", "block"]];

fn one_thread() -> rayon::ThreadPool {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(1);
    builder.build().unwrap()
}

/// Its seeds grow large, so most of its time is spent on patches.
pub fn breeding_by_fusion() {
    let (games, took) = one_thread().install(|| breed(Variation::Fuse));
    let minutes = took / 60.0;
    println!("breeding by fusion: {games} games in {minutes:.1} minutes on one thread");
}

/// Everything runs on one thread.
pub fn against_tiles() {
    let arena = parameters((30, 15), 270, 6400);
    let usual = parameters((64, 64), 2000, 256);
    one_thread().install(|| {
        let bare_game = bare_loop(&arena);
        breed_by_flips(bare_game);
        for names in PAIRS {
            compare(&arena, names);
            compare(&usual, names);
        }
    });
}

fn parameters(size: (u64, u64), generations: u64, trials: u64) -> Match {
    let mut parameters = Match::new(1);
    parameters.size = Some(size);
    parameters.generations = generations;
    parameters.trials = trials;
    parameters
}

fn built_in(names: [&str; 2]) -> [Pattern; 2] {
    names.map(|name| Pattern::built_in(name).unwrap())
}

fn describe(parameters: &Match) -> String {
    let (width, height) = parameters.size.unwrap();
    format!("{width} x {height}, {} generations", parameters.generations)
}

/// Steps boards that are already laid out, and counts them at the end. Gives a game's microseconds.
fn bare_loop(parameters: &Match) -> f64 {
    let shapes = built_in(PAIRS[0]);
    let trial = |lane: usize| parameters.trial(shapes.each_ref(), lane as u64).unwrap();
    let mut start = Batch::new(trial(0).grid(), parameters.rules).unwrap();
    for lane in 0..Batch::LANES {
        for (point, strain) in trial(lane).cells() {
            start.set(lane, point, strain);
        }
    }

    let play_all = || {
        for _ in 0..parameters.trials / Batch::LANES as u64 {
            let mut batch = start.clone();
            batch
                .step(parameters.generations, &Progress::default())
                .unwrap();
            black_box(batch.populations());
        }
    };
    let a_game = MICROSECONDS * repeated(|| seconds(play_all)) / parameters.trials as f64;
    println!("{}, bare loop: {a_game:.1} µs a game", describe(parameters));
    a_game
}

/// Times a whole run with the default parameters. Gives its games and its seconds.
fn breed(variation: Variation) -> (u64, f64) {
    let mut parameters = Breeding::new(1);
    parameters.variation = variation;
    let mut breeder = Breeder::new(parameters).unwrap();

    let mut games = 0;
    let took = seconds(|| {
        while let Some(report) = breeder.next_generation(&Progress::default()).unwrap() {
            games = report.games;
        }
    });
    (games, took)
}

/// Its games are all of the bare loop's size and length.
fn breed_by_flips(bare_game: f64) {
    let (games, took) = breed(Variation::Flip);
    let ratio = MICROSECONDS * took / games as f64 / bare_game;
    println!("breeding by flips: {games} games in {took:.1} s, {ratio:.2} of the bare loop's time");
}

fn compare(parameters: &Match, names: [&str; 2]) {
    let shapes = built_in(names);
    let in_batches = || {
        parameters
            .play(shapes.each_ref(), &Progress::default())
            .unwrap()
    };
    let on_tiles = || play_on_tiles(parameters, shapes.each_ref()).unwrap();
    assert_eq!(in_batches(), on_tiles());

    let mut time_batches = || seconds(|| _ = black_box(in_batches()));
    let mut time_tiles = || seconds(|| _ = black_box(on_tiles()));
    let times = interleaved([&mut time_batches, &mut time_tiles]);

    let [batches, tiles] = times.map(|took| MICROSECONDS * took / parameters.trials as f64);
    let [one, other] = names;
    println!(
        "{}, {one} against {other}: {batches:.1} µs a game in batches and {tiles:.1} on tiles, \
         {:.1} times as fast",
        describe(parameters),
        tiles / batches,
    );
}
