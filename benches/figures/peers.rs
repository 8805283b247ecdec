//! The tile engine against Golly's `bgolly` and lifelib, on the same boards.
//! It needs `bgolly`, pip and g++.

use std::fs;
use std::path::Path;
use std::process::Command;

use duolife::internals::{Engine, on_engine};
use duolife::{Edges, Pattern, Rule, Rules};

use crate::measure::{interleaved, population_after, repeated, seconds, time_steps};
use crate::process::{DUOLIFE, output_of};
use crate::rivals::{build_lifelib, save, save_rule_table, time_golly, time_lifelib};
use crate::soup;

pub fn stepping() {
    for kill in [false, true] {
        torus_against_rule_loader(kill);
    }

    let lifelib = build_lifelib("lifelib", Rule::LIFE);
    for (side, generations) in [(4096, 1000), (2048, 16_000)] {
        soup_against_one_strain_engines(&lifelib, side, generations);
    }

    gun_against_quicklife();
}

fn torus_against_rule_loader(kill: bool) {
    const GENERATIONS: u64 = 1000;

    let mut rules = Rules::default();
    rules.kill = kill;
    save_rule_table(rules);
    let mut board = soup(Edges::Wrap, 1024, true);
    board.set_rules(rules);
    let file = save(&board, "start.rle");
    let population = population_after(&board, GENERATIONS);

    let theirs = time_golly("RuleLoader", &file, GENERATIONS, population);
    let ours = repeated(|| time_steps(&board, GENERATIONS));

    let ratio = theirs / ours;
    println!(
        "1024 torus, {GENERATIONS} generations, kill {kill}: \
         two strains {ours:.4} s, RuleLoader {theirs:.1} s: {ratio:.0}x"
    );
}

fn soup_against_one_strain_engines(lifelib_program: &Path, side: u64, generations: u64) {
    let one_strain = on_engine(&soup(Edges::Unbounded, side, false), Engine::Tiles);
    let two_strains = on_engine(&soup(Edges::Unbounded, side, true), Engine::Tiles);
    let file = save(&one_strain, "start.rle");

    let population = population_after(&one_strain, generations);
    let [first, second] = population_after(&two_strains, generations);
    assert_eq!(first + second, population[0]);

    let [one, two, lifelib, quicklife] = interleaved([
        &mut || time_steps(&one_strain, generations),
        &mut || time_steps(&two_strains, generations),
        &mut || time_lifelib(lifelib_program, &file, generations, population[0]),
        &mut || time_golly("QuickLife", &file, generations, population),
    ]);

    println!(
        "{side} soup, {generations} generations: \
         lifelib {lifelib:.3} s, QuickLife {quicklife:.3} s"
    );
    for (name, ours) in [("one strain", one), ("two strains", two)] {
        let to_lifelib = lifelib / ours;
        let to_quicklife = quicklife / ours;
        println!("  {name} {ours:.3} s: {to_lifelib:.2}x lifelib, {to_quicklife:.2}x QuickLife");
    }
}

fn gun_against_quicklife() {
    const GENERATIONS: u64 = 30_000;

    let pattern = Pattern::built_in("gosper-glider-gun").unwrap();
    let gun = on_engine(&pattern.to_board().unwrap(), Engine::Tiles);
    let file = save(&gun, "start.rle");
    let population = population_after(&gun, GENERATIONS);

    let mut time_ours = || time_steps(&gun, GENERATIONS);
    let mut time_theirs = || time_golly("QuickLife", &file, GENERATIONS, population);
    let [ours, theirs] = interleaved([&mut time_ours, &mut time_theirs]);

    let ratio = theirs / ours;
    println!(
        "Gosper gun, {GENERATIONS} generations: {ours:.3} s, QuickLife {theirs:.3} s: {ratio:.2}x"
    );
}

pub fn reading() {
    let small = save(&soup(Edges::Unbounded, 1470, false), "small.rle");
    let large = save(&soup(Edges::Unbounded, 4650, false), "large.rle");

    let [tenth, whole, theirs] = interleaved([
        &mut || time_reading(DUOLIFE, &["info"], &small),
        &mut || time_reading(DUOLIFE, &["info"], &large),
        &mut || time_reading("bgolly", &["-q", "-q", "-m", "0"], &large),
    ]);

    let size = megabytes(&large);
    let ratio = theirs / whole;
    println!("{size:.1} MB of RLE: {whole:.3} s, bgolly {theirs:.3} s: {ratio:.2}x");

    let larger = size / megabytes(&small);
    let longer = whole / tenth;
    println!("{larger:.1} times the file takes {longer:.1} times as long");
}

/// The seconds that a whole process takes.
fn time_reading(program: &str, arguments: &[&str], file: &Path) -> f64 {
    let mut command = Command::new(program);
    command.args(arguments).arg(file);
    seconds(|| {
        output_of(&mut command);
    })
}

fn megabytes(file: &Path) -> f64 {
    fs::metadata(file).unwrap().len() as f64 / 1e6
}
