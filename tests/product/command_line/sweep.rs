//! `sweep`, and the flags of `run` that replay one of its soups.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Folder, assert_starts_with, duolife, duolife_reading, project_path};

const SWEEP: &str = "sweep --size 12x9 -n 40 --trials 5 --seed 3 --share 50%,33.3% --kill off,on";

fn json_lines(arguments: &str) -> Vec<Value> {
    duolife(arguments).json_lines()
}

fn shard(number: usize) -> String {
    duolife(&format!("{SWEEP} --shard {number}/3")).text()
}

/// The `run` that starts from the soup of a line of `--each`.
fn run_of(soup: &Value) -> String {
    let kill = if soup["kill"] == true { "on" } else { "off" };
    format!(
        "run --size 12x9 --random {} --share {} --kill {kill} --seed {} --json",
        soup["density"], soup["share"], soup["seed"]
    )
}

#[test]
fn run_gives_the_board_of_each_line() {
    for soup in json_lines(&format!("{SWEEP} --each --json")) {
        let run = duolife(&format!("{} -n {}", run_of(&soup), soup["generation"])).json();

        assert_eq!(run["population"], soup["population"], "{soup}");
    }
}

#[test]
fn run_reaches_the_verdict_of_each_line() {
    for soup in json_lines(&format!("{SWEEP} --each --json")) {
        let run = duolife(&format!("{} -n 40 --verdict", run_of(&soup))).json();

        for field in ["seed", "generation", "population", "winner"] {
            assert_eq!(run[field], soup[field], "{field} of {soup}");
        }
    }
}

#[test]
fn a_verdict_says_how_the_run_ended() {
    let extinction = duolife_reading("run - --verdict --json", "OII").json();
    let repeat = duolife("run shared-block --verdict --json").json();
    let limit = duolife("run shared-glider -n 8 --verdict --json").json();

    assert_eq!(extinction["ending"], "extinction");
    assert_eq!(extinction["generation"], 1);
    assert_eq!(extinction["winner"], 2);
    assert_eq!(repeat["ending"], "repeat");
    assert_eq!(repeat["period"], 1);
    assert_eq!(limit["ending"], "limit");
    assert_eq!(limit["generation"], 8);
}

#[test]
fn each_combination_sums_up_soups_of_the_same_seeds() {
    let rows = json_lines(&format!("{SWEEP} --json"));
    let soups = json_lines(&format!("{SWEEP} --each --json"));

    assert_eq!(rows.len(), 4);
    for (row, own) in rows.iter().zip(soups.chunks(5)) {
        let won_by = |winner: Value| own.iter().filter(|soup| soup["winner"] == winner).count();
        let has_both = |soup: &&Value| soup["population"][0] != 0 && soup["population"][1] != 0;
        let mut generations: Vec<_> = own.iter().map(|soup| soup["generation"].as_u64()).collect();
        generations.sort_unstable();

        assert_eq!(row["wins"], json!([won_by(json!(1)), won_by(json!(2))]));
        assert_eq!(row["draws"], won_by(Value::Null));
        assert_eq!(row["coexist"], own.iter().filter(has_both).count());
        assert_eq!(row["median_generation"], generations[2].unwrap() as f64);
        assert_eq!(own[4]["seed"], soups[4]["seed"]);
    }
}

#[test]
fn a_strain_with_every_cell_wins_at_once() {
    let csv = duolife("sweep --size 8x8 --trials 10 --share 1 --seed 1 --csv").text();

    let expected = r#"0.35,1,"off","on","B3/S23",10,10,0,0,0,1,0.7225,1,0,0,0.2775,0,0,0.2775,0,"#;
    assert_starts_with(csv.lines().nth(1).unwrap(), expected);
}

#[test]
fn threads_do_not_change_a_sweep() {
    let one = duolife(&format!("{SWEEP} --each --threads 1")).text();
    let three = duolife(&format!("{SWEEP} --each --threads 3")).text();

    assert_eq!(one, three);
}

#[test]
fn merged_shards_equal_the_single_run() {
    let shards = [3, 1, 2, 1].map(shard).concat();

    for layout in ["--json", "--csv", "--each", "--each --json"] {
        let merged = duolife_reading(&format!("sweep --merge - {layout}"), &shards).text();

        assert_eq!(merged, duolife(&format!("{SWEEP} {layout}")).text());
    }
}

#[test]
fn shards_of_format_1_merge_to_the_same_sweep() {
    let shards = fs::read_to_string(project_path("tests/fixtures/sweep-shard-1.json")).unwrap();

    // Their second share is the number just below 0.333.
    let same_sweep = SWEEP.replace("33.3%", "0.33299999999999996");

    let merged = duolife_reading("sweep --merge - --each", &shards).text();

    assert_eq!(merged, duolife(&format!("{same_sweep} --each")).text());
}

#[test]
fn shards_that_do_not_make_one_sweep_are_refused() {
    let whole = [1, 2, 3].map(shard).concat();
    let other_seed = duolife(&format!(
        "{} --shard 1/3",
        SWEEP.replace("--seed 3", "--seed 4")
    ))
    .text();
    let cases = [
        (shard(1) + &shard(3), "there is no shard 2/3"),
        (whole.clone() + &other_seed, "from another sweep"),
        (whole.replace(r#""trials":5"#, r#""trials":6"#), "damaged"),
        (whole.replace(r#""version":1"#, r#""version":2"#), "newer"),
    ];

    for (shards, cause) in cases {
        duolife_reading("sweep --merge -", &shards).assert_failure(1, cause);
    }
    duolife_reading("sweep --merge - --seed 4", &whole).assert_failure(1, "another --seed (3)");
}

#[test]
fn absurd_sweeps_are_refused_by_a_stated_limit() {
    let cases = [
        ("--size 5000x8", "4096 cells a side"),
        (
            "--size 8x8 --trials 6000000 --kill on,off",
            "10000000 soups",
        ),
        ("--size 8x8 -n 1e12", "100000000 generations"),
    ];

    for (flags, limit) in cases {
        duolife(&format!("sweep {flags}")).assert_failure(1, limit);
    }
}

#[test]
fn a_share_needs_a_soup_of_two_strains() {
    duolife("run glider --share 70%").assert_failure(2, "--share needs");
    duolife("run --size 8x8 --random 1 --strains 1 --share 0").assert_failure(2, "--share needs");
}

#[test]
fn a_tournament_takes_the_shapes_in_a_folder() {
    let folder = Folder::new();
    fs::create_dir(folder.path("elite")).unwrap();
    folder.write("elite/b.cells", "OO\nOO");
    folder.write("elite/a.rle", "x = 3, y = 1\n3o!");
    folder.write("elite/notes.md", "Not a shape");
    let flags = "glider --trials 2 -n 5 --seed 1";

    let by_folder = folder.duolife(&format!("tournament elite {flags}"));
    let by_name = folder.duolife(&format!("tournament elite/a.rle elite/b.cells {flags}"));

    assert_eq!(by_folder.text(), by_name.text());
}

#[test]
fn by_default_every_soup_is_played_to_its_verdict() {
    let sweep = "sweep --size 96x96 --trials 16 --seed 1 --json";

    let by_default = duolife(sweep).json();
    let cut_short = duolife(&format!("{sweep} -n 2000")).json();

    assert_eq!(by_default["unfinished"], 0);
    assert!(cut_short["unfinished"].as_u64().unwrap() > 0);
}

#[test]
fn a_soup_is_unfinished_just_if_run_says_that_the_limit_ended_it() {
    for soup in json_lines(&format!("{SWEEP} --each --json")) {
        let run = duolife(&format!("{} -n 40 --verdict", run_of(&soup))).json();

        assert_eq!(soup["unfinished"], run["ending"] == "limit", "{soup}");
    }
}
