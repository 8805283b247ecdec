//! Runs the programs that Duolife is compared with, on files that it writes for them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use duolife::internals::golly_rule;
use duolife::{Board, Format, Pattern, Rule, Rules};

use crate::process::output_of;

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn save(board: &Board, name: &str) -> PathBuf {
    let file = scratch(name);
    let format = if name.ends_with(".mc") {
        Format::Macrocell
    } else {
        Format::Rle
    };
    Pattern::from_board(board).save(&file, format).unwrap();
    file
}

/// Golly finds a rule table in the file that is named after it.
pub fn save_rule_table(rules: Rules) {
    let table = golly_rule(rules);
    let heading = table.lines().next().unwrap();
    let name = heading.strip_prefix("@RULE ").unwrap();
    fs::write(scratch(&format!("{name}.rule")), &table).unwrap();
}

/// Compiles one of the drivers that are beside this file, for one rule.
pub fn build_lifelib(driver: &str, rule: Rule) -> PathBuf {
    let headers = scratch("lifelib-2.5.6");
    if !headers.exists() {
        let mut pip = Command::new("python3");
        pip.args(["-m", "pip", "install", "--no-deps", "python-lifelib==2.5.6"]);
        pip.arg("--target").arg(&headers);
        output_of(&mut pip);
    }

    // lifelib writes the code for a rule into its own headers.
    let spelling = rule.to_string().to_lowercase().replace('/', "");
    let mut generator = Command::new("python3");
    generator.arg("-c");
    generator.arg(format!("import lifelib; lifelib.reset_tree('{spelling}')"));
    output_of(generator.current_dir(&headers));

    let source = format!(
        "{}/benches/figures/{driver}.cpp",
        env!("CARGO_MANIFEST_DIR")
    );
    let program = scratch(&format!("{driver}-driver"));
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++14", "-O3", "-march=native", &source]);
    compiler.arg("-I").arg(headers);
    compiler.arg("-o").arg(&program);
    output_of(&mut compiler);
    program
}

/// The seconds between Golly's own timestamps before and after stepping.
/// It must reach `population`.
pub fn time_golly(algorithm: &str, file: &Path, generations: u64, population: [u64; 2]) -> f64 {
    let count = generations.to_string();
    let end_file = scratch("end").with_extension(file.extension().unwrap());
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-b", "-q", "-m", &count, "-i", &count]);
    command.args(["-M", "2000"]);
    command.arg("-s").arg(scratch(""));
    command.arg("-o").arg(&end_file);
    command.arg(file);
    let output = output_of(&mut command);

    let end = Pattern::open(end_file).unwrap();
    assert_eq!(end.population(), population, "Golly disagrees");

    let timestamps: Vec<f64> = output.lines().filter_map(timestamp).collect();
    timestamps[timestamps.len() - 1] - timestamps[0]
}

fn timestamp(line: &str) -> Option<f64> {
    let first_word = line.split(' ').next()?;
    first_word.parse().ok()
}

/// The seconds that lifelib says its stepping took. It must reach `population`.
pub fn time_lifelib(program: &Path, file: &Path, generations: u64, population: u64) -> f64 {
    // It reads RLE without comments or a header.
    let text = fs::read_to_string(file).unwrap();
    let body: String = text
        .lines()
        .filter(|line| !line.starts_with(['#', 'x']))
        .collect();
    let body_file = scratch("body.rle");
    fs::write(&body_file, body).unwrap();

    let mut command = Command::new(program);
    command.arg(generations.to_string());
    command.stdin(fs::File::open(body_file).unwrap());
    let answer = output_of(&mut command);

    let (took, cells) = answer.trim().split_once(' ').unwrap();
    assert_eq!(cells.parse(), Ok(population), "lifelib disagrees");
    took.parse().unwrap()
}
