//! A rule or grid that Duolife lacks is written back with whatever was drawn under it.

use super::{assert_contains, error_of, parsed, picture_of};
use crate::engine::{Edges, Rules};
use crate::pattern::{Format, Pattern, Unsupported};
use crate::testing::board_of;

fn unsupported(field: &str) -> Unsupported {
    let file = parsed(&format!("x = 1, y = 1, rule = {field}\no!"));
    file.unsupported().unwrap().clone()
}

/// Two strains with both switches changed, on a torus.
fn edited_board(field: &str) -> Pattern {
    let mut board = board_of("...../.OII./.....", Edges::Wrap);
    board.set_rules(Rules {
        reproduction: false,
        kill: true,
        ..Rules::default()
    });
    board.track_territory();
    Pattern::from_board(&board).with_unsupported(unsupported(field))
}

#[test]
fn it_names_its_rule_and_its_grid() {
    let both = unsupported("B2o/S2m34H:K10,10*");
    assert_eq!(both.to_string(), "the rule B2o/S2m34H and the grid K10,10*");
}

#[test]
fn another_rule_leaves_only_the_grid() {
    let both = unsupported("B2o/S2m34H:K10,10*");
    assert_eq!(both.without_rule(), Some(unsupported("B3/S23:K10,10*")));
    assert_eq!(unsupported("B2o/S2m34H").without_rule(), None);
}

#[test]
fn an_edited_board_comes_back_whole() {
    for field in ["B2o/S2m34H", "B3/S23:K10,10*", "B2o/S2m34H:K10,10*"] {
        for format in [Format::Rle, Format::Macrocell] {
            let board = edited_board(field);

            let again = parsed(&board.to_text(format).unwrap());

            assert_eq!(again.record(), board.record(), "{field}");
            assert_eq!(again.unsupported(), board.unsupported(), "{field}");
        }
    }
}

#[test]
fn other_programs_see_two_states_under_the_files_own_rule() {
    let text = edited_board("B2o/S2m34H:K10,10*")
        .to_text(Format::Rle)
        .unwrap();
    assert_contains(&text, "rule = B2o/S2m34H:K10,10*\n3o!");
}

#[test]
fn a_shape_keeps_its_strains_and_stays_a_shape() {
    for format in [Format::Rle, Format::Macrocell] {
        let shape = edited_board("B2o/S2m34H").to_shape();

        let again = parsed(&shape.to_text(format).unwrap());

        assert_eq!(picture_of(&again), "OII");
        assert!(!again.is_board());
    }
}

#[test]
fn a_long_rule_is_kept_whole() {
    let rule = format!("R9,C2,S{}1,B3", "12,".repeat(60));
    assert_eq!(unsupported(&rule).rule(), Some(rule.as_str()));
}

#[test]
fn a_rule_with_cells_in_it_is_refused() {
    assert_contains(&error_of("[M2]\n#R B3/S23.*$\n*$"), "runs into the cells");
}
