//! `--second-rule` and `--conversion`, and shapes that bring rules of their own.

use serde_json::json;

use crate::harness::{Folder, assert_contains, duolife, duolife_reading};

/// The first rule's wins in percent, with a draw as half, from an independent program. It played
/// 2,000 soups for each pair.
const EXPECTED_WINS: [[f64; 5]; 5] = [
    [51.0, 20.0, 17.0, 0.0, 94.0],
    [82.0, 50.0, 56.0, 0.0, 85.0],
    [82.0, 44.0, 49.0, 0.0, 90.0],
    [100.0, 100.0, 100.0, 50.0, 0.0],
    [5.0, 14.0, 10.0, 100.0, 49.0],
];

#[test]
fn a_sweep_finds_which_of_five_rules_beats_which() {
    const TRIALS: f64 = 64.0;
    /// Three standard errors of an even contest.
    const TOLERANCE: f64 = 19.0;

    let rules = "Life,HighLife,DryLife,B34/S34,Diamoeba";
    let sweep = format!(
        "sweep --size 64x64 --random 37.5% -n 1000 --trials {TRIALS} --seed 1 --json \
         --rule {rules} --second-rule {rules}"
    );

    let lines = duolife(&sweep).json_lines();

    assert_eq!(lines.len(), 25);
    for (line, expected) in lines.iter().zip(EXPECTED_WINS.as_flattened()) {
        let points = line["wins"][0].as_f64().unwrap() + line["draws"].as_f64().unwrap() / 2.0;
        assert!(
            (100.0 * points / TRIALS - expected).abs() < TOLERANCE,
            "{line}"
        );
    }
}

#[test]
fn run_replays_a_soup_of_two_species_with_conversion() {
    let rules = "--rule HighLife --second-rule tlife --conversion on";
    let sweep = format!("sweep --size 12x9 -n 40 --trials 3 --seed 3 {rules} --each --json");

    for soup in duolife(&sweep).json_lines() {
        let run = format!(
            "run --size 12x9 --random 35% {rules} --seed {} -n {} --json",
            soup["seed"], soup["generation"]
        );
        assert_eq!(duolife(&run).json()["population"], soup["population"]);
        assert_eq!(soup["second_rule"], "B3/S2-i34q");
        assert_eq!(soup["conversion"], true);
    }
}

#[test]
fn a_rule_replaces_both_of_a_files_rules() {
    let folder = Folder::new();
    let save = "run shared-block --second-rule Maze -n 0 -o two.rle";
    folder.duolife(save).assert_success();

    let replace = "run two.rle --rule HighLife -n 0 -o one.rle";
    folder.duolife(replace).assert_success();

    let info = folder.duolife("info one.rle --json").json();
    assert_eq!(info["second_rule"], "B36/S23");
}

#[test]
fn rules_with_different_neighbors_are_refused() {
    for command in [
        "run glider",
        "sweep --size 8x8",
        "match glider block",
        "census --soups 1",
        "golly-rule",
    ] {
        let outcome = duolife(&format!("{command} --second-rule B2/S34H"));
        assert_contains(&outcome.errors, "must have the same neighbors");
    }
}

#[test]
fn one_strain_under_a_rule_that_golly_knows_is_plain_rle() {
    for rule in ["B3/S2-i34q", "B2/S34H", "B2/S013V", "MAPAP8A/w"] {
        let folder = Folder::new();
        let save = format!("run block --rule {rule} -n 0 -o a.rle");
        folder.duolife(&save).assert_success();

        let text = folder.read("a.rle");
        assert_contains(&text, &format!("rule = {rule}\n2o$2o!"));
    }
}

#[test]
fn two_species_are_not_written_as_one_strain() {
    let board = "x = 2, y = 1, rule = Duolife-B3S23-vs-B36S23\nAB!";
    let outcome = duolife_reading("convert - - --one-strain", board);
    assert_contains(&outcome.errors, "different rules");
}

/// Under these rules a domino dies, lasts, and grows without end.
fn folder_of_dominoes() -> Folder {
    let folder = Folder::new();
    for (name, rule) in [("dies", "B3/S23"), ("lasts", "B3/S12"), ("grows", "B2/S12")] {
        let text = format!("x = 2, y = 1, rule = {rule}\n2o!");
        folder.write(&format!("{name}.rle"), text);
    }
    folder
}

#[test]
fn in_a_match_each_shape_has_the_rule_of_its_file_in_either_order() {
    let folder = folder_of_dominoes();
    let wins = |shapes| {
        let result = folder.duolife(&format!("match {shapes} --trials 20 --seed 1 --json"));
        result.json()["wins"].take()
    };

    assert_eq!(wins("dies.rle lasts.rle"), json!([0, 20]));
    assert_eq!(wins("lasts.rle dies.rle"), json!([20, 0]));
}

#[test]
fn in_a_tournament_each_shape_has_the_rule_of_its_file() {
    let tournament = "tournament dies.rle grows.rle lasts.rle --trials 10 -n 20 --seed 1 --json";

    let ranking = folder_of_dominoes().duolife(tournament).json_lines();

    let rules: Vec<_> = ranking.iter().map(|line| &line["shape_rule"]).collect();
    assert_eq!(rules, ["B2/S12", "B3/S12", "B3/S23"]);
}
