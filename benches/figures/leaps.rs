//! The tree engine against the peers' HashLife, and the automatic choice against both engines.
//! It needs `bgolly` with its patterns, pip and g++.

use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use duolife::internals::{Engine, advance, on_engine, with_memory, with_second_below};
use duolife::{Board, BoardError, Edges, Pattern, Progress, Rule, Rules};

use crate::measure::{geometric_mean, interleaved, population_after, step_on_threads, time_steps};
use crate::process::output_of;
use crate::rivals::{build_lifelib, save, save_rule_table, time_golly};
use crate::soup;

const COLLECTION: &str = "/usr/share/golly/Patterns";
/// The peers are given as much.
const MEMORY: usize = 2_000_000_000;

const TURING_MACHINE: &str = "Life/Signal-Circuitry/Turing-Machine-3-state.rle";
const LIDKA: &str = "Life/Methuselahs/lidka-predecessor.rle";
const TWIN_PRIMES: &str = "Life/Miscellaneous/twinprimes.rle";
const GALAXY: &str = "HashLife/metapixel-galaxy.mc.gz";
const HEXADECIMAL: &str = "HashLife/hexadecimal.mc.gz";

/// A file of the collection, and the power of two of the generation to take it to.
type Case = (&'static str, u32);

const USUAL: [Case; 6] = [
    (TURING_MACHINE, 24),
    (LIDKA, 30),
    (TWIN_PRIMES, 20),
    ("HashLife/metacatacryst.mc", 30),
    (GALAXY, 18),
    (HEXADECIMAL, 18),
];

/// The engine was not tuned on these.
const OTHERS: [Case; 6] = [
    ("HashLife/broken-lines.mc", 20),
    ("HashLife/catacryst.mc", 30),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 20),
    ("HashLife/gotts-dots.mc", 40),
    ("HashLife/metapixel-p216-gun.mc.gz", 17),
    ("HashLife/unlimited-novelty.mc", 18),
];

/// Those in isotropic rules that keep changing for as long as they run.
const ISOTROPIC: [Case; 7] = [
    ("Non-Totalistic/horiship-guns.rle", 24),
    ("Non-Totalistic/infinite-binary-ruler-generator.rle", 24),
    ("Non-Totalistic/JustFriends/p8256c4dirtyrake.rle", 24),
    ("Non-Totalistic/pondpuffer-spaceship.rle", 20),
    (
        "Non-Totalistic/reflectorless-rotating-oscillator-puffer.rle",
        24,
    ),
    ("Non-Totalistic/rr14gun.rle", 30),
    ("Other-Rules/b2ein-spaceships-and-rakes.rle", 14),
];

pub fn against_peers() {
    let lifetree = build_lifelib("lifetree", Rule::LIFE);
    for cases in [USUAL, OTHERS] {
        let ratios = cases.map(|case| one_strain(&lifetree, case));
        let to_golly = geometric_mean(&ratios.map(|[to_golly, _]| to_golly));
        let to_lifelib = geometric_mean(&ratios.map(|[_, to_lifelib]| to_lifelib));
        println!("geometric means: {to_golly:.2}x Golly, {to_lifelib:.2}x lifelib\n");
    }

    save_rule_table(Rules::default());
    let ratios: Vec<f64> = USUAL[..3].iter().map(|&case| two_strains(case)).collect();
    println!("geometric mean: {:.2}x RuleLoader", geometric_mean(&ratios));
}

/// How many times as fast as Golly and as lifelib `auto` is. Each is timed once.
fn one_strain(lifetree: &Path, (name, exponent): Case) -> [f64; 2] {
    let board = open(name);
    let generations = 1 << exponent;
    let file = save(&board, "start.mc");

    let (auto, end) = step_on_threads(&board, generations, 1);
    let population = end.population();
    drop(end);
    let tree = time_steps(&on_engine(&board, Engine::Tree), generations);
    let golly = time_golly("HashLife", &file, generations, population);
    let lifelib = time_lifetree(lifetree, &file, exponent, population[0]);

    println!(
        "{name} to 2^{exponent}: auto {auto:.3} s, tree {tree:.3} s, \
         Golly {golly:.3} s, lifelib {lifelib:.3} s"
    );
    [golly / auto, lifelib / auto]
}

/// How many times as fast as RuleLoader `auto` is.
fn two_strains((name, exponent): Case) -> f64 {
    let board = with_second_below(&open(name));
    let generations = 1 << exponent;
    let file = save(&board, "start.mc");

    let (ours, end) = step_on_threads(&board, generations, 1);
    let theirs = time_golly("RuleLoader", &file, generations, end.population());

    println!("{name} to 2^{exponent}, two strains: {ours:.3} s, RuleLoader {theirs:.3} s");
    theirs / ours
}

pub fn isotropic() {
    let ratios = ISOTROPIC.map(|(name, exponent)| {
        let board = open(name);
        let generations = 1 << exponent;
        let file = save(&board, "start.mc");
        let population = population_after(&board, generations);

        let [ours, golly] = interleaved([&mut || time_steps(&board, generations), &mut || {
            time_golly("HashLife", &file, generations, population)
        }]);
        println!("{name} to 2^{exponent}: {ours:.3} s, Golly {golly:.3} s");
        golly / ours
    });
    println!("geometric mean: {:.2}x Golly", geometric_mean(&ratios));
}

/// Distances at which tiles still finish, and the choice is therefore hardest.
pub fn choice() {
    for (side, generations) in [
        (256, 16_000),
        (1024, 16_000),
        (1024, 128_000),
        (2048, 16_000),
    ] {
        let board = soup(Edges::Unbounded, side, true);
        compare_engines(&format!("{side} soup"), &board, generations);
    }
    compare_engines("4096 soup", &soup(Edges::Unbounded, 4096, true), 1000);

    let near = [
        (TURING_MACHINE, 12),
        (LIDKA, 15),
        (TWIN_PRIMES, 13),
        (GALAXY, 6),
    ];
    for (name, exponent) in near {
        compare_engines(name, &open(name), 1 << exponent);
    }

    let gun = Pattern::built_in("gosper-glider-gun").unwrap();
    let took = time_steps(&gun.to_board().unwrap(), 1 << 40);
    println!("Gosper gun to 2^40: {took:.4} s");
}

fn compare_engines(name: &str, board: &Board, generations: u64) {
    let board = with_memory(board, MEMORY);
    let time = |engine| time_steps(&on_engine(&board, engine), generations);
    let [tiles, tree, auto] = interleaved([
        &mut || time(Engine::Tiles),
        &mut || time(Engine::Tree),
        &mut || time(Engine::Auto),
    ]);

    let ratio = auto / tiles.min(tree);
    println!(
        "{name}, {generations} generations: tiles {tiles:.3} s, tree {tree:.3} s, \
         auto {auto:.3} s: {ratio:.2} of the better"
    );
}

/// What a small budget costs, and how soon a leap gives up when it is asked to.
pub fn limits() {
    let board = open(HEXADECIMAL);
    for megabytes in [2000, 50, 20] {
        let took = time_steps(&with_memory(&board, megabytes * 1_000_000), 1 << 18);
        println!("{HEXADECIMAL} to 2^18 in {megabytes} MB: {took:.2} s");
    }

    let mut board = with_memory(&open(TWIN_PRIMES), 200_000_000);
    let delays = (0..100).map(|_| time_cancelling(&mut board));
    let worst = delays.max().unwrap();
    println!("the slowest of 100 cancellations: {worst:.1?}");
}

/// Steps toward a goal that is out of reach, and times how long stopping takes.
fn time_cancelling(board: &mut Board) -> Duration {
    let progress = Progress::default();
    thread::scope(|scope| {
        let canceller = scope.spawn(|| {
            thread::sleep(Duration::from_millis(150));
            progress.cancel();
            Instant::now()
        });
        let outcome = advance(board, 1 << 50, &progress);
        assert_eq!(outcome, Err(BoardError::Cancelled));
        canceller.join().unwrap().elapsed()
    })
}

fn open(name: &str) -> Board {
    let pattern = Pattern::open(Path::new(COLLECTION).join(name)).unwrap();
    with_memory(&pattern.to_board().unwrap(), MEMORY)
}

/// The seconds that lifelib says its stepping took. It must reach `population`.
fn time_lifetree(program: &Path, file: &Path, exponent: u32, population: u64) -> f64 {
    /// It counts cells only modulo a number of 32 bits.
    const MODULUS: u64 = 1_000_000_007;

    let mut command = Command::new(program);
    command.arg(file);
    command.args([exponent.to_string(), MODULUS.to_string()]);
    let answer = output_of(&mut command);

    let (took, cells) = answer.trim().split_once(' ').unwrap();
    assert_eq!(cells.parse(), Ok(population % MODULUS), "lifelib disagrees");
    took.parse().unwrap()
}
