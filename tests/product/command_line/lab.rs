//! `duolife analyze`, `match` and `tournament`.

use serde_json::json;

use crate::harness::{Folder, assert_contains, duolife, duolife_reading};

const SEVEN_GLIDERS: &str = "bo$2bo$3o10bo$14bo$7bo4b3o$8bo$6b3o2$16bo$17bo$4bo10b3o$5bo$3b3o2$\
    10bo$11bo6bo$9b3o7bo$17b3o!";
const MATCH: &str = "match acorn r-pentomino --trials 9 --seed 3 --json";
const TOURNAMENT: &str = "tournament block glider boat --trials 2 --seed 1";

#[test]
fn analyze_reports_period_relationship_and_mutualists() {
    let mut report = duolife("analyze shared-glider --colorings --json").json();

    report.as_object_mut().unwrap().remove("populations");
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
        "status": "finished",
        "colorings_at_limit": 0,
        "generations": null,
        "limit": null,
        "rule": "B3/S23",
        "reproduction": true,
        "kill": false,
        "conversion": false,
        "second_rule": "B3/S23",
        "seed": null,
    });
    assert_eq!(report, expected);
}

#[test]
fn colorings_run_until_they_settle_unless_a_generation_is_given() {
    let settled = duolife("analyze acorn --colorings").text();
    let early = duolife("analyze acorn --colorings -n 200").text();

    assert_contains(&settled, "Mutualists: 0 of all 128 colorings\n");
    assert_contains(
        &early,
        "Mutualists: 50 of all 128 colorings, at generation 200\n",
    );
}

#[test]
fn analyze_says_when_a_limit_decided() {
    let gun_and_block = "x=36,y=9,rule=Immigration\n24.A$22.A.A$12.2A6.2A12.2A$11.A3.A4.2A12.2A$\
        2A8.A5.A3.2A$2A8.A3.A.2A4.A.A$10.A5.A7.A$11.A3.A$12.2A20$2B$2B!";

    let text = duolife_reading("analyze -", gun_and_block).text();
    let report = duolife_reading("analyze - --json", gun_and_block).json();

    assert_contains(&text, ", judged at the limit of 100,000 generations\n");
    assert_eq!(report["limit"], json!({"generations": 100_000}));
}

#[test]
fn analyze_gives_each_strains_population_together_and_alone() {
    let table = duolife_reading("analyze - -n 1 --csv", "OOOIII").text();
    let report = duolife_reading("analyze - -n 1 --json", "OOOIII").json();

    assert_contains(&table, "\n1,6,3,6,3,\"B3/S23\",");
    let expected = json!({"generation": 1, "together": [6, 6], "alone": [3, 3]});
    assert_eq!(report["populations"][1], expected);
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
fn merging_refuses_a_shard_played_with_other_parameters() {
    let folder = Folder::new();
    write_shard(&folder, "one", "--shard 1/2");
    write_shard(&folder, "other", "--shard 2/2 --kill on");

    let outcome = folder.duolife("tournament --merge one other");

    outcome.assert_failure(1, "another tournament");
}

#[test]
fn gliders_all_over_a_torus_are_a_spaceship() {
    let findings = duolife_reading("analyze - --size 20x20", SEVEN_GLIDERS).text();

    assert_contains(&findings, "Period: 4, a spaceship that moves by 1,1\n");
}

#[test]
fn analysis_stops_once_it_has_its_answer() {
    for shape in ["glider", "pulsar", "diehard"] {
        let endless = duolife(&format!("analyze {shape} -n {}", u64::MAX)).text();

        assert_contains(&endless, "Relationship: ");
    }
}

#[test]
fn a_tournament_numbers_shapes_of_the_same_name() {
    let ranking = duolife("tournament glider block glider --seed 1 --trials 2").text();

    assert_contains(&ranking, "Glider #1");
    assert_contains(&ranking, "Glider #3");
}

#[test]
fn a_match_numbers_shapes_of_the_same_name() {
    let results = duolife("match glider glider --seed 1 --trials 2 --json").text();

    assert_contains(&results, r#"["Glider #1","Glider #2"]"#);
}

#[test]
fn analyze_checks_its_folder_before_it_searches() {
    let folder = Folder::new();
    folder.write("taken", "");

    let outcome = folder.duolife("analyze acorn -n 1000000000000 --colorings -o taken");

    outcome.assert_failure(1, "taken");
}

#[cfg(target_os = "linux")]
#[test]
fn a_trial_is_not_saved_over_the_printed_results() {
    let script = "duolife match acorn glider --seed 1 --save-trial 1 -o both.rle > both.rle";

    Folder::new().shell(script).assert_failure(2, "--output");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_a_match_or_a_tournament_with_its_status() {
    for command in ["match", "tournament"] {
        for (signal, status) in [("TERM", 143), ("HUP", 129)] {
            let script = format!(
                "timeout --preserve-status --kill-after 20 --signal {signal} 0.5 \
                 duolife {command} acorn glider --seed 1 --trials 100000000"
            );

            let outcome = Folder::new().shell(&script);

            assert_eq!(outcome.status, Some(status), "{command} on {signal}");
        }
    }
}

#[test]
fn a_mutualist_is_not_saved_over_the_shape() {
    let folder = Folder::new();
    let glider = ".O.\n..O\nOOO\n";
    folder.write("mutualist-2.cells", glider);

    let outcome = folder.duolife("analyze mutualist-2.cells --colorings -o .");

    outcome.assert_failure(2, "which is an input");
    assert_eq!(folder.read("mutualist-2.cells"), glider);
}
