//! Input past a limit is refused before it takes the memory, which these tests cap.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::harness::{Folder, Outcome};

// In kilobytes, as `ulimit` counts.
const A_GIGABYTE: u32 = 1_000_000;
const A_FIFTH_OF_A_GIGABYTE: u32 = 200_000;

const TWO_CELLS_FAR_APART: &str = "o999999999$999999999bo!";

/// glibc would reserve 64 MiB of addresses for each thread, which the cap counts though no memory
/// is behind them.
fn duolife_within(kilobytes: u32, folder: &Folder, arguments: &str) -> Outcome {
    let capped = format!("ulimit -v {kilobytes}; MALLOC_ARENA_MAX=1 duolife {arguments}");
    folder.shell(&capped)
}

#[track_caller]
fn assert_refused_within(kilobytes: u32, subcommand: &str, content: impl AsRef<[u8]>) {
    let folder = Folder::new();
    folder.write("input", content);

    let outcome = duolife_within(kilobytes, &folder, &format!("{subcommand} input"));

    assert_eq!(outcome.status, Some(1), "{}", outcome.errors);
    assert!(outcome.errors.contains("limit"), "{}", outcome.errors);
}

/// A line of a Macrocell file: a node whose four quarters are all the node on the line before.
/// The first node, a leaf, is of level 3.
fn node_of_four_copies(level: u32) -> String {
    let previous = level - 3;
    format!("{level} {previous} {previous} {previous} {previous}\n")
}

/// As [`node_of_four_copies`], but three quarters are empty.
fn node_of_one_copy(level: u32) -> String {
    let previous = level - 3;
    format!("{level} {previous} 0 0 0\n")
}

#[test]
fn a_count_too_large_for_any_integer_is_refused() {
    assert_refused_within(A_GIGABYTE, "run", "99999999999999999999o!");
}

#[test]
fn a_row_of_two_billion_cells_is_refused() {
    assert_refused_within(A_GIGABYTE, "run", "2000000000o!");
}

#[test]
fn a_macrocell_tree_of_more_cells_than_can_be_counted_is_refused() {
    let solid_leaf = "********$".repeat(8);
    let mut tree = format!("[M2]\n{solid_leaf}\n");
    for level in 4..=32 {
        tree += &node_of_four_copies(level);
    }

    assert_refused_within(A_GIGABYTE, "run", tree);
}

#[test]
fn a_gzip_file_that_unpacks_to_gigabytes_is_refused() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&vec![b'.'; 8 << 20]).unwrap();
    let eight_megabytes = encoder.finish().unwrap();

    assert_refused_within(A_GIGABYTE, "run", eight_megabytes.repeat(1000));
}

#[test]
fn an_endless_input_is_refused_by_the_file_limit() {
    for arguments in ["info - < <(yes)", "info /dev/zero", "run <(yes)"] {
        let outcome = duolife_within(A_GIGABYTE, &Folder::new(), arguments);

        outcome.assert_failure(1, "file size limit");
    }
}

#[test]
fn an_endless_input_names_the_file_limit_even_if_memory_runs_out_first() {
    let outcome = duolife_within(A_FIFTH_OF_A_GIGABYTE, &Folder::new(), "info /dev/zero");

    outcome.assert_failure(1, "file size limit");
}

#[test]
fn a_huge_soup_is_refused() {
    let soup = "run --size 100000x100000 --random 0.5";

    let outcome = duolife_within(A_GIGABYTE, &Folder::new(), soup);

    outcome.assert_failure(1, "limit");
}

#[test]
fn work_that_needs_more_memory_than_there_is_is_refused() {
    let soup = "run --edges unbounded --random 35% --seed 1 -n 16 --threads 1";

    for flags in ["--size 9000x9000 --engine tree", "--size 20000x20000"] {
        let outcome = duolife_within(
            A_FIFTH_OF_A_GIGABYTE,
            &Folder::new(),
            &format!("{soup} {flags}"),
        );

        outcome.assert_failure(1, "out of memory");
    }
}

#[test]
fn two_cells_far_apart_can_be_run() {
    let folder = Folder::new();
    folder.write("apart", TWO_CELLS_FAR_APART);

    let result = duolife_within(A_GIGABYTE, &folder, "run apart -n 0 --json").json();

    assert_eq!(result["population"][0], 2);
}

#[test]
fn two_cells_far_apart_are_not_written_as_a_picture() {
    let folder = Folder::new();
    folder.write("apart", TWO_CELLS_FAR_APART);

    let outcome = duolife_within(A_GIGABYTE, &folder, "convert apart out.cells");

    outcome.assert_failure(1, "limit");
    assert!(!folder.path("out.cells").exists());
}

#[test]
fn rows_just_past_the_limit_are_refused_before_they_take_the_memory() {
    assert_refused_within(A_FIFTH_OF_A_GIGABYTE, "info", "25000000o48$25000000o!");
}

#[test]
fn ages_just_past_the_limit_are_refused_before_they_take_the_memory() {
    let ages = "x = 1, y = 1, rule = Decay\n25000000A$25000000B$25000000C$25000000D!";

    assert_refused_within(A_FIFTH_OF_A_GIGABYTE, "info", ages);
}

#[test]
fn a_tree_of_too_many_different_squares_is_refused_before_it_takes_the_memory() {
    let tree = format!("[M2]\n*$\n4 1 0 0 0\n{}", "5 2 0 0 0\n".repeat(1_500_000));

    assert_refused_within(A_FIFTH_OF_A_GIGABYTE, "info", tree);
}

#[test]
fn a_sparse_tree_past_the_limit_of_tiles_is_read_but_not_expanded() {
    // One cell in every square of 64 x 64, which is a node of level 6.
    let mut tree = String::from("[M2]\n*$\n");
    for level in 4..=6 {
        tree += &node_of_one_copy(level);
    }
    for level in 7..=16 {
        tree += &node_of_four_copies(level);
    }
    let folder = Folder::new();
    folder.write("tree", tree);

    let info = duolife_within(A_FIFTH_OF_A_GIGABYTE, &folder, "info tree --json");
    let conversion = duolife_within(A_FIFTH_OF_A_GIGABYTE, &folder, "convert tree out.rle");

    assert_eq!(info.json()["population"][0], 1 << 20);
    conversion.assert_failure(1, "limit");
}
