//! What `convert` and `run` keep of a file, and what they say of the rest.

use std::fs;
use std::path::Path;

use clap::Parser;

use crate::cli::output::losses::loss_warning;
use crate::cli::{Arguments, execute};
use crate::pattern::{Format, Pattern};

const BLOCK: &str = "#N Block\n#O Ann\n#C It stays.\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n";

/// Runs a command on `BLOCK`, with the name of its output last, and gives what it wrote.
fn written(command: &str, flags: &[&str], output_name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in.rle");
    let output = folder.path().join(output_name);
    fs::write(&input, BLOCK).unwrap();

    let mut words = vec!["duolife", command, input.to_str().unwrap()];
    words.extend(flags);
    words.push(output.to_str().unwrap());
    execute(Arguments::parse_from(words)).unwrap();

    fs::read_to_string(output).unwrap()
}

fn warning_for(text: &str) -> Option<String> {
    let pattern: Pattern = text.parse().unwrap();
    loss_warning(&pattern, Format::Cells, Path::new("out.cells"))
}

#[test]
fn convert_keeps_the_notes_in_rle() {
    assert_eq!(written("convert", &[], "out.rle"), BLOCK);
}

#[test]
fn a_cells_file_keeps_the_notes() {
    let expected = "!Name: Block\n!\n!Author: Ann\n!It stays.\nOO\nOO\n";
    assert_eq!(written("convert", &[], "out.cells"), expected);
    assert_eq!(written("run", &["-o"], "out.cells"), expected);
}

#[test]
fn the_java_form_has_two_header_lines_even_with_the_notes_flag() {
    let text = written("convert", &["--notes", "--letters"], "out.cells");
    assert_eq!(text, "!Name: Block\n!\nOO\nOO\n");
}

#[test]
fn run_keeps_the_notes_in_rle() {
    let text = written("run", &["-o"], "out.rle");
    assert!(text.contains("#N Block\n#O Ann\n#C It stays.\n"), "{text}");
}

#[test]
fn ages_that_are_lost_are_warned_of() {
    assert_eq!(
        warning_for("x = 1, y = 1, rule = Decay\nC!").unwrap(),
        "warning: out.cells: .cells cannot hold the ages or the decay world's rules; \
         an .rle file can"
    );
}

#[test]
fn cropping_a_board_is_not_warned_of() {
    assert_eq!(warning_for("x = 1, y = 1, rule = B3/S23:T9,9\no!"), None);
}

#[test]
fn one_strain_keeps_the_notes() {
    assert_eq!(written("convert", &["--one-strain"], "out.rle"), BLOCK);
}
