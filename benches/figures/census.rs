//! A census of two strains against lifelib's of one, and its memory. It needs pip and g++.

use std::path::Path;
use std::process::Command;

use duolife::{Census, Progress, Rule, Rules};

use crate::measure::{MIB, interleaved, memory_of, seconds};
use crate::process::output_of;
use crate::rivals::build_lifelib;

const SOUPS: u64 = 10_000;

pub fn against_lifelib() {
    let lifelib = build_lifelib("census", Rule::LIFE);
    let [ours, theirs] = interleaved([&mut time_ours, &mut || time_lifelib(&lifelib)]);
    println!(
        "{SOUPS} soups on one thread: two strains {:.0} a second, lifelib {:.0} a second: {:.2}x",
        SOUPS as f64 / ours,
        SOUPS as f64 / theirs,
        theirs / ours
    );
}

pub fn memory() {
    for soups in [100_000, 1_000_000] {
        let took = seconds(|| take_census(soups));
        let peak = memory_of("self", "VmHWM") / MIB;
        println!("{soups} soups on all threads: {took:.0} s, and a peak of {peak:.0} MiB so far");
    }
}

fn take_census(soups: u64) {
    let census = Census::of_soups(soups, 1, Rules::default(), &Progress::default()).unwrap();
    let entries = census.entries();
    let objects = entries.iter().map(|entry| entry.count).sum();
    check_against_catagolue(soups, objects, entries[0].count);
}

fn time_ours() -> f64 {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(1);
    let pool = builder.build().unwrap();
    pool.install(|| seconds(|| take_census(SOUPS)))
}

fn time_lifelib(program: &Path) -> f64 {
    let answer = output_of(Command::new(program).arg(SOUPS.to_string()));
    let last_line = answer.lines().last().unwrap();
    let words: Vec<&str> = last_line.split(' ').collect();
    check_against_catagolue(SOUPS, words[1].parse().unwrap(), words[2].parse().unwrap());
    words[0].parse().unwrap()
}

/// Catagolue has 21.8 objects a soup, of which 30.9% are blocks.
fn check_against_catagolue(soups: u64, objects: u64, blocks: u64) {
    let objects_a_soup = objects as f64 / soups as f64;
    let share_of_blocks = blocks as f64 / objects as f64;
    assert!((objects_a_soup - 21.8).abs() < 1.0, "{objects_a_soup}");
    assert!((share_of_blocks - 0.309).abs() < 0.01, "{share_of_blocks}");
}
