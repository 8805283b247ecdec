use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;

use super::{GLIDER, assert_contains, error_of, parsed, picture_of};
use crate::engine::Rect;
use crate::pattern::{Dropped, Format, Pattern, decoded};
use crate::testing::{seeded, solid_macrocell};

const GLIDERS: [&str; 14] = [
    "!Name: G\n.O\n..O\nOOO",
    "  ! indented\n\n\t-*-\n\t  o  \n# between\n\txXO\n\n",
    "#N G\n  X = 3 , Y=3,Rule = s23/b3\nbo$2b\no$3o! and so on",
    "bo$2bo$3o!",
    "x = 1, y = 1\nbx$2by$\n3\no",
    "x = 3, y = 3, rule = LifeHistory\nBA$D.C$3E!",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$3A",
    "x=3, y=3, h=-1, v=0\nbz$2by$3x!",
    ",1,,\n,,1,\n1,1,1,\n,,,",
    "0;1;0;\n0;0;1;\n1;1;1;\n",
    "0.0\t1.0\t0.0\n\t\t1\n1\t1\t1",
];

#[track_caller]
fn assert_reads_as(bytes: impl AsRef<[u8]>, picture: &str) {
    let bytes = bytes.as_ref();
    let found = Pattern::read(bytes).map(|pattern| picture_of(&pattern));
    assert_eq!(found.as_deref(), Ok(picture), "{}", bytes.escape_ascii());
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(bytes_of).collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_reads_with_any_line_ending() {
    for text in GLIDERS {
        for ending in ["\n", "\r\n", "\r", "  \n"] {
            assert_reads_as(text.replace('\n', ending), GLIDER);
        }
    }
}

#[test]
fn every_format_reads_after_any_byte_order_mark() {
    for text in GLIDERS {
        assert_reads_as(format!("\u{feff}{text}"), GLIDER);
        assert_reads_as(utf16(text, u16::to_le_bytes), GLIDER);
        assert_reads_as(utf16(text, u16::to_be_bytes), GLIDER);
    }
}

#[test]
fn every_format_reads_gzipped() {
    for text in GLIDERS {
        assert_reads_as(gzipped(text.as_bytes()), GLIDER);
        assert_reads_as(gzipped(&utf16(text, u16::to_le_bytes)), GLIDER);
    }
}

#[test]
fn the_end_mark_of_dos_is_ignored() {
    assert_reads_as("OO\u{1a}", "OO");
}

#[test]
fn half_a_character_of_utf_16_among_the_cells_is_an_error() {
    let mut odd = utf16("OO", u16::to_le_bytes);
    odd.push(b'\n');
    assert_contains(&error_of(&odd), "line 1, column 3: unexpected");
}

#[test]
fn latin_1_in_the_notes_is_replaced_with_a_warning() {
    let pattern = Pattern::read(b"!Name: Caf\xe9\nO").unwrap();
    assert_eq!(picture_of(&pattern), "O");
    assert_eq!(pattern.name(), "Caf\u{fffd}");
    assert_contains(&pattern.warnings()[0], "not UTF-8");
}

#[test]
fn a_rule_with_a_latin_1_byte_is_unsupported_and_its_file_is_protected() {
    let pattern = Pattern::read(b"x = 2, y = 1, rule = B3/S23\xa0\n2o!").unwrap();
    assert_eq!(pattern.unsupported_rule(), Some("B3/S23\u{fffd}"));
    assert_eq!(pattern.dropped(), [Dropped::Characters]);
}

#[test]
fn a_replacement_character_in_valid_utf_8_drops_nothing() {
    let pattern = Pattern::read("!Name: Caf\u{fffd}\nO".as_bytes()).unwrap();
    assert_eq!(pattern.dropped(), []);
}

#[test]
fn other_text_files_are_decoded_as_patterns_are() {
    assert_eq!(decoded(&utf16("{}", u16::to_be_bytes)).unwrap(), b"{}");
}

#[test]
fn small_inputs_that_other_programs_get_wrong_read_right() {
    assert_reads_as("x=3, y=1, rule=B3/S23\n3o!", "OOO");
    assert_reads_as("o3$o!", "O/././O");
    assert_reads_as("#Life 1.06\n-7 4\n-6 4\n-5 4", "OOO");
    assert_reads_as("O\n\nO", "O/./O");
    assert_reads_as("oo\noo", "OO/OO");
    assert_reads_as("!a\n!b\n.OI\nI", ".OI/I..");
    assert_reads_as("!only comments", "");
}

#[test]
fn a_macrocell_tree_of_states_has_both_strains() {
    assert_reads_as(
        "[M2]\n#R Immigration\n1 1 2 0 2\n2 1 0 0 1\n",
        "OI../.I../..OI/...I",
    );
}

#[test]
fn strains_that_do_not_add_up_are_dropped_with_a_warning() {
    let edited = parsed("!Strains: 2A2B\n.O.\n..O\nOOO");
    assert_eq!(picture_of(&edited), GLIDER);
    assert_eq!(edited.warnings().len(), 1);
}

#[test]
fn a_stray_character_is_an_error_with_its_place() {
    assert_eq!(
        error_of("!é\n.O\r\n..?"),
        "line 3, column 3: unexpected '?'; a row has . for a dead cell and O for a live one"
    );
    assert!(error_of("x = 3, y = 1\n3k!").starts_with("line 2, column 2: unexpected 'k'"));
    assert!(error_of("hello world").starts_with("line 1, column 1: unexpected 'h'"));
}

#[test]
fn a_byte_among_the_cells_that_is_no_text_is_an_error() {
    assert!(error_of(b"O\xb7").starts_with("line 1, column 2: unexpected '\u{fffd}'"));
}

#[test]
fn what_is_no_pattern_is_refused_as_what_it_is() {
    assert_contains(&error_of("<!DOCTYPE html><html>"), "web page");
    assert_contains(&error_of(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "picture");
    assert_contains(&error_of([0x1f, 0x8b, 8, 0]), "gzip");
    for text in ["", " \n", "2024"] {
        assert_contains(&error_of(text), "no pattern");
    }
}

#[test]
fn a_rule_of_many_states_is_refused_by_name() {
    assert_contains(&error_of("x = 1, y = 1, rule = WireWorld\nA!"), "WireWorld");
    assert_contains(&error_of(format!("#r StarWars{:100}x\no!", "")), "StarWars");
    assert_contains(&error_of("x = 1, y = 1, rule = Sand\nC!"), "Sand");
}

#[test]
fn a_board_of_a_later_format_asks_for_an_update() {
    let error = error_of("#C duolife/3 world strains\nx = 1, y = 1\no!");
    assert_contains(&error, "newer Duolife");
}

#[test]
fn a_board_that_names_two_worlds_is_damaged() {
    for contradiction in [
        "#C duolife/1 world pasture\n#C duolife/1 world strains\no!",
        "#C duolife/1 world pasture\nx = 1, y = 1, rule = Decay\nC!",
    ] {
        assert_contains(&error_of(contradiction), "world line is damaged");
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    assert_contains(&error_of("99999999999999999999o!"), "limit");
    assert_contains(&error_of("2000000000o!"), "limit");
    assert_contains(&error_of("#Life 1.06\n0 1152921504606846977"), "limit");
    assert_contains(&error_of(solid_macrocell(32)), "limit");
}

#[test]
fn a_short_file_that_needs_many_tiles_is_read_whole() {
    let row = parsed("x = 1, y = 1, rule = Immigration\n600000A400000B!");
    assert_eq!(row.population(), [600_000, 400_000]);
    assert_eq!(row.bounds(), Rect::new(0, 0, 1_000_000, 1));
}

#[test]
fn a_rule_or_grid_that_the_engine_lacks_loads_with_a_warning_but_does_not_run() {
    for (rule, named) in [
        ("B2o/S2m34H", "B2o/S2m34H"),
        ("B3/S23:K10,10*", "K10,10*"),
        ("B03/S23", "B0"),
    ] {
        let pattern = parsed(&format!("x = 3, y = 1, rule = {rule}\n3o!"));
        assert_contains(&pattern.warnings()[0], named);
        assert_contains(&pattern.to_board().unwrap_err().to_string(), named);
        assert_contains(&pattern.to_text(Format::Rle).unwrap(), rule);
    }
}

proptest! {
    #![proptest_config(seeded(132))]

    #[test]
    fn a_damaged_file_never_panics(
        file in 0..GLIDERS.len(),
        at in 0..60usize,
        junk in "[0-9$!#a-zA-Z .,=:/\n-]{1,12}",
    ) {
        let text = GLIDERS[file];
        let (start, end) = text.split_at(at.min(text.len()));
        if let Err(error) = format!("{start}{junk}{end}").parse::<Pattern>() {
            prop_assert!(error.place().is_some());
        }
    }
}
