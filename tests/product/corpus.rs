//! Real files that other people published, from the folder that `DUOLIFE_CORPUS` names.

use std::path::PathBuf;
use std::{env, fs};

use duolife::{Pattern, apgcode};

use crate::harness::{Folder, duolife_reading};

/// Every other file that opens does so without a warning.
const FILES_WITH_WARNINGS: [&str; 4] = [
    "kleinbottle.rle",
    "waltz.rle",
    // Their notes are in Latin-1.
    "americandream.rle",
    "fred.cells",
];

pub fn path(name: &str) -> PathBuf {
    let folder = env::var_os("DUOLIFE_CORPUS").expect("DUOLIFE_CORPUS names the corpus");
    std::path::absolute(folder).unwrap().join(name)
}

/// A row of the corpus's `expected.tsv`.
struct Expectation {
    file: String,
    /// `read`, `empty` or `refuse`.
    outcome: String,
    figures: String,
}

fn expectations() -> Vec<Expectation> {
    let table = fs::read_to_string(path("expected.tsv")).unwrap();

    let mut expectations = Vec::new();
    for row in table.lines().skip(1) {
        let (file, rest) = row.split_once('\t').expect(row);
        let (outcome, figures) = rest.split_once('\t').expect(row);
        expectations.push(Expectation {
            file: file.to_owned(),
            outcome: outcome.to_owned(),
            figures: figures.to_owned(),
        });
    }

    assert!(expectations.len() >= 100, "the corpus is incomplete");
    expectations
}

#[test]
#[ignore = "needs the corpus"]
fn periodic_files_get_the_codes_that_lifelib_gives() {
    let table = fs::read_to_string(path("apgcodes.tsv")).unwrap();
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert!(rows.len() >= 100, "the corpus is incomplete");

    for row in rows {
        let (file, code) = row.split_once('\t').expect(row);
        let board = Pattern::open(path(file)).unwrap().to_board().unwrap();
        assert_eq!(apgcode(&board).as_deref(), Some(code), "{file}");
    }
}

/// A row of a list in `5s/`.
struct PeriodicObject {
    rle: String,
    period: u64,
    /// How far it moves in a period: the longer way, and the shorter.
    displacement: [i64; 2],
}

fn periodic_objects() -> Vec<PeriodicObject> {
    let mut objects = Vec::new();
    for list in ["orthogonal", "diagonal", "oscillator"] {
        let text = fs::read_to_string(path(&format!("5s/{list}.sss"))).unwrap();
        for row in text.lines() {
            let fields: Vec<&str> = row.split(", ").collect();
            let [_, rule, dx, dy, period, runs] = fields[..] else {
                panic!("malformed row: {row}");
            };
            objects.push(PeriodicObject {
                rle: format!("x = 0, y = 0, rule = {rule}\n{runs}"),
                period: period.parse().unwrap(),
                displacement: [dx, dy].map(|number| number.parse().unwrap()),
            });
        }
    }
    assert!(objects.len() >= 10_000, "the corpus is incomplete");
    objects
}

/// All of them are 25 million generations, which takes too long in a debug build.
#[test]
#[ignore = "needs the corpus"]
fn a_sample_of_objects_in_isotropic_rules_have_their_published_periods() {
    let mut objects = periodic_objects();
    objects.retain(|object| object.period <= 1000);

    for object in objects.iter().step_by(80) {
        let result = duolife_reading("analyze - --json", &object.rle).json();

        let moved = |axis: usize| result["displacement"][axis].as_i64().unwrap().abs();
        let displacement = [moved(0).max(moved(1)), moved(0).min(moved(1))];
        assert_eq!(result["period"], object.period, "{}", object.rle);
        assert_eq!(displacement, object.displacement, "{}", object.rle);
    }
}

fn is_met(expected: &Expectation) -> bool {
    match (
        expected.outcome.as_str(),
        Pattern::open(path(&expected.file)),
    ) {
        ("read", Ok(pattern)) => figures(&pattern) == expected.figures,
        ("empty", Ok(pattern)) => pattern.population() == [0, 0],
        ("refuse", Err(_)) => true,
        _ => false,
    }
}

/// A pattern as `expected.tsv` sums it up.
fn figures(pattern: &Pattern) -> String {
    let (width, height) = pattern.size();
    let [first, second] = pattern.population();
    let checksum = checksum(pattern);
    format!("{width}\t{height}\t{first}\t{second}\t{checksum}")
}

fn checksum(pattern: &Pattern) -> u128 {
    const MODULUS: u128 = 1_000_000_007;

    let mut sum = 0;
    for (point, strain) in pattern.cells() {
        let x = point.x as u128;
        let y = point.y as u128;
        let state = strain.index() as u128 + 1;
        sum += state * (x + 1) * (y + 1) * (x + 2 * y + 3) % MODULUS;
    }
    sum % MODULUS
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_reads_as_expected() {
    let mut wrong = Vec::new();
    for expected in expectations() {
        if !is_met(&expected) {
            wrong.push(expected.file);
        }
    }

    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs the corpus"]
fn only_the_listed_files_open_with_warnings() {
    let mut wrong = Vec::new();
    for Expectation { file, .. } in expectations() {
        let Ok(pattern) = Pattern::open(path(&file)) else {
            continue;
        };

        let should_warn = FILES_WITH_WARNINGS.iter().any(|name| file.ends_with(name));
        let warns = !pattern.warnings().is_empty();
        if warns != should_warn {
            wrong.push(format!("{file}: {:?}", pattern.warnings()));
        }
    }

    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs the corpus"]
fn bitstorms_acorn_ends_as_633_cells() {
    let folder = Folder::new();
    let acorn = fs::read(path("bitstorm/acorn.cells")).unwrap();
    folder.write("acorn.cells", acorn);

    let result = folder.duolife("run acorn.cells -n 5206 --json").json();

    assert_eq!(result["population"][0], 633);
}

fn immigration_torus(generation: u64, extension: &str) -> Pattern {
    let name = format!("immigration/immigration-torus40x30-gen{generation}.{extension}");
    Pattern::open(path(&name)).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn gollys_immigration_torus_is_the_same_board_in_both_formats() {
    let from_rle = immigration_torus(0, "rle").to_board().unwrap();
    let from_macrocell = immigration_torus(0, "mc").to_board().unwrap();

    assert_eq!(from_macrocell, from_rle);
}

#[test]
#[ignore = "needs the corpus"]
fn gollys_immigration_torus_goes_on_as_it_did_in_golly() {
    let mut board = immigration_torus(0, "rle").to_board().unwrap();

    for generation in [1, 100] {
        board.step(generation - board.generation()).unwrap();

        let ours: Vec<_> = Pattern::from_board(&board).cells().collect();
        let gollys: Vec<_> = immigration_torus(generation, "rle").cells().collect();
        assert_eq!(ours, gollys, "at generation {generation}");
    }
}
