//! `duolife breed`, and matches in its arena.

use serde_json::Value;

use crate::harness::{Folder, assert_contains, assert_starts_with, duolife};

const SMALL_RUN: &str = "breed --population 3 -n 1 --variation flip --seed 1";

#[test]
fn each_generation_is_a_line_of_json() {
    let text = duolife(&format!("{SMALL_RUN} --json")).text();

    assert_eq!(text.lines().count(), 2);
    let last: Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
    assert_eq!(last["generation"], 1);
    assert_eq!(last["games"], 3 * 2 + 3 * 4);
    assert_eq!(last["seed"], 1);
    assert_eq!(last["area"], 25.0);
    assert!(last["density"].is_f64());
    assert!(last["fitness"].is_f64());
}

#[test]
fn threads_change_no_result() {
    let alone = duolife(&format!("{SMALL_RUN} --csv --threads 1")).text();
    let together = duolife(&format!("{SMALL_RUN} --csv --threads 3")).text();

    assert_starts_with(&alone, r#""generation","games","area","density","fitness""#);
    assert_eq!(alone, together);
}

#[test]
fn the_elite_are_saved_with_their_whole_frames() {
    let folder = Folder::new();

    folder
        .duolife(&format!("{SMALL_RUN} -o elite"))
        .assert_success();

    assert_contains(&folder.read("elite/001.rle"), "x = 5, y = 5");
    assert!(!folder.path("elite/002.rle").exists());
}

#[test]
fn an_answer_to_a_lone_cell_never_loses() {
    let folder = Folder::new();
    folder.write("cell.cells", "O\n");

    let arguments = "breed --against cell.cells --population 2 -n 0 --seed 1 --json";
    let report = folder.duolife(arguments).json();

    assert_eq!(report["games"], 2 * 200);
    assert!(report["fitness"].as_f64().unwrap() >= 0.5);
}

#[test]
fn a_checkpoint_remembers_its_parameters_and_refuses_others() {
    let folder = Folder::new();
    let first = folder.duolife(&format!("{SMALL_RUN} --checkpoint run.json"));

    let again = folder.duolife("breed --checkpoint run.json");
    assert_eq!(again.text(), first.text());

    let other = folder.duolife("breed --checkpoint run.json --kill on");
    other.assert_failure(1, "another --kill");
}

#[test]
fn a_file_that_is_no_checkpoint_is_left_alone() {
    let folder = Folder::new();
    folder.write("notes.txt", "Buy milk");

    let outcome = folder.duolife(&format!("{SMALL_RUN} --checkpoint notes.txt"));

    outcome.assert_failure(1, "notes.txt: this is not a whole checkpoint");
    assert_eq!(folder.read("notes.txt"), "Buy milk");
}

#[test]
fn the_elite_never_overwrite_a_shape_that_they_answer() {
    let folder = Folder::new();
    folder.write("001.rle", "x = 1, y = 1\no!");

    let outcome = folder.duolife(&format!("{SMALL_RUN} --against 001.rle -o ."));

    outcome.assert_failure(2, "which is an input");
}

#[test]
fn absurd_sizes_are_refused() {
    duolife("breed --population 1000000").assert_failure(2, "2..=2000");
    duolife("breed -n 1000000").assert_failure(2, "100000");
}

#[test]
fn the_arena_sets_its_own_parameters() {
    let folder = Folder::new();
    let arena = "match glider block --arena --trials 2 --seed 1";

    let saving = folder.duolife(&format!("{arena} --save-trial 1 -o trial.rle"));
    saving.assert_success();
    assert_contains(&folder.read("trial.rle"), ":T18,9");

    let sized = folder.duolife(&format!("{arena} --size 40x40"));
    sized.assert_failure(2, "cannot be used with");
}

#[test]
fn shards_of_the_arena_do_not_merge_with_others() {
    let folder = Folder::new();
    let tournament = "tournament glider block blinker --trials 2 --seed 1";
    let arena = folder.duolife(&format!("{tournament} --shard 1/2 --arena"));
    let usual = folder.duolife(&format!("{tournament} --shard 2/2"));
    folder.write("shards", arena.text() + &usual.text());

    let merged = folder.duolife("tournament --merge shards");

    merged.assert_failure(1, "another tournament");
}

#[test]
fn the_last_line_of_json_has_the_champion() {
    let folder = Folder::new();
    let lines = folder
        .duolife(&format!("{SMALL_RUN} --json -o elite"))
        .json_lines();
    folder.write(
        "printed.rle",
        lines.last().unwrap()["champion"].as_str().unwrap(),
    );

    let cells_of = |file: &str| {
        folder
            .duolife(&format!("convert {file} - --letters"))
            .text()
    };
    let printed = cells_of("printed.rle");
    let saved = cells_of("elite/001.rle");

    assert!(
        printed.lines().skip(1).eq(saved.lines().skip(1)),
        "{printed}\n{saved}"
    );
}
