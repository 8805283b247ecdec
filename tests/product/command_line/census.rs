//! `duolife census`, and apgcodes on the command line.

use std::fs;

use serde_json::json;

use crate::harness::{Folder, assert_contains, duolife, duolife_reading, project_path};

const SOUPS: &str = "census --soups 6 --seed 1 -n 1000";

#[test]
fn a_code_is_accepted_as_a_file() {
    let report = duolife("analyze xp2_7e --json").json();

    assert_eq!(report["code"], "xp2_7e");
    assert_eq!(report["name"], "toad");
}

#[test]
fn a_shape_of_one_strain_has_no_relationship_to_show() {
    let text = duolife("analyze block").text();

    assert_contains(&text, "Block, still life, xs4_33\n");
    assert_contains(&text, "Relationship: none");
}

#[test]
fn a_boards_objects_are_counted_by_strain() {
    let report = duolife("census shared-glider --json").json();

    let expected = json!({
        "code": "xq4_153",
        "name": "glider",
        "count": 1,
        "first": 0,
        "second": 0,
        "mixed": 1,
        "mutualists": 1,
        "sample_seed": null,
        "rule": "B3/S23",
        "reproduction": true,
        "kill": false,
        "conversion": false,
        "second_rule": "B3/S23",
        "generations": 100_000,
        "status": "finished",
    });
    assert_eq!(report, expected);
}

#[test]
fn what_does_not_settle_is_counted() {
    let report = duolife("census r-pentomino -n 48 --json").json();

    assert_eq!(report["code"], json!(null));
    assert_eq!(report["name"], "unsettled");
    assert_eq!(report["count"], 1);
}

#[test]
fn names_stay_text_in_a_csv() {
    let csv = duolife("census block --csv").text();

    assert_contains(&csv, "\n\"xs4_33\",\"block\",1,1,0,0,0,");
}

#[test]
fn a_saved_mixed_object_is_the_one_that_was_counted() {
    let folder = Folder::new();
    let counted = folder
        .duolife("census shared-glider -o finds --json")
        .json();

    assert_eq!(
        folder.duolife("census finds/001.rle --json").json(),
        counted
    );
}

#[test]
fn threads_do_not_change_a_census() {
    let on_one = duolife(&format!("{SOUPS} --threads 1")).text();

    assert_eq!(duolife(&format!("{SOUPS} --threads 3")).text(), on_one);
}

#[test]
fn merged_shards_equal_the_single_run() {
    let shard = |number| duolife(&format!("{SOUPS} --shard {number}/4")).text();
    let shards = [3, 1, 4, 2].map(shard).concat();

    let merged = duolife_reading("census --merge -", &shards);
    assert_eq!(merged.text(), duolife(SOUPS).text());
}

fn shards_of_format_1() -> String {
    fs::read_to_string(project_path("tests/fixtures/census-shard-1.json")).unwrap()
}

#[test]
fn shards_of_format_1_merge_into_what_their_seed_gives() {
    let merged = duolife_reading("census --merge - --json", &shards_of_format_1());

    // Those shards name no sample soups.
    let mut expected = duolife(&format!("{SOUPS} --json")).json_lines();
    for line in &mut expected {
        line["sample_seed"] = json!(null);
    }
    assert_eq!(merged.json_lines(), expected);
}

#[test]
fn a_missing_or_damaged_shard_is_refused() {
    let shards = shards_of_format_1();
    let first = shards.lines().next().unwrap();
    let miscounted = shards.replace("\"boards\":3", "\"boards\":4");

    duolife_reading("census --merge -", first).assert_failure(1, "there is no shard 2/2");
    duolife_reading("census --merge -", &miscounted).assert_failure(1, "damaged");
}

#[test]
fn a_shard_of_another_command_is_called_that() {
    let merged = duolife_reading("sweep --merge -", &shards_of_format_1());

    merged.assert_failure(1, "from another command than sweep");
}

#[test]
fn absurd_sizes_and_unused_flags_are_refused() {
    duolife("census --soups 1000000000001").assert_failure(1, "limit of 1000000000000 soups");
    duolife("census --soups 1 --edges wrap").assert_failure(2, "--edges means nothing");
    duolife("census --soups 1 --size 501x9").assert_failure(1, "500 cells a side");
    duolife("census block boat").assert_failure(2, "one FILE");
}

#[test]
fn each_sample_soup_holds_its_object() {
    let soup = "--size 12x7 --random 40% --share 70% -n 300";
    let entries = duolife(&format!("census --soups 3e1 {soup} --seed 1 --json")).json_lines();
    assert_eq!(entries.last().unwrap()["name"], "unsettled");

    for entry in entries {
        let seed = entry["sample_seed"].as_str().unwrap();
        let sample = duolife(&format!(
            "census {soup} --edges unbounded --seed {seed} --json"
        ));

        let has_it = sample
            .json_lines()
            .iter()
            .any(|own| own["code"] == entry["code"]);
        assert!(has_it, "{entry}");
    }
}

#[test]
fn the_share_decides_whose_the_objects_are() {
    for entry in duolife(&format!("{SOUPS} --share 0 --json")).json_lines() {
        assert_eq!(entry["second"], entry["count"]);
    }
}
