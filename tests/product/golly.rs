//! Golly as the outside judge of what Duolife reads and writes.

use std::fs;
use std::path::{Path, PathBuf};

use duolife::{Pattern, Point, Strain};

use crate::harness::{Folder, Outcome, assert_contains, finish};

const COLLECTION: &str = "/usr/share/golly/Patterns";
const HISTORY_RULE: &str = "/usr/share/golly/Rules/LifeHistory.rule";

/// Larger patterns take too long to run in a test.
const MAX_CELLS: u64 = 200_000;

type Cells = Vec<(Point, Strain)>;

fn cells_in(folder: &Folder, file: &str) -> Cells {
    Pattern::open(folder.path(file)).unwrap().cells().collect()
}

fn without_strains(cells: Cells) -> Vec<Point> {
    cells.into_iter().map(|(point, _)| point).collect()
}

/// The cells after Golly has run a file up to `generation`.
fn run_in_golly(folder: &Folder, algorithm: &str, file: &str, generation: u64) -> Cells {
    let arguments = format!("-a {algorithm} -s ./ -q -q -m {generation} -o golly.rle {file}");
    let mut golly = folder.command("bgolly");
    golly.args(arguments.split(' '));

    finish(&mut golly, "").assert_success();
    cells_in(folder, "golly.rle")
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_our_cells_and_rle_to_the_same_cells() {
    let folder = Folder::new();

    for (strains, file) in [(1, "one.cells"), (2, "two.cells"), (1, "one.rle")] {
        let save = format!(
            "run --size 150x40 --edges unbounded --random 0.3 --seed 1 --strains {strains} -n 3 \
             --territory -o {file}"
        );
        folder.duolife(&save).assert_success();

        let gollys = without_strains(run_in_golly(&folder, "QuickLife", file, 0));
        let ours = without_strains(cells_in(&folder, file));
        assert_eq!(gollys, ours, "{file}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn with_our_rule_file_golly_evolves_our_boards_as_we_do() {
    let folder = Folder::new();
    let soup = "run --size 17x12 --edges unbounded --random 0.45 --seed 2 -n 0 -o soup.cells";
    folder.duolife(soup).assert_success();

    for rule in ["B3/S23", "B2468/S234"] {
        for (reproduction, kill) in [("on", "off"), ("on", "on"), ("off", "off"), ("off", "on")] {
            let rule_flags = format!("--rule {rule} --reproduction {reproduction} --kill {kill}");
            write_rule_file(&folder, &rule_flags);

            for edges in ["wrap", "bounded", "unbounded"] {
                assert_soup_evolves_alike(&folder, &format!("--edges {edges} {rule_flags}"));
            }
        }
    }
}

/// Rules of every family, alone and in pairs.
const SPECIES: [&str; 7] = [
    "--rule Life --second-rule HighLife",
    "--rule B34/S34 --second-rule Diamoeba --conversion on",
    "--rule B3/S23 --conversion on --kill on",
    "--rule B3/S2-i34q --second-rule B2-a/S12 --reproduction off",
    "--rule B2/S34H --second-rule B245/S3H --conversion on",
    "--rule MAPbtiMxg --second-rule B2/S013V --kill on",
    "--rule MAPARYYfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAA/A",
];

#[test]
#[ignore = "needs bgolly"]
fn with_our_rule_file_golly_evolves_two_species_as_we_do() {
    let folder = Folder::new();
    let soup = "run --size 17x12 --edges unbounded --random 0.45 --seed 2 -n 0 -o soup.cells";
    folder.duolife(soup).assert_success();

    for rule_flags in SPECIES {
        write_rule_file(&folder, rule_flags);

        for edges in ["wrap", "bounded", "unbounded"] {
            assert_soup_evolves_alike(&folder, &format!("--edges {edges} {rule_flags}"));
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_evolves_our_plain_rle_under_each_family_of_rules_as_we_do() {
    for flags in SPECIES {
        let folder = Folder::new();
        let rule = flags.split(' ').nth(1).unwrap();
        let soup = "--size 40x30 --edges unbounded --random 0.4 --strains 1 --seed 2";
        let start = format!("run {soup} --rule {rule} -n 0 -o start.rle");
        folder.duolife(&start).assert_success();
        let go_on = "run start.rle -n 30 -o ours.rle";
        folder.duolife(go_on).assert_success();

        let gollys = run_in_golly(&folder, "QuickLife", "start.rle", 30);

        assert_eq!(gollys, cells_in(&folder, "ours.rle"), "{rule}");
    }
}

/// Golly looks for a rule in a file of the rule's name.
fn write_rule_file(folder: &Folder, rule_flags: &str) {
    let table = folder.duolife(&format!("golly-rule {rule_flags}")).text();

    let first_line = table.lines().next().unwrap();
    let name = first_line.strip_prefix("@RULE ").unwrap();
    folder.write(&format!("{name}.rule"), &table);
}

fn assert_soup_evolves_alike(folder: &Folder, flags: &str) {
    // The soup is small and off center, so that where Golly puts it on the grid matters.
    let start =
        format!("run soup.cells --size 31x20 --at 1,7 {flags} -n 1 --territory -o start.rle");
    folder.duolife(&start).assert_success();

    for generations in [2, 40] {
        let go_on = format!("run start.rle -n {generations} -o ours.rle");
        folder.duolife(&go_on).assert_success();

        let gollys = run_in_golly(folder, "RuleLoader", "start.rle", 1 + generations);
        assert_eq!(gollys, cells_in(folder, "ours.rle"), "{flags}");
    }
}

/// Does what Golly 5 does as it opens an RLE file: copies the end of it into a rule file.
fn install_rule_of(folder: &Folder, file: &str) {
    let text = folder.read(file);
    let rule = &text[text.find("\n@RULE ").unwrap() + 1..];

    let name = rule.lines().next().unwrap().strip_prefix("@RULE ").unwrap();
    folder.write(&format!("{name}.rule"), rule);
}

/// The runs of an RLE file, on one line.
fn runs_in(folder: &Folder, file: &str) -> String {
    let text = folder.read(file);
    let (_, from_rule) = text.split_once("rule = ").unwrap();
    let (up_to_end, _) = from_rule.split_once('!').unwrap();
    up_to_end.lines().skip(1).collect()
}

#[test]
#[ignore = "needs bgolly"]
fn with_the_rule_in_our_rle_golly_evolves_it_as_we_do() {
    let others = ["--kill off", "--rule HighLife --kill on", "--world decay"];
    for flags in others.into_iter().chain(SPECIES) {
        let folder = Folder::new();
        let start = format!("run --size 31x20 --random 0.3 --seed 2 {flags} -n 0 -o start.rle");
        folder.duolife(&start).assert_success();
        folder
            .duolife("run start.rle -n 30 -o ours.rle")
            .assert_success();
        install_rule_of(&folder, "start.rle");

        run_in_golly(&folder, "RuleLoader", "start.rle", 30);

        assert_eq!(
            runs_in(&folder, "golly.rle"),
            runs_in(&folder, "ours.rle"),
            "{flags}"
        );
    }
}

/// A board with territory, after Golly has run it up to `generation` and saved over it.
fn saved_over_by_golly(file: &str, generation: u64) -> Outcome {
    let folder = Folder::new();
    let save = format!("run r-pentomino --territory -n 10 -o {file}");
    folder.duolife(&save).assert_success();

    let golly = format!("bgolly -a HashLife -q -q -m {generation} -o {file} {file}");
    folder.shell(&golly).assert_success();
    folder.duolife(&format!("run {file} -n 0 --json"))
}

#[test]
#[ignore = "needs bgolly"]
fn a_board_that_golly_ran_opens_without_its_old_territory() {
    for file in ["board.rle", "board.mc"] {
        let outcome = saved_over_by_golly(file, 200);

        assert_contains(&outcome.errors, "opens without the territory");
        assert!(outcome.json()["territory"].is_null(), "{file}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn a_board_that_golly_only_saved_again_keeps_its_territory() {
    let outcome = saved_over_by_golly("board.mc", 10);

    assert_eq!(outcome.errors, "");
    assert!(outcome.json()["territory"].is_array());
}

/// The files with one of these extensions, anywhere under `folder`.
fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).expect("Golly's patterns are installed") {
        let path = entry.unwrap().path();
        let extension = path.extension().unwrap_or_default();
        if path.is_dir() {
            files.extend(files_under(&path, extensions));
        } else if extensions.iter().any(|wanted| extension == *wanted) {
            files.push(path);
        }
    }
    files
}

/// Asserts that a file has as many cells as in Golly, at first and a few generations on.
fn assert_populations_are_gollys(file: &Path) {
    let folder = Folder::new();
    folder.write("input", fs::read(file).unwrap());
    folder.write("LifeHistory.rule", fs::read(HISTORY_RULE).unwrap());
    let mut board = Pattern::open(file).unwrap().to_board().unwrap();
    let start = board.generation();

    for generations in [0, 8] {
        board.step(generations).unwrap();
        let ours: u64 = board.population().iter().sum();

        let algorithm = algorithm_for(file);
        let gollys = run_in_golly(&folder, algorithm, "input", start + generations);
        assert_eq!(ours, gollys.len() as u64, "{}", file.display());
    }
}

fn algorithm_for(file: &Path) -> &'static str {
    let text = text_of(file);
    if text.contains("rule = LifeHistory") {
        "RuleLoader"
    } else if text.starts_with("[M2]") {
        "HashLife"
    } else {
        "QuickLife"
    }
}

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn gollys_patterns_have_gollys_populations_or_we_say_why_not() {
    let mut compared = 0;
    for file in files_under(Path::new(COLLECTION), &["rle", "lif", "mc"]) {
        let Ok(pattern) = Pattern::open(&file) else {
            continue;
        };
        let [cells, _] = pattern.population();
        // The library's boards are not of that world.
        let is_elementary = file.ends_with("wolfram22.mc");
        if pattern.warnings().is_empty() && !is_elementary && cells <= MAX_CELLS {
            assert_populations_are_gollys(&file);
            compared += 1;
        }
    }

    assert!(compared >= 100, "only {compared} files were compared");
}

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn gollys_isotropic_patterns_run_to_gollys_cells() {
    const GENERATIONS: u64 = 1000;

    let collection = Path::new(COLLECTION);
    let mut files = files_under(&collection.join("Non-Totalistic"), &["rle", "mc", "gz"]);
    files.push(collection.join("Other-Rules/b2ein-spaceships-and-rakes.rle"));
    assert!(files.len() >= 14, "Golly's patterns are incomplete");

    for file in &files {
        let file = file.to_str().unwrap();
        let folder = Folder::new();
        let start = Pattern::open(file)
            .unwrap()
            .to_board()
            .unwrap()
            .generation();
        let run = format!("run {file} -n {GENERATIONS} -o ours.rle");
        folder.duolife(&run).assert_success();

        let gollys = run_in_golly(&folder, "HashLife", file, start + GENERATIONS);

        assert!(gollys == cells_in(&folder, "ours.rle"), "{file}");
    }
}

fn gollys_mcell_files() -> Vec<PathBuf> {
    let files = files_under(Path::new(COLLECTION), &["mcl"]);
    assert!(files.len() >= 33, "Golly's patterns are incomplete");
    files
}

fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned()
}

#[test]
#[ignore = "needs Golly's patterns"]
fn gollys_mcell_files_are_refused_by_their_game() {
    for file in gollys_mcell_files() {
        let text = text_of(&file);
        let (_, rest) = text.split_once("#GAME ").unwrap();
        let game = rest.lines().next().unwrap();

        let error = Pattern::open(&file).unwrap_err();

        assert_contains(&error.to_string(), game.trim());
    }
}

/// None of Golly's MCell files is of Life, so their boards and cells are borrowed for it.
#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn gollys_mcell_files_as_life_have_gollys_populations() {
    let folder = Folder::new();
    for file in gollys_mcell_files() {
        let mut life = String::from("#MCell 4.20\n#GAME Life\n#RULE 23/3\n");
        for line in text_of(&file).lines() {
            let (keyword, _) = line.split_once(' ').unwrap_or_default();
            if matches!(keyword, "#BOARD" | "#WRAP" | "#L") {
                life.push_str(line);
                life.push('\n');
            }
        }
        let name = file.file_name().unwrap().to_str().unwrap();
        folder.write(name, life);

        assert_populations_are_gollys(&folder.path(name));
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_evolves_our_macrocell_files_as_we_do() {
    let folder = Folder::new();
    write_rule_file(&folder, "--kill off");
    write_rule_file(&folder, "--kill on");

    for (algorithm, file, flags) in [
        ("HashLife", "a.mc", "--strains 1 --edges unbounded"),
        ("HashLife", "a.mc.gz", "--strains 1 --edges wrap"),
        ("RuleLoader", "a.mc", "--edges unbounded --territory"),
        ("RuleLoader", "a.mc.gz", "--edges bounded --kill on"),
        ("RuleLoader", "a.mc", "--edges wrap --territory"),
    ] {
        let start = format!("run --size 71x40 --random 0.4 --seed 3 {flags} -n 5 -o {file}");
        folder.duolife(&start).assert_success();
        let go_on = format!("run {file} -n 95 -o ours.rle");
        folder.duolife(&go_on).assert_success();

        let gollys = run_in_golly(&folder, algorithm, file, 100);

        assert_eq!(gollys, cells_in(&folder, "ours.rle"), "{flags}");
    }
}

/// The population after Golly's HashLife has made one leap from a file's generation to `goal`.
fn population_in_golly(folder: &Folder, file: &str, leap: u64, goal: u64) -> u64 {
    let mut golly = folder.command("bgolly");
    golly.args(["-a", "HashLife", "-i", &leap.to_string()]);
    golly.args(["-m", &goal.to_string(), file]);

    let output = finish(&mut golly, "").text().replace(',', "");
    let (_, population) = output.split_once(&format!("\n{goal}: ")).expect(&output);
    population.trim().parse().unwrap()
}

#[test]
#[ignore = "needs bgolly"]
fn golly_runs_on_from_our_leap() {
    let folder = Folder::new();
    let leap = "run gosper-glider-gun -n 2^40 -o gun.mc";
    folder.duolife(leap).assert_success();

    let ours = folder.duolife("run gun.mc -n 2^40 --json").json();

    let gollys = population_in_golly(&folder, "gun.mc", 1 << 40, 1 << 41);
    assert_eq!(ours["population"][0], gollys);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs bgolly and Golly's patterns"]
fn gollys_hashlife_patterns_run_within_a_gigabyte_to_gollys_populations() {
    const GENERATIONS: u64 = 1024;

    let folder = Folder::new();
    let mut files = files_under(&Path::new(COLLECTION).join("HashLife"), &["mc", "gz"]);
    files.retain(|file| !file.ends_with("wolfram22.mc"));
    assert!(files.len() >= 25, "Golly's patterns are incomplete");

    for file in &files {
        let file = file.to_str().unwrap();
        let script = format!("ulimit -v 1000000; duolife run {file} -n {GENERATIONS} --json");

        let ours = folder.shell(&script).json();

        let gollys = population_in_golly(&folder, file, GENERATIONS, GENERATIONS);
        assert_eq!(ours["population"][0], gollys, "{file}");
    }
}
