//! `run -o` and `convert` keep the history that the editor has saved, and add none.

use std::fs;
use std::io::Read;

use data_encoding::BASE64;
use flate2::read::MultiGzDecoder;
use serde_json::Value;

use crate::harness::{Folder, assert_contains, project_path};

const PREFIX: &str = "#C duolife/2 recording ";

/// A folder with `work.rle`, which has an edit at generation 2 and has run to 5, and `duel.rle`.
fn folder_with_saved_work() -> Folder {
    let folder = Folder::new();
    for (name, fixture) in [("work.rle", "history"), ("duel.rle", "duel")] {
        let path = project_path(&format!("tests/fixtures/board-2-{fixture}.rle"));
        folder.write(name, fs::read(path).unwrap());
    }
    folder
}

/// The lines of JSON in a file's history, read as the manual describes them.
fn history_in(folder: &Folder, name: &str) -> Vec<Value> {
    let file = folder.read(name);
    let letters: String = file
        .lines()
        .filter_map(|line| line.strip_prefix(PREFIX))
        .collect();
    let gzip = BASE64.decode(letters.as_bytes()).unwrap();

    let mut text = String::new();
    MultiGzDecoder::new(gzip.as_slice())
        .read_to_string(&mut text)
        .unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_run_keeps_the_edits_of_its_input_and_lengthens_its_timeline() {
    for output in ["work.rle", "other.mc"] {
        let folder = folder_with_saved_work();
        let before = history_in(&folder, "work.rle");

        folder
            .duolife(&format!("run work.rle -n 10 -o {output}"))
            .assert_success();

        let after = history_in(&folder, output);
        assert_eq!(after[0]["end"], 15);
        assert_eq!(after[1..], before[1..]);
    }
}

#[test]
fn a_run_adds_no_history() {
    let folder = Folder::new();
    folder
        .duolife("run glider -n 10 -o glider.rle")
        .assert_success();
    assert!(!folder.read("glider.rle").contains(PREFIX));
}

#[test]
fn a_rule_that_a_flag_changes_joins_the_history_as_an_edit() {
    let folder = folder_with_saved_work();

    folder
        .duolife("run work.rle --kill on -n 3 -o work.rle")
        .assert_success();

    let history = history_in(&folder, "work.rle");
    let last_edit = history[3]["board"].as_str().unwrap();
    assert_contains(last_edit, "Gen=5");
    assert_contains(last_edit, "-Kill");
}

#[test]
fn converting_keeps_the_history() {
    let folder = folder_with_saved_work();
    folder.duolife("convert duel.rle duel.mc").assert_success();
    assert_eq!(
        history_in(&folder, "duel.mc"),
        history_in(&folder, "duel.rle")
    );
}

#[test]
fn a_run_that_would_lose_work_is_not_written_over_its_input() {
    let refusals = [
        ("duel.rle", "-n 3", "the duel"),
        ("work.rle", "--world decay", "would lose"),
        ("work.rle", "--one-strain", "would lose"),
    ];
    for (name, flags, cause) in refusals {
        let folder = folder_with_saved_work();
        let before = folder.read(name);

        let outcome = folder.duolife(&format!("run {name} {flags} -o {name}"));

        outcome.assert_failure(1, cause);
        assert_eq!(folder.read(name), before);
    }
}

#[test]
fn another_file_that_lacks_the_history_comes_with_a_warning() {
    let folder = folder_with_saved_work();

    let outcome = folder.duolife("run work.rle -o cells.cells");

    outcome.assert_success();
    assert_contains(
        &outcome.errors,
        "cells.cells is written without the history",
    );
}

#[test]
fn saved_work_is_not_replaced_by_another_pattern() {
    let commands = [
        "convert glider work.rle",
        "convert duel.rle work.rle",
        "run glider -o work.rle",
        "match glider acorn --trials 2 --save-trial 1 -o work.rle",
    ];
    for command in commands {
        let folder = folder_with_saved_work();
        let before = folder.read("work.rle");

        folder
            .duolife(command)
            .assert_failure(1, "would lose the history");

        assert_eq!(folder.read("work.rle"), before);
    }
}

#[test]
fn the_same_run_can_be_made_twice() {
    let folder = folder_with_saved_work();
    for _ in 0..2 {
        folder
            .duolife("run work.rle --kill on -n 9 -o later.rle")
            .assert_success();
    }
}
