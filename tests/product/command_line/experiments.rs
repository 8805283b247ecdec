//! What all experiments share: agreed rules, provenance, stopping, checkpoints and shards.

use serde_json::Value;

use crate::harness::{Folder, assert_contains, duolife, duolife_reading};

const EXPERIMENTS: [&str; 5] = [
    "match glider block --trials 4 -n 30",
    "tournament glider block boat --trials 4 -n 30",
    "sweep --size 8x8 --trials 4",
    "census --soups 4",
    "breed --population 2 -n 1",
];
/// Each takes far longer than a test.
#[cfg(target_os = "linux")]
const LONG_EXPERIMENTS: [&str; 4] = [
    "match glider block --size 12x12 -n 20 --trials 1e8",
    "tournament glider block boat --size 12x12 -n 20 --trials 1e8",
    "sweep --size 24x24 --trials 1e7",
    "census --soups 1e12 --size 6x6",
];

fn folder_with_other_rules() -> Folder {
    let folder = Folder::new();
    folder
        .duolife("run r-pentomino -n 0 --reproduction off -o nr.rle")
        .assert_success();
    folder
}

#[test]
fn files_that_disagree_are_refused_in_any_order() {
    let folder = folder_with_other_rules();

    for command in ["match", "tournament", "breed --against"] {
        for shapes in ["nr.rle acorn", "acorn nr.rle"] {
            let outcome = folder.duolife(&format!("{command} {shapes}"));

            outcome.assert_failure(1, "say which to use with --reproduction");
        }
    }
}

#[test]
fn once_a_flag_decides_the_order_does_not_matter() {
    let folder = folder_with_other_rules();

    for game in ["-n 200", "--arena"] {
        let flags = format!("{game} --trials 20 --reproduction off --seed 1 --json");
        let one_way = folder
            .duolife(&format!("match nr.rle acorn {flags}"))
            .json();
        let other_way = folder
            .duolife(&format!("match acorn nr.rle {flags}"))
            .json();

        assert_eq!(one_way["wins"][0], other_way["wins"][1]);
        assert_eq!(one_way["wins"][1], other_way["wins"][0]);
    }
}

#[test]
fn a_ranking_does_not_depend_on_the_order_of_the_shapes() {
    let flags = "--trials 4 -n 30 --seed 1";

    let one_way = duolife(&format!("tournament block tub glider {flags}")).text();
    let other_way = duolife(&format!("tournament glider tub block {flags}")).text();

    assert_eq!(one_way, other_way);
}

#[test]
fn every_result_says_how_it_was_made() {
    for experiment in EXPERIMENTS {
        let command = format!("{experiment} --rule HighLife --kill on --seed 987654");

        for line in duolife(&format!("{command} --json")).json_lines() {
            assert_eq!(line["seed"], 987_654, "{experiment}");
            assert_eq!(line["rule"], "B36/S23", "{experiment}");
            assert_eq!(line["kill"], true, "{experiment}");
        }
        for layout in ["", " --csv"] {
            let text = duolife(&format!("{command}{layout}")).text();
            assert_contains(&text, "B36/S23");
            assert_contains(&text, "987654");
        }
    }
}

#[test]
fn the_games_of_a_match_add_up_to_its_tally() {
    let command = "match glider r-pentomino --size 16x16 -n 40 --trials 70 --seed 1 --json";
    let tally = duolife(command).json();
    let games = duolife(&format!("{command} --each")).json_lines();

    let count =
        |is_counted: &dyn Fn(&Value) -> bool| games.iter().filter(|game| is_counted(game)).count();
    let is_gliders = |game: &Value| {
        let winner = game["winner"].as_u64();
        winner.is_some_and(|user| game["shapes"][user as usize - 1] == "Glider")
    };
    assert_eq!(games.len(), 70);
    assert_eq!(tally["wins"][0], count(&is_gliders));
    assert_eq!(
        tally["unfinished"],
        count(&|game| game["unfinished"] == true)
    );
    assert_ne!(tally["unfinished"], 0);
}

#[test]
fn a_checkpoint_is_all_that_a_command_needs() {
    for experiment in EXPERIMENTS {
        let folder = Folder::new();
        let first = folder
            .duolife(&format!("{experiment} --checkpoint run.json"))
            .text();
        let command = experiment.split(' ').next().unwrap();

        let alone = folder.duolife(&format!("{command} --checkpoint run.json"));
        let repeated = folder.duolife(&format!("{experiment} --checkpoint run.json"));
        let other = folder.duolife(&format!("{experiment} --checkpoint run.json --kill on"));

        assert_eq!(alone.text(), first);
        assert_eq!(repeated.text(), first);
        other.assert_failure(1, "another --kill (off)");
    }
}

#[test]
fn a_checkpoint_of_another_command_or_of_other_shapes_is_left_alone() {
    let folder = Folder::new();
    folder
        .duolife("match glider block --trials 2 --checkpoint run.json")
        .assert_success();
    let stored = folder.read("run.json");

    folder
        .duolife("sweep --checkpoint run.json")
        .assert_failure(1, "another command than sweep");
    folder
        .duolife("match glider boat --checkpoint run.json")
        .assert_failure(1, "other patterns");

    assert_eq!(folder.read("run.json"), stored);
}

#[test]
fn a_finished_breeding_run_is_extended_and_can_be_repeated() {
    let folder = Folder::new();
    let breed = "breed --population 3 --seed 1";
    folder
        .duolife(&format!("{breed} -n 2 --checkpoint run.json"))
        .assert_success();

    let extended = folder.duolife("breed --checkpoint run.json -n 4").text();

    assert_eq!(extended, duolife(&format!("{breed} -n 4 --ramp 2")).text());
    folder
        .duolife("breed --checkpoint run.json -n 3")
        .assert_failure(1, "another --generations (4)");
}

#[test]
fn a_shard_with_one_digit_changed_is_refused() {
    for experiment in &EXPERIMENTS[..4] {
        let mut shard = duolife(&format!("{experiment} --seed 1 --shard 1/1")).text();
        let last_digit = shard.rfind(|sign: char| sign.is_ascii_digit()).unwrap();
        let other = if shard[last_digit..].starts_with('1') {
            "2"
        } else {
            "1"
        };
        shard.replace_range(last_digit..=last_digit, other);

        let command = experiment.split(' ').next().unwrap();
        duolife_reading(&format!("{command} --merge -"), &shard).assert_failure(1, "checksum");
    }
}

#[test]
fn a_shard_with_a_vast_shape_and_no_games_of_its_own_ends() {
    let folder = Folder::new();
    folder
        .duolife("run gosper-glider-gun -n 2^40 -o vast.mc")
        .assert_success();

    let shard = folder.duolife("tournament vast.mc block --trials 2 --seed 1 --shard 2/2");

    assert_eq!(shard.json()["command"], "tournament");
}

/// Starts a run in the background, and waits until it has saved some results.
#[cfg(target_os = "linux")]
fn once_it_has_results(experiment: &str, then: &str) -> String {
    format!(
        "duolife {experiment} --seed 1 --checkpoint run.json --json > first &
         until [ -s run.json ]; do sleep 0.02; done
         {then}
         kill -TERM $!; wait $! || true"
    )
}

#[cfg(target_os = "linux")]
#[test]
fn a_stopped_run_gives_its_results_so_far_and_says_so() {
    for experiment in LONG_EXPERIMENTS {
        let folder = Folder::new();

        let outcome = folder.shell(&once_it_has_results(experiment, ""));

        assert_contains(&outcome.errors, "stopped after");
        assert_contains(&folder.read("first"), r#""status":"stopped""#);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn two_runs_cannot_share_a_checkpoint() {
    let second = "duolife census --checkpoint run.json || true";

    let outcome = Folder::new().shell(&once_it_has_results(LONG_EXPERIMENTS[3], second));

    assert_contains(&outcome.errors, "a run that is still going");
}

#[cfg(target_os = "linux")]
#[test]
fn a_stopped_search_of_colorings_gives_the_analysis_and_goes_on_from_there() {
    let folder = Folder::new();
    let search = "analyze pulsar --colorings";
    let tried_by_first = || {
        let line: Value = serde_json::from_str(&folder.read("first")).unwrap();
        assert_eq!(line["status"], "stopped");
        assert_eq!(line["period"], 3);
        line["colorings"].as_u64().unwrap()
    };

    folder
        .shell(&once_it_has_results(search, ""))
        .assert_success();
    let tried = tried_by_first();
    // The next run has saved once the file is another.
    let wait = "cp run.json before; while cmp -s run.json before; do sleep 0.02; done";
    folder
        .shell(&once_it_has_results(search, wait))
        .assert_success();

    assert!(tried_by_first() > tried);
}
