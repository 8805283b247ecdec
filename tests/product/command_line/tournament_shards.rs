//! `duolife tournament --merge`, on shards of version 1 that are repeated, damaged or of other
//! parameters.

use serde_json::{Value, json};

use crate::harness::{Outcome, assert_contains, duolife, duolife_reading};

fn shard() -> Value {
    let mut shard: Value =
        serde_json::from_str(include_str!("../../fixtures/shard-1.json")).unwrap();
    // The second release added this.
    shard["trials"] = json!(4);
    shard
}

/// A shard whose first pairing has the given counts.
fn shard_with(wins: [u64; 2], draws: u64, met: u64) -> Value {
    let mut shard = shard();
    shard["played"][0] = json!({"pairing": [0, 1], "wins": wins, "draws": draws, "met": met});
    shard
}

fn merge(shards: &[Value], flags: &str) -> Outcome {
    let lines: Vec<String> = shards.iter().map(Value::to_string).collect();
    let arguments = format!("tournament --merge - {flags}");
    duolife_reading(arguments.trim_end(), &lines.join("\n"))
}

#[test]
fn a_shard_that_is_given_twice_counts_once() {
    let twice = merge(&[shard(), shard()], "").text();

    assert_eq!(twice, merge(&[shard()], "").text());
}

#[test]
fn shards_that_contradict_each_other_are_refused() {
    let shards = [shard_with([4, 0], 0, 4), shard_with([0, 4], 0, 4)];

    merge(&shards, "").assert_failure(1, "contradicts an earlier result");
}

#[test]
fn impossible_counts_are_refused() {
    let shards = [
        shard_with([6, 0], 0, 4),
        shard_with([1, 1], 0, 0),
        shard_with([4, 0], 0, 5),
        shard_with([u64::MAX, 5], 0, 0),
    ];

    for shard in shards {
        merge(&[shard], "").assert_failure(1, "are impossible");
    }
}

#[test]
fn a_shard_that_states_no_trials_must_still_agree_with_itself() {
    let mut shard = shard_with([6, 0], 0, 4);
    shard.as_object_mut().unwrap().remove("trials");

    merge(&[shard], "").assert_failure(1, "are impossible");
}

#[test]
fn a_shard_with_neither_trials_nor_pairings_merges_in_any_position() {
    let mut empty = shard();
    empty.as_object_mut().unwrap().remove("trials");
    empty["played"] = json!([]);

    let merged = merge(&[empty.clone(), shard(), empty], "--trials 4").text();

    assert_eq!(merged, merge(&[shard()], "").text());
}

#[test]
fn a_shard_of_a_later_version_is_refused() {
    let mut shard = shard();
    shard["version"] = json!(2);

    merge(&[shard], "").assert_failure(1, "newer Duolife");
}

#[test]
fn merging_refuses_another_seed() {
    merge(&[shard()], "--seed 2").assert_failure(1, "another --seed (1)");
}

#[test]
fn merging_refuses_other_trials_even_if_they_are_the_default() {
    merge(&[shard()], "--trials 100").assert_failure(1, "another --trials (4)");
}

#[test]
fn merging_accepts_the_parameters_that_were_played() {
    merge(&[shard()], "--seed 1 --trials 3").assert_success();
}

#[test]
fn merging_warns_of_a_flag_that_it_cannot_check() {
    let outcome = merge(&[shard()], "--kill on");

    assert_contains(&outcome.errors, "do not record their rules");
}

#[test]
fn shards_of_two_versions_are_not_merged() {
    let current = duolife("tournament acorn glider block --seed 1 --trials 4 --shard 1/1").json();

    merge(&[shard(), current], "").assert_failure(1, "another tournament");
}
