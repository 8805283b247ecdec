//! No command replaces a file by one that holds less, or drops what the next command needs.

use std::fs;

use crate::harness::{Folder, assert_contains, assert_ends_with};

/// Asserts that a command fails, names `cause`, and leaves its input as it was.
#[track_caller]
fn assert_input_survives(name: &str, content: &[u8], command: &str, cause: &str) {
    let folder = Folder::new();
    folder.write(name, content);

    let outcome = folder.duolife(command);

    assert_ne!(outcome.status, Some(0), "{command}");
    assert_contains(&outcome.errors, cause);
    assert_eq!(fs::read(folder.path(name)).unwrap(), content, "{command}");
}

#[test]
fn what_reading_dropped_is_not_written_over() {
    let files: [(&[u8], &str); 3] = [
        (b"x = 4, y = 1, rule = LifeHistory\n3AD!", "the marks"),
        (b"#C Caf\xe9\nx = 3, y = 1\n3o!", "the characters"),
        (b"x = 3, y = 1\n3o!\nx = 1, y = 1\no!", "the other patterns"),
    ];
    for (content, lost) in files {
        for command in ["convert a.rle ./a.rle", "run a.rle -o a.rle"] {
            assert_input_survives("a.rle", content, command, &format!("would lose {lost}"));
        }
    }
}

#[test]
fn what_reading_dropped_does_not_stop_a_copy() {
    let folder = Folder::new();
    folder.write("a.rle", "x = 4, y = 1, rule = LifeHistory\n3AD!");

    folder.duolife("convert a.rle b.rle").assert_success();

    assert_ends_with(&folder.read("b.rle"), "3o!\n");
}

#[test]
fn the_java_form_does_not_replace_a_file_with_notes() {
    let command = "convert a.cells a.cells --letters";
    assert_input_survives(
        "a.cells",
        b"!Author: Ann\nOOO",
        command,
        "would lose the notes",
    );
}

#[test]
fn one_strain_does_not_replace_a_file_with_ages() {
    let decay = b"x = 2, y = 1, rule = Decay:T9,9\nAC!";
    assert_input_survives(
        "a.rle",
        decay,
        "convert a.rle a.rle --one-strain",
        "the ages",
    );
}

#[test]
fn a_run_in_another_world_does_not_replace_its_input() {
    let pair = b"x = 2, y = 2, rule = Immigration\nAB$BA!";
    for flags in ["--rule W30", "--world decay"] {
        let command = format!("run a.rle -n 0 {flags} -o a.rle");
        assert_input_survives("a.rle", pair, &command, "as the strains world has them");
    }
}

#[test]
fn a_leap_does_not_replace_a_file_with_territory() {
    let board = b"#C duolife/1 territory-at 0 0\n#C duolife/1 territory 4A!\nx = 3, y = 1\n3o!";
    let command = "run a.rle --engine tree -o a.rle";
    assert_input_survives("a.rle", board, command, "would lose the territory");
}

#[test]
fn a_picture_does_not_replace_its_pattern() {
    assert_input_survives("a.png", b"3o!", "run a.png -o a.png", "is an input");
}

#[test]
fn a_trial_does_not_replace_a_shape() {
    let command = "match a.rle acorn --seed 1 --save-trial 1 -o a.rle";
    assert_input_survives("a.rle", b"3o!", command, "is an input");
}

#[test]
fn a_run_that_meets_a_limit_leaves_its_input_alone() {
    let mut solid = format!("[M2]\n#C Mine\n{}\n", "********$".repeat(8));
    for level in 4..=24 {
        let quarter = level - 3;
        solid += &format!("{level} {quarter} {quarter} {quarter} {quarter}\n");
    }

    let command = "run keep.mc --territory -o keep.mc";
    assert_input_survives(
        "keep.mc",
        solid.as_bytes(),
        command,
        "keep.mc was left as it was",
    );
}

#[test]
fn a_cells_file_that_is_run_in_place_keeps_its_notes() {
    let folder = Folder::new();
    let block = "!Name: Block\n!\n!Author: Ann\n!It stays.\nOO\nOO\n";
    folder.write("n.cells", block);

    folder
        .duolife("run n.cells -n 4 -o n.cells")
        .assert_success();

    assert_eq!(folder.read("n.cells"), block);
}

#[test]
fn a_printed_run_goes_on_under_its_rule() {
    let script = "duolife run glider --rule Maze -n 10 > half.cells; \
                  duolife run half.cells -n 10 --json";

    let result = Folder::new().shell(script).json();

    assert_eq!(result["population"][0], 94);
}

#[test]
fn a_glider_on_the_seam_is_converted_in_one_piece() {
    for as_cells in [
        "duolife run glider --size 100x100 -n 198 -o seam.rle; duolife convert seam.rle g.cells",
        "duolife run glider --size 100x100 -n 198 > g.cells",
    ] {
        let script = format!("{as_cells}; duolife analyze g.cells --json");

        let findings = Folder::new().shell(&script).json();

        assert_eq!(findings["code"], "xq4_153");
    }
}

#[test]
fn a_champion_keeps_its_frame() {
    for command in [
        "convert flip-champion c.rle",
        "run flip-champion -n 0 -o c.rle",
    ] {
        let folder = Folder::new();

        folder.duolife(command).assert_success();

        assert_ends_with(
            &folder.read("c.rle"),
            "x = 5, y = 5, rule = B3/S23\n2$o2bo$b3o!\n",
        );
    }
}

#[test]
fn a_macrocell_file_of_gollys_stays_where_it_was() {
    let folder = Folder::new();
    folder.write(
        "block.mc",
        "[M2] (golly 3.3)\n**$**$\n4 1 0 0 0\n5 2 0 0 0\n",
    );

    folder.duolife("run block.mc -o block.rle").assert_success();

    assert_contains(&folder.read("block.rle"), "Pos=-16,-15");
}
