//! `duolife run`: where a board comes from, and what is made of it.

use std::fs::File;
use std::io::BufReader;

use serde_json::json;

use crate::harness::{
    Folder, assert_contains, assert_ends_with, assert_starts_with, duolife, duolife_reading,
};

/// A blinker whose frame has an empty row above it, and an empty column before it.
const FRAMED_BLINKER: &str = "....\n.OOO\n";

fn open(folder: &Folder, name: &str) -> BufReader<File> {
    BufReader::new(File::open(folder.path(name)).unwrap())
}

#[test]
fn a_verdict_is_awaited_for_100000_generations() {
    let result = duolife("run shared-glider --verdict --json").json();

    assert_eq!(result["generation"], 100_000);
}

#[test]
fn a_built_in_pattern_runs_by_its_name() {
    let result = duolife("run acorn -n 5206 --json").json();

    assert_eq!(result, json!({"generation": 5206, "population": [633, 0]}));
}

#[test]
fn a_pattern_on_standard_input_is_run_and_printed_as_cells() {
    let cells = duolife_reading("run - -n 1", "OII").text();

    assert_eq!(cells, "!Name:\n!Strains: 3B\nO\nO\nO\n");
}

#[test]
fn letters_show_the_strains_in_the_picture() {
    let cells = duolife_reading("run - -n 1 --reproduction off --letters", "OII").text();

    assert_eq!(cells, "!Name:\n!Rule: B3/S23, reproduction off\nO\nI\nO\n");
}

#[test]
fn territory_is_counted_on_request() {
    let result = duolife("run blinker -n 2 --territory --json").json();

    assert_eq!(result["territory"], json!([5, 0]));
}

#[test]
fn a_shape_is_centered_on_a_board_of_the_given_size() {
    let folder = Folder::new();
    folder.write("framed.cells", FRAMED_BLINKER);

    let run = "run framed.cells -n 0 --size 9x9 -o centered.rle";
    folder.duolife(run).assert_success();

    let board = folder.read("centered.rle");
    assert_starts_with(&board, "#CXRLE Pos=-2,-1 Gen=0\n");
    assert_contains(&board, "\n$b3o!\n");
}

/// Saves generation 1 of a blinker along the top edge of a small board, as `board.rle`.
fn save_blinker_at_an_edge(folder: &Folder) {
    folder.write("framed.cells", FRAMED_BLINKER);
    folder.write("rule.csv", "2;3\n3;6\n");

    let run = "run framed.cells -n 1 --size 4x3 --edges bounded --at 0,-1 --rule rule.csv \
               -o board.rle";
    folder.duolife(run).assert_success();
}

#[test]
fn board_options_override_the_file() {
    let folder = Folder::new();

    save_blinker_at_an_edge(&folder);

    let saved = folder.read("board.rle");
    assert_ends_with(&saved, "x = 1, y = 2, rule = B36/S23:P4,3\no$o!\n");
}

#[test]
fn a_saved_board_goes_on_from_its_generation() {
    let folder = Folder::new();
    save_blinker_at_an_edge(&folder);

    let result = folder.duolife("run board.rle -n 1 --json").json();

    assert_eq!(result, json!({"generation": 2, "population": [0, 0]}));
}

#[test]
fn a_rule_flag_replaces_a_files_unsupported_rule() {
    let folder = Folder::new();
    folder.write("odd.rle", "x = 1, y = 1, rule = B2o/S2m34H\no!");

    let result = folder.duolife("run odd.rle --rule Life -n 0 --json").json();

    assert_eq!(result["population"], json!([1, 0]));
}

#[test]
fn a_seed_is_reported_and_gives_the_same_board_on_any_number_of_threads() {
    let soup = "run --size 1700x1700 --random 35% -n 16 --json";
    let fresh = duolife(soup);
    let seed = fresh.errors.trim().strip_prefix("seed: ").unwrap();

    let repeated = duolife(&format!("{soup} --seed {seed} --threads 1"));

    assert_eq!(repeated.json(), fresh.json());
}

#[test]
fn a_seed_always_gives_the_same_soup() {
    let result = duolife("run --size 40x30 --random 0.4 --seed 1 -n 50 --json").json();

    assert_eq!(result["population"], json!([167, 21]));
}

#[test]
fn a_seed_always_gives_the_same_pasture() {
    let run = "run --world pasture --size 40x30 --random 0.4 --seed 1 -n 9 --sight 3 --json";

    let result = duolife(run).json();

    assert_eq!(result["sheep"], 62);
    assert_eq!(result["wolves"], 6);
}

/// Exports five generations of a glider, as `glider.gif` and `stats.csv` at once.
fn export_glider(folder: &Folder) {
    let run = "run shared-glider -n 4 -o glider.gif --stats stats.csv";
    folder.duolife(run).assert_success();
}

#[test]
fn statistics_go_from_the_first_generation_to_the_last() {
    let folder = Folder::new();

    export_glider(&folder);

    let statistics = folder.read("stats.csv");
    assert_starts_with(&statistics, "generation,first,second\n0,3,2\n");
    assert_ends_with(&statistics, "\n4,3,2\n");
}

#[test]
fn a_gif_has_a_frame_for_each_generation() {
    let folder = Folder::new();

    export_glider(&folder);

    let frames = gif::Decoder::new(open(&folder, "glider.gif")).unwrap();
    assert_eq!(frames.into_iter().count(), 5);
}

#[test]
fn a_png_shows_the_whole_board() {
    let folder = Folder::new();

    let run = "run shared-glider -n 4 --size 10x5 -o glider.png";
    folder.duolife(run).assert_success();

    let decoder = png::Decoder::new(open(&folder, "glider.png"));
    let picture = decoder.read_info().unwrap();
    assert_eq!(picture.info().size(), (240, 120));
}

#[test]
fn a_huge_board_takes_a_soup_with_no_cells() {
    duolife("run --size 1000000x1000000 --random 0").assert_success();
}
