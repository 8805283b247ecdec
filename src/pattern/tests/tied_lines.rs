//! Duolife's own lines are trusted only with the cells that they were saved with.

use super::{GLIDER, assert_contains, parsed, picture_of};
use crate::engine::{Edges, Layer, Progress, Rect, Soup};
use crate::pattern::{Format, Loss, Pattern};
use crate::testing::{board_of, layer_of, solid_macrocell};
use crate::world::Record;

fn recording() -> Vec<String> {
    vec!["start 3o$#!".to_owned(), String::new(), "end".to_owned()]
}

/// A glider with territory and a recording.
fn board() -> Pattern {
    let mut board = board_of(GLIDER, Edges::Unbounded);
    board.track_territory();
    Pattern::from_board(&board).with_recording_lines(recording())
}

fn reopened_after_replacing(old: &str, new: &str) -> Pattern {
    let text = board().to_text(Format::Rle).unwrap();
    assert_contains(&text, old);
    parsed(&text.replace(old, new))
}

fn checksum_line(cells: Layer) -> String {
    let record = Record {
        cells,
        ..Record::default()
    };
    let text = Pattern::from_record(record)
        .to_text(Format::Macrocell)
        .unwrap();
    let line = text.lines().find(|line| line.contains("checksum"));
    line.unwrap().to_owned()
}

#[test]
fn a_recording_comes_back_in_order() {
    for format in [Format::Rle, Format::Macrocell] {
        let again = parsed(&board().to_text(format).unwrap());
        assert_eq!(again.recording_lines(), recording());
    }
}

#[test]
fn a_recording_is_not_held_to_the_limits_on_notes() {
    let lines = vec!["a".repeat(70); 30_000];
    let long = board().with_recording_lines(lines.clone());

    let again = parsed(&long.to_text(Format::Rle).unwrap());

    assert_eq!(again.recording_lines(), lines);
    assert_eq!(again.comments(), [""; 0]);
}

#[test]
fn a_stray_byte_in_a_recording_line_leaves_the_cells_readable() {
    let saved = board().with_recording_lines(vec!["line".to_owned()]);
    let text = saved.to_text(Format::Rle).unwrap();

    let again: Pattern = text
        .replace("recording line", "recording lin\u{e9}")
        .parse()
        .unwrap();

    assert_eq!(again.population(), saved.population());
    assert_eq!(again.recording_lines(), ["lin??"]);
}

#[test]
fn a_recording_line_cannot_start_another_line() {
    let board = board().with_recording_lines(vec!["a\n3o!".to_owned()]);
    let error = board.to_text(Format::Rle).unwrap_err();
    assert_contains(&error.to_string(), "recording line is damaged");
}

#[test]
fn cells_loses_a_recording() {
    assert!(board().losses(Format::Cells).contains(&Loss::Recording));
}

#[test]
fn shapes_and_exports_have_no_recording() {
    assert_eq!(board().to_shape().recording_lines(), [""; 0]);
    assert_eq!(board().as_one_strain().unwrap().recording_lines(), [""; 0]);
}

#[test]
fn other_cells_another_position_or_another_generation_drop_the_tied_lines() {
    for (old, new) in [("$3o!", "$2o!"), ("Pos=0,0", "Pos=1,0"), ("Gen=0", "Gen=4")] {
        let pattern = reopened_after_replacing(old, new);

        assert_eq!(pattern.record().territory, None, "{new}");
        assert_eq!(pattern.recording_lines(), [""; 0], "{new}");
    }
}

#[test]
fn a_changed_board_opens_as_it_is_with_a_warning() {
    let pattern = reopened_after_replacing("$3o!", "$2o!");

    assert_eq!(picture_of(&pattern), ".O./..O/OO.");
    assert_eq!(
        pattern.warnings(),
        [
            "another program has changed its cells, their position or the generation, so it opens \
          without the territory or the history"
        ]
    );
}

#[test]
fn lines_that_lost_their_checksum_are_dropped() {
    let pattern = reopened_after_replacing("#C duolife/2 checksum", "#C");

    assert_eq!(pattern.recording_lines(), [""; 0]);
    assert_contains(&pattern.warnings()[0], "cut off");
}

#[test]
fn a_changed_pasture_loses_its_animals_and_keeps_its_settings() {
    let fixture = include_str!("../../../tests/fixtures/board-1-pasture.rle");
    let text = parsed(fixture).to_text(Format::Rle).unwrap();

    let pattern = parsed(&text.replace("Gen=3", "Gen=4"));

    assert_eq!(pattern.record().markers, []);
    assert_eq!(pattern.record().settings, parsed(fixture).record().settings);
}

#[test]
fn a_changed_board_with_nothing_tied_to_it_gets_no_warning() {
    let board = Pattern::from_board(&board_of(GLIDER, Edges::Unbounded));
    let text = board.to_text(Format::Rle).unwrap();

    assert_eq!(parsed(&text.replace("$3o!", "$2o!")).warnings(), [""; 0]);
}

#[test]
fn tiles_and_a_tree_of_the_same_cells_have_the_same_checksum() {
    let tiles = Soup::new(0.4, 1)
        .cells(Rect::new(-70, -9, 150, 100))
        .unwrap();
    let tree = tiles.to_tree(&Progress::default()).unwrap();

    assert_eq!(checksum_line(tree.into()), checksum_line(tiles));
}

#[test]
fn the_checksum_tells_the_strains_apart() {
    assert_ne!(checksum_line(layer_of("OI")), checksum_line(layer_of("IO")));
}

#[test]
fn a_huge_tree_keeps_its_recording() {
    let solid = parsed(&solid_macrocell(31)).to_board().unwrap();
    let board = Pattern::from_board(&solid).with_recording_lines(recording());

    let again = parsed(&board.to_text(Format::Macrocell).unwrap());

    assert_eq!(again.recording_lines(), recording());
}
