//! `duolife run` over distances that no one could step, and the flags that choose an engine.

use serde_json::json;

use crate::harness::{Folder, assert_contains, assert_ends_with, duolife};

const BAD_INPUT: i32 = 1;
const BAD_USAGE: i32 = 2;

/// The gun's population at generation 2^40, as Golly counts it.
const GUN_CELLS: u64 = 183_251_938_004;

#[test]
fn a_gun_reaches_a_trillion_generations() {
    let result = duolife("run gosper-glider-gun -n 2^40 --json").json();

    assert_eq!(result["generation"], 1_u64 << 40);
    assert_eq!(result["population"], json!([GUN_CELLS, 0]));
}

#[test]
fn stats_can_sample_a_leaping_run() {
    let run = "run gosper-glider-gun -n 2^40 --engine tree --stats - --every 2^38";

    let stats = duolife(run).text();

    assert_eq!(stats.lines().count(), 6);
    assert_ends_with(&stats, &format!("\n{},{GUN_CELLS},0\n", 1_u64 << 40));
}

#[test]
fn sampled_stats_end_with_the_last_generation() {
    let stats = duolife("run blinker -n 10 --stats - --every 4").text();

    assert_eq!(
        stats,
        "generation,first,second\n0,3,0\n4,3,0\n8,3,0\n10,3,0\n"
    );
}

#[test]
fn a_pulsar_on_a_torus_skips_its_cycles() {
    let far = duolife("run pulsar --size 30x30 -n 1e12 --territory --json").json();
    let near = duolife("run pulsar --size 30x30 -n 100 --territory --json").json();

    assert_eq!(far["generation"], 1_000_000_000_000_u64);
    assert_eq!(far["population"], near["population"]);
    assert_eq!(far["territory"], near["territory"]);
}

#[test]
fn every_engine_gives_the_same_board() {
    let expected = duolife("run gun-duel -n 333 --engine tiles").text();

    for flags in [
        "--engine auto",
        "--engine tree",
        "--engine tree --memory 10",
    ] {
        let cells = duolife(&format!("run gun-duel -n 333 {flags}")).text();
        assert_eq!(cells, expected, "{flags}");
    }
}

#[test]
fn a_far_glider_is_printed() {
    let cells = duolife("run glider -n 2^50").text();

    assert_ends_with(&cells, ".O.\n..O\nOOO\n");
}

#[test]
fn a_huge_board_is_not_printed() {
    duolife("run gosper-glider-gun -n 2^40").assert_failure(BAD_INPUT, "-o OUT.mc");
}

#[test]
fn a_huge_board_leaves_an_old_file_of_another_format_alone() {
    let folder = Folder::new();
    for name in ["old.rle", "old.cells"] {
        folder.write(name, "old");

        let outcome = folder.duolife(&format!("run gosper-glider-gun -n 2^40 -o {name}"));

        outcome.assert_failure(BAD_INPUT, "macrocell");
        assert_eq!(folder.read(name), "old");
    }
}

#[test]
fn a_run_goes_on_from_macrocell() {
    let folder = Folder::new();
    let first_half = "run gosper-glider-gun -n 2^39 -o half.mc.gz";
    folder.duolife(first_half).assert_success();
    folder
        .duolife("convert half.mc.gz half.mc")
        .assert_success();

    let result = folder.duolife("run half.mc -n 2^39 --json").json();

    assert_eq!(result["generation"], 1_u64 << 40);
    assert_eq!(result["population"][0], GUN_CELLS);
}

#[test]
fn a_leap_has_a_picture() {
    let folder = Folder::new();

    let outcome = folder.duolife("run gosper-glider-gun -n 2^40 -o gun.png");

    outcome.assert_success();
    assert!(folder.path("gun.png").exists());
}

#[test]
fn the_tree_is_refused_where_it_cannot_serve() {
    for (flags, cause) in [
        ("--size 20x20", "has edges"),
        ("--territory", "--territory needs every one"),
        ("--stats -", "--stats without --every needs every one"),
        ("--world decay", "--engine means nothing"),
    ] {
        duolife(&format!("run glider --engine tree {flags}")).assert_failure(BAD_USAGE, cause);
    }
}

#[test]
fn the_tree_says_that_it_leaves_a_files_territory_out() {
    let folder = Folder::new();
    folder
        .duolife("run glider --territory -o a.rle")
        .assert_success();

    let outcome = folder.duolife("run a.rle --engine tree --json");

    assert_contains(&outcome.errors, "territory is left out");
    assert_eq!(outcome.json().get("territory"), None);
}

#[test]
fn a_long_run_says_when_a_files_territory_keeps_it_from_leaping() {
    let folder = Folder::new();
    folder
        .duolife("run blinker --territory -o a.rle")
        .assert_success();

    let outcome = folder.duolife("run a.rle -n 1e12 --json");

    assert_contains(&outcome.errors, "--engine tree leaps without it");
    for flags in ["-n 1000", "-n 1e12 --territory", "-n 1e12 --engine tiles"] {
        assert_eq!(folder.duolife(&format!("run a.rle {flags}")).errors, "");
    }
}

#[test]
fn numbers_out_of_range_are_bad_usage() {
    duolife("run glider -n 2^64").assert_failure(BAD_USAGE, "limit");
    duolife("run glider -n 1.5").assert_failure(BAD_USAGE, "whole number");
    duolife("run glider --stats - --every 0").assert_failure(BAD_USAGE, "the least is 1");
    duolife("run glider --memory 0").assert_failure(BAD_USAGE, "10..=1000000");
}

#[test]
fn a_glider_stops_at_the_coordinate_limit() {
    let outcome = duolife("run glider -n 2^63 --json");

    assert_eq!(outcome.status, Some(BAD_INPUT));
    assert_contains(&outcome.errors, "from the origin");
    assert_contains(&outcome.output, "\"population\":[5,0]");
}
