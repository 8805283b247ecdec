//! `-o FOLDER` holds the results of one run, and never loses those of another unasked.

use std::fs;

use crate::harness::{Folder, assert_contains};

const BREED: &str = "breed --population 2 -n 1 --seed 1 -o found";

fn folder_with_results(names: &[&str]) -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("found")).unwrap();
    for name in names {
        folder.write(&format!("found/{name}"), "good");
    }
    folder
}

#[test]
fn a_folder_that_holds_results_is_refused() {
    let commands = [
        (BREED, "007.rle"),
        ("census shared-glider -o found", "001.rle"),
        ("analyze glider --colorings -o found", "mutualist-9.cells"),
    ];

    for (command, name) in commands {
        let folder = folder_with_results(&[name]);

        folder.duolife(command).assert_failure(1, "--replace");

        assert_eq!(folder.read(&format!("found/{name}")), "good");
    }
}

#[test]
fn replacing_leaves_none_of_the_earlier_results_and_all_other_files() {
    let folder = folder_with_results(&["001.rle", "002.rle", "notes.txt", "1.rle"]);

    folder
        .duolife(&format!("{BREED} --replace"))
        .assert_success();

    assert_contains(&folder.read("found/001.rle"), "Champion 1");
    assert!(!folder.path("found/002.rle").exists());
    assert_eq!(folder.read("found/notes.txt"), "good");
    assert_eq!(folder.read("found/1.rle"), "good");
}

#[test]
fn a_run_that_resumes_replaces_its_own_results() {
    let folder = Folder::new();
    folder
        .duolife(&format!("{BREED} --checkpoint run.json"))
        .assert_success();

    folder
        .duolife("breed --checkpoint run.json -n 3 -o found")
        .assert_success();

    assert_contains(&folder.read("found/001.rle"), "of 3.");
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_cut_short_does_not_replace_earlier_results() {
    let folder = folder_with_results(&["001.rle"]);

    let outcome =
        folder.shell("duolife breed --population 4 -n 1e5 -o found --replace | head -n 1");

    assert_eq!(folder.read("found/001.rle"), "good");
    assert_contains(&outcome.errors, "did not finish");
    assert_contains(&folder.read("found/run-2/001.rle"), "Champion 1");
}

#[test]
fn a_run_that_resumes_leaves_the_results_of_another_alone() {
    let folder = Folder::new();
    folder.duolife(BREED).assert_success();
    let champion = folder.read("found/001.rle");

    for other in ["census block", "breed --population 2 -n 1 --seed 2"] {
        let command = format!("{other} --checkpoint {}.json", other.len());
        folder.duolife(&command).assert_success();

        folder
            .duolife(&format!("{command} -o found"))
            .assert_failure(1, "--replace");
    }
    assert_eq!(folder.read("found/001.rle"), champion);
}

#[test]
fn a_run_knows_its_results_after_its_checkpoint_has_gone_further() {
    let folder = Folder::new();
    folder
        .duolife(&format!("{BREED} --checkpoint run.json"))
        .assert_success();
    folder
        .duolife("breed --checkpoint run.json -n 5")
        .assert_success();

    folder
        .duolife("breed --checkpoint run.json -o found")
        .assert_success();

    assert_contains(&folder.read("found/001.rle"), "of 5.");
}
