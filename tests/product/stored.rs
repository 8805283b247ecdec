//! Files that a release has written open whole in every later one. Never edit these fixtures.

use std::fs;

use crate::harness::{Folder, assert_contains, duolife_reading, project_path};

/// Each is stored as `board-VERSION-NAME`, and has here what `run --json` prints twelve generations
/// later.
const BOARDS: [(&str, &str); 6] = [
    (
        "strains.rle",
        r#"{"generation":17,"population":[31,0],"territory":[126,0]}"#,
    ),
    (
        "decay.rle",
        r#"{"alive":69,"generation":15,"population":[69,0],"young":24}"#,
    ),
    (
        "pasture.rle",
        r#"{"generation":15,"grass":58,"population":[58,0],"sheep":4,"wolves":1}"#,
    ),
    (
        "elementary.rle",
        r#"{"alive":9,"generation":24,"population":[66,0]}"#,
    ),
    (
        "strains.mc",
        r#"{"generation":17,"population":[31,0],"territory":[126,0]}"#,
    ),
    (
        "far.mc",
        r#"{"generation":1099511627788,"population":[5,0]}"#,
    ),
];

const VERSIONS: [u32; 2] = [1, 2];

fn fixture(name: &str) -> String {
    fs::read_to_string(project_path("tests/fixtures").join(name)).unwrap()
}

fn folder_with_fixture(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, fixture(name));
    folder
}

#[test]
fn saved_boards_of_every_format_open_whole() {
    for version in VERSIONS {
        for (board, _) in BOARDS {
            let name = format!("board-{version}-{board}");
            let folder = folder_with_fixture(&name);

            let save_again = format!("run {name} -n 0 -o {board}");
            folder.duolife(&save_again).assert_success();

            assert_eq!(
                folder.read(board),
                fixture(&format!("board-2-{board}")),
                "{name}"
            );
        }
    }
}

#[test]
fn saved_boards_of_every_format_run_on_the_same() {
    for version in VERSIONS {
        for (board, expected) in BOARDS {
            let name = format!("board-{version}-{board}");
            let folder = folder_with_fixture(&name);

            let result = folder.duolife(&format!("run {name} -n 12 --json")).text();

            assert_eq!(result.trim(), expected, "{name}");
        }
    }
}

#[test]
fn a_board_of_format_2_with_its_strains_beside_a_plain_rule_opens_whole() {
    let name = "board-2-unsupported.rle";
    let folder = folder_with_fixture(name);

    folder
        .duolife(&format!("convert {name} again.rle"))
        .assert_success();

    let again = folder.read("again.rle");
    assert_contains(&again, "#C duolife/2 grid T14,9\n");
    assert_contains(
        &again,
        "rule = Duolife-B2-aS12-NoReproduction-Kill:K10,10*\nA2B!",
    );
}

#[test]
fn two_species_of_format_2_open_with_their_rules() {
    for name in ["board-2-species.rle", "shape-2-species.cells"] {
        let info = duolife_reading("info - --json", &fixture(name)).json();

        assert_eq!(info["rule"], "MAPAP8A/w", "{name}");
        assert_eq!(info["second_rule"], "B2/S013V", "{name}");
        assert_eq!(info["conversion"], true, "{name}");
    }
}

#[test]
fn a_shape_of_format_2_opens_with_its_rules() {
    let shape = duolife_reading("info - --json", &fixture("shape-2-rules.cells")).json();

    assert_eq!(shape["rule"], "B36/S23");
    assert_eq!(shape["reproduction"], false);
    assert_eq!(shape["kill"], true);
}

#[test]
fn shapes_of_format_1_open_whole() {
    let cells = fixture("shape-1.cells");
    let letters = fixture("shape-1-letters.cells");

    for input in [&cells, &letters] {
        let as_cells = duolife_reading("convert - -", input).text();
        assert_eq!(as_cells, cells);

        let as_letters = duolife_reading("convert - - --letters", input).text();
        assert_eq!(as_letters, letters);
    }
}

#[test]
fn a_shard_of_format_1_merges() {
    let shard = fixture("shard-1.json");

    let ranking = duolife_reading("tournament --merge - --csv", &shard).text();

    let first_place = ranking.lines().nth(1);
    assert_eq!(
        first_place,
        Some(r#"1,"Acorn",8,0,0,8,1,0.5101,1,8,"",1,4"#)
    );
}

#[test]
fn a_macrocell_shape_of_format_1_opens_in_its_place() {
    let folder = folder_with_fixture("shape-1-placed.mc");

    folder
        .duolife("convert shape-1-placed.mc a.rle")
        .assert_success();

    let expected = "#CXRLE Pos=70,-9 Gen=0\n#N Fixture\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
    assert_eq!(folder.read("a.rle"), expected);
}

#[test]
fn a_breeding_checkpoint_of_format_1_resumes_to_its_last_generation() {
    let folder = folder_with_fixture("breeding-1.json");

    let resume = "breed --checkpoint breeding-1.json --json";
    let last = folder.duolife(resume).json_lines().pop().unwrap();

    assert_eq!(last["generation"], 3);
    assert_eq!(last["games"], 210);
    assert_eq!(last["density"], 0.3433);
    assert_eq!(last["fitness"], 0.7875);
    assert_eq!(last["seed"], 5);
}

#[test]
fn a_run_of_format_1_prints_its_results_again() {
    let folder = folder_with_fixture("run-1-match.json");

    let resume = "match --checkpoint run-1-match.json --json";
    let result = folder.duolife(resume).json();

    assert_eq!(result["shapes"][0], "Acorn");
    assert_eq!(result["wins"][0], 5);
    assert_eq!(result["wins"][1], 1);
}

#[test]
fn shards_that_are_runs_of_format_1_merge() {
    let shards = fixture("run-1-shards.json");

    let objects = duolife_reading("census --merge - --json", &shards).json_lines();

    assert_eq!(objects[0]["soups"], 4);
    assert_eq!(objects[0]["code"], "xp2_7");
    assert_eq!(objects[0]["count"], 32);
}
