//! A command that fails names the cause, and its status tells bad input from bad usage.

use crate::harness::{Folder, duolife};

const BAD_INPUT: i32 = 1;
const BAD_USAGE: i32 = 2;

#[test]
fn a_shape_too_large_for_the_board_is_bad_input() {
    let folder = Folder::new();
    folder.write("long.rle", "5000o!");

    let outcome = folder.duolife("run long.rle --size 50x50");

    let cause = "5000 x 1 at -2475,25 does not fit on a board of 50 x 50";
    outcome.assert_failure(BAD_INPUT, cause);
}

#[test]
fn a_missing_file_is_bad_input() {
    duolife("run missing.cells").assert_failure(BAD_INPUT, "missing.cells");
}

#[test]
fn an_unsupported_rule_in_a_file_is_bad_input_and_points_to_the_flag() {
    let folder = Folder::new();
    folder.write("odd.rle", "x = 1, y = 1, rule = B2o/S2m34H\no!");

    let outcome = folder.duolife("run odd.rle");

    outcome.assert_failure(BAD_INPUT, "--rule");
}

#[test]
fn a_soup_past_the_memory_limit_is_bad_input() {
    duolife("run --size 100000x100000 --random 0.5").assert_failure(BAD_INPUT, "limit");
}

#[test]
fn saving_into_a_missing_folder_is_bad_input() {
    duolife("run glider -o missing/out.rle").assert_failure(BAD_INPUT, "not saved");
}

#[test]
fn an_animal_off_the_board_is_bad_input_with_its_line_and_column() {
    let folder = Folder::new();
    folder.write("far.csv", "1,1\n9,9");

    let outcome = folder.duolife("run --world pasture --size 5x5 --agents far.csv");

    outcome.assert_failure(BAD_INPUT, "far.csv:2:1: 9,9 is off the board");
}

#[test]
fn a_torus_without_a_size_is_bad_usage() {
    duolife("run glider --edges wrap").assert_failure(BAD_USAGE, "--size");
}

#[test]
fn birth_with_no_neighbors_is_bad_usage() {
    duolife("run glider --rule B03/S23").assert_failure(BAD_USAGE, "B0");
}

#[test]
fn edges_that_a_world_cannot_have_are_bad_usage() {
    let outcome = duolife("run glider --world decay --edges unbounded");

    outcome.assert_failure(BAD_USAGE, "means nothing");
}

#[test]
fn an_unknown_extension_is_bad_usage() {
    duolife("run glider -o out.bmp").assert_failure(BAD_USAGE, ".png");
}

#[test]
fn an_elementary_rule_out_of_range_is_bad_usage() {
    duolife("elementary 256").assert_failure(BAD_USAGE, "255");
    duolife("elementary -1").assert_failure(BAD_USAGE, "255");
}

#[cfg(all(feature = "desktop", target_os = "linux"))]
#[test]
fn without_a_display_the_editor_says_what_works_instead() {
    use crate::harness::{PROGRAM, assert_contains, finish};

    let folder = Folder::new();
    let mut editor = folder.command(PROGRAM);
    editor.env_remove("DISPLAY");
    editor.env_remove("WAYLAND_DISPLAY");

    let outcome = finish(&mut editor, "");

    outcome.assert_failure(1, "needs a display");
    assert_contains(&outcome.errors, "duolife watch");
}
