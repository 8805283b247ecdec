//! `duolife analyze`, `match` and `tournament`.

use serde_json::json;

use crate::harness::{Folder, assert_contains, duolife};

const MATCH: &str = "match acorn r-pentomino --trials 9 --seed 3 --json";
const TOURNAMENT: &str = "tournament block glider boat --trials 2 --seed 1";

#[test]
fn analyze_reports_period_relationship_and_mutualists() {
    let report = duolife("analyze shared-glider --colorings --json").json();

    let expected = json!({
        "code": "xq4_153",
        "name": "glider",
        "description": "Glider, c/4 diagonal, xq4_153",
        "period": 4,
        "displacement": [1, 1],
        "lead_in": 0,
        "relationship": "mutualism",
        "mutualists": 4,
        "colorings": 32,
    });
    assert_eq!(report, expected);
}

#[test]
fn a_shape_across_the_seam_of_a_torus_is_analyzed_whole() {
    let on_the_plane = duolife("analyze shared-glider --colorings --json");
    let across_the_seam = duolife("analyze shared-glider --size 10x10 --at 8,9 --colorings --json");

    assert_eq!(across_the_seam.json(), on_the_plane.json());
}

#[test]
fn a_shape_that_dies_out_has_no_period() {
    let report = duolife("analyze diehard --json").json();

    assert_eq!(report["period"], json!(null));
}

#[test]
fn a_match_does_not_depend_on_threads_or_on_saving_a_trial() {
    let on_one = duolife(&format!("{MATCH} --threads 1 --save-trial 2 -o trial.rle"));
    let on_three = duolife(&format!("{MATCH} --threads 3"));

    assert_eq!(on_three.json(), on_one.json());
}

#[test]
fn a_match_reports_its_seed() {
    assert_eq!(duolife(MATCH).json()["seed"], 3);
}

#[test]
fn a_match_plays_its_trials_in_pairs_and_counts_each() {
    let result = duolife(MATCH).json();

    let first_wins = result["wins"][0].as_u64().unwrap();
    let second_wins = result["wins"][1].as_u64().unwrap();
    let draws = result["draws"].as_u64().unwrap();
    assert_eq!(result["trials"], 10);
    assert_eq!(first_wins + second_wins + draws, 10);
}

#[test]
fn a_trial_can_be_saved() {
    let folder = Folder::new();

    let save = format!("{MATCH} --save-trial 2 -o trial.rle");
    folder.duolife(&save).assert_success();

    let trial = folder.duolife("info trial.rle --json").json();
    assert_eq!(trial["population"], json!([5, 7]));
}

#[test]
fn a_name_never_becomes_a_spreadsheet_formula() {
    let folder = Folder::new();
    folder.write("formula.cells", "!Name: =1+1;=2\nOOO");

    for command in ["match", "tournament"] {
        let arguments = format!("{command} formula.cells block --trials 2 --csv");
        let table = folder.duolife(&arguments).text();

        assert_contains(&table, "\"'=1+1;=2\",");
    }
}

#[test]
fn a_name_never_becomes_a_spreadsheet_number() {
    let folder = Folder::new();
    folder.write("007.cells", "OOO");
    folder.write("1e5.cells", "OO\nOO");

    for command in ["match", "tournament"] {
        let arguments = format!("{command} 007.cells 1e5.cells --trials 2 --csv");
        let table = folder.duolife(&arguments).text();

        assert_contains(&table, "\"'007\",");
        assert_contains(&table, "\"'1e5\",");
    }
}

fn write_shard(folder: &Folder, name: &str, flags: &str) {
    let shard = folder.duolife(&format!("{TOURNAMENT} {flags}")).text();
    folder.write(name, shard);
}

#[test]
fn shards_merge_in_any_order_to_the_single_run() {
    let folder = Folder::new();
    write_shard(&folder, "one", "--shard 1/2");
    write_shard(&folder, "two", "--shard 2/2");

    let merged = folder.duolife("tournament --merge two one").text();

    assert_eq!(merged, duolife(TOURNAMENT).text());
}

#[test]
fn merging_needs_every_shard() {
    let folder = Folder::new();
    write_shard(&folder, "one", "--shard 1/2");

    let outcome = folder.duolife("tournament --merge one");

    outcome.assert_failure(1, "a shard is missing");
}

#[test]
fn merging_refuses_a_shard_played_on_other_terms() {
    let folder = Folder::new();
    write_shard(&folder, "one", "--shard 1/2");
    write_shard(&folder, "other", "--shard 2/2 --kill on");

    let outcome = folder.duolife("tournament --merge one other");

    outcome.assert_failure(1, "another tournament");
}
