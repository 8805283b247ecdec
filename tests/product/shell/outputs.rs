//! Writing never destroys something else.

use crate::harness::{Folder, assert_contains, assert_ends_with, duolife, duolife_reading};

const BLOCK: &str = "x = 2, y = 2, rule = B3/S23\n2o$2o!\n";
const STATS: &str = "generation,first,second\n0,4,0\n1,4,0\n";
const JSON: &str = "{\"generation\":1,\"population\":[4,0]}\n";

/// More generations than a test could wait for.
const ENDLESS_RUN: &str = "run glider -n 1e14 --engine tiles";

#[test]
fn a_descriptor_is_appended_to_however_it_is_spelled() {
    for stream in ["-", "/dev/stdout", "/dev/fd/1", "/dev/fd/3", "link"] {
        let folder = Folder::new();
        folder.write("log", "old\n");

        let script = format!(
            "ln -s /dev/stdout link; duolife run block --stats {stream} --json >> log 3>> log"
        );
        folder.shell(&script).assert_success();

        assert_eq!(
            folder.read("log"),
            format!("old\n{STATS}{JSON}"),
            "{stream}"
        );
    }
}

#[test]
fn what_is_printed_does_not_overwrite_what_went_to_a_descriptor() {
    let folder = Folder::new();

    let script = "duolife run block --stats /dev/fd/3 --json > log 3>&1";
    folder.shell(script).assert_success();

    assert_eq!(folder.read("log"), format!("{STATS}{JSON}"));
}

#[test]
fn a_descriptor_that_is_open_for_reading_is_not_written() {
    let folder = Folder::new();
    folder.write("kept", "old");

    let outcome = folder.shell("duolife run block --stats /dev/fd/3 3< kept");

    outcome.assert_failure(1, "not saved");
    assert_eq!(folder.read("kept"), "old");
}

#[test]
fn a_fifo_is_written_to_and_stays_a_fifo() {
    let script = "mkfifo pipe; cat pipe & duolife run block --stats pipe -o out.rle; \
                  wait; test -p pipe";

    assert_eq!(Folder::new().shell(script).text(), STATS);
}

#[test]
fn in_one_stream_the_cells_come_before_the_stats() {
    let text = duolife("run block -o - --stats -").text();

    assert_ends_with(&text, &format!("OO\nOO\n{STATS}"));
}

#[test]
fn the_stats_may_not_replace_the_pattern_however_it_is_spelled() {
    for arguments in [
        "self.rle --stats self.rle",
        "self.rle --stats $PWD/./self.rle",
        "self.rle --stats soft",
        "soft --stats hard",
        "- --stats self.rle < self.rle",
    ] {
        let folder = Folder::new();
        folder.write("self.rle", BLOCK);

        let script = format!("ln -s self.rle soft; ln self.rle hard; duolife run {arguments}");

        folder.shell(&script).assert_failure(2, "is an input");
        assert_eq!(folder.read("self.rle"), BLOCK);
    }
}

#[test]
fn no_output_may_replace_a_rule_file_or_the_agents() {
    for arguments in [
        "run block --rule in.rle -o in.rle",
        "run --world pasture --size 5x5 --agents in.rle --stats in.rle",
    ] {
        let folder = Folder::new();
        folder.write("in.rle", "2,3\n3");

        folder.duolife(arguments).assert_failure(2, "is an input");
    }
}

#[test]
fn two_outputs_may_not_be_one_file_even_before_it_exists() {
    for outputs in [
        "-o out.rle --stats out.rle",
        "-o out.rle --stats sub/../out.rle",
        "-o out.rle --stats dangling",
        "--stats log --json >> log",
        "-o log.rle --stats /dev/fd/3 3>> log.rle",
    ] {
        let script = format!("mkdir sub; ln -s out.rle dangling; duolife run block {outputs}");

        let outcome = Folder::new().shell(&script);

        outcome.assert_failure(2, "are the same file");
    }
}

#[test]
fn the_result_may_replace_the_pattern() {
    let folder = Folder::new();
    folder.write("self.rle", "3o!");

    folder.duolife("run self.rle -o self.rle").assert_success();

    assert_ends_with(&folder.read("self.rle"), "o$o$o!\n");
}

#[test]
fn a_dangling_link_is_followed() {
    let folder = Folder::new();

    let script = "mkdir sub; ln -s real.rle sub/link.rle; duolife run block -o sub/link.rle; \
                  test -L sub/link.rle; test ! -x sub/real.rle";
    folder.shell(script).assert_success();

    assert_ends_with(&folder.read("sub/real.rle"), "2o$2o!\n");
}

#[test]
fn a_loop_of_links_is_refused() {
    let outcome = Folder::new().shell("ln -s loop.rle loop.rle; duolife convert block loop.rle");

    outcome.assert_failure(1, "not saved");
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    for output in ["-o missing/out.rle", "--stats .", "--stats /dev/fd/99"] {
        duolife(&format!("{ENDLESS_RUN} {output}")).assert_failure(1, "not saved");
    }
}

#[test]
fn failed_stats_do_not_cost_the_result() {
    let folder = Folder::new();

    let outcome = folder.duolife("run block -n 9000 --stats /dev/full -o out.rle");

    outcome.assert_failure(1, "/dev/full: not saved");
    assert_contains(&folder.read("out.rle"), "Gen=9000");
}

#[test]
fn a_failed_result_costs_neither_the_other_outputs_nor_the_reason_for_stopping() {
    let folder = Folder::new();
    folder.write("late.rle", "#CXRLE Gen=5\nx = 2, y = 2\n2o$2o!");

    let outcome = folder.shell(&format!(
        "ln -s /dev/full out.rle; duolife run late.rle -n {} -o out.rle --stats stats --json",
        u64::MAX
    ));

    assert_contains(&outcome.errors, "out.rle: not saved");
    assert_contains(&outcome.errors, "limit");
    assert_contains(&outcome.output, "\"generation\":5");
    assert_ends_with(&folder.read("stats"), "5,4,0\n");
}

#[test]
fn one_strain_gives_plain_rle_of_the_second_users_cells() {
    for command in ["convert - - --one-strain", "run - --one-strain"] {
        assert_ends_with(&duolife_reading(command, "II\nII").text(), BLOCK);
    }
}

#[test]
fn one_strain_refuses_a_file_that_is_not_rle() {
    duolife("run block --one-strain -o out.png").assert_failure(2, ".rle");
}
