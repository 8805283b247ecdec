//! Files that lost their end.

use super::{assert_contains, error_of, parsed};
use crate::engine::Soup;
use crate::pattern::{Format, Pattern, Setup};
use crate::world::KINDS;

const FIXTURES: [&str; 4] = [
    include_str!("../../../tests/fixtures/board-1-decay.rle"),
    include_str!("../../../tests/fixtures/board-1-elementary.rle"),
    include_str!("../../../tests/fixtures/board-1-pasture.rle"),
    include_str!("../../../tests/fixtures/board-1-strains.rle"),
];

/// Only the last newline and the rule for Golly can go, since the board is whole without them.
#[track_caller]
fn assert_every_cut_is_an_error(board: &str) {
    let whole = board.split("@RULE").next().unwrap().trim_end();
    assert_eq!(parsed(whole), parsed(board));

    for length in 0..whole.len() {
        let start = &whole.as_bytes()[..length];
        assert!(Pattern::read(start).is_err(), "{}", start.escape_ascii());
    }
}

#[test]
fn a_board_of_any_world_cut_at_any_byte_is_an_error() {
    for kind in KINDS {
        let soup = Soup::new(0.4, 1);
        let setup = Setup {
            kind: Some(kind),
            size: Some((20, 12)),
            soup: Some(soup),
            ..Setup::default()
        };
        let world = setup.world_for(None).unwrap();
        let board = Pattern::from_world(&*world).with_name("Voilà!");

        for format in [Format::Rle, Format::Macrocell] {
            assert_every_cut_is_an_error(&board.to_text(format).unwrap());
        }
    }
}

#[test]
fn a_stored_board_cut_at_any_byte_is_an_error() {
    for board in FIXTURES {
        assert_every_cut_is_an_error(board);
    }
}

#[test]
fn a_cut_in_the_header_is_named_as_a_cut() {
    let error = error_of("#C duolife/1 world strains\nx = 3, y");
    assert_contains(&error, "cut short");
}

#[test]
fn other_rle_with_a_header_and_no_end_gets_a_warning() {
    let pattern = parsed("#C Look!\nx = 3, y = 3\nbo$2bo\n#C Look!");
    assert_contains(&pattern.warnings()[0], "cut short");
}

#[test]
fn bare_runs_need_no_end() {
    assert!(parsed("bo$2bo$3o").warnings().is_empty());
}
