//! What the laboratory may not assume once the strains differ, or a rule has a direction.

use crate::engine::{Board, Edges, Orientation, Point, Progress, Rules};
use crate::lab::census::Census;
use crate::lab::objects::apgcode;
use crate::lab::{Match, Relationship, StrainNames, explain, relationship};
use crate::pattern::Pattern;
use crate::testing::{board_of, layer_of};

/// On four neighbors: a cell moves one step to the right.
const RIGHTWARD: &str = "MAPAP8A/w";

fn board_under(rules: &str, picture: &str) -> Board {
    let mut board = board_of(picture, Edges::Unbounded);
    board.set_rules(rules.parse().unwrap());
    board
}

fn explanation(rules: &str, picture: &str, (x, y): (i64, i64)) -> String {
    let board = board_under(rules, picture);
    explain(&board, Point::new(x, y), &StrainNames::default()).unwrap()
}

#[test]
fn a_cell_is_told_whose_rule_decides() {
    assert_eq!(
        explanation("Life vs Maze", "OI", (1, 0)),
        "survives: 1 neighbor, under User 2's rule"
    );
}

#[test]
fn a_cell_is_told_its_case_where_that_decides() {
    assert_eq!(
        explanation("tlife", "OOO", (1, 0)),
        "dies: 2 neighbors arranged as 2i"
    );
}

#[test]
fn a_hexagon_is_told_only_of_its_six_neighbors() {
    assert_eq!(
        explanation("B2/S1H", "O.O/.O./O..", (1, 1)),
        "survives: 1 neighbor"
    );
}

#[test]
fn a_converted_cell_is_told_who_outnumbers_it() {
    assert_eq!(
        explanation("Life, conversion on", "OO/OI", (1, 1)),
        "changes to User 1: 3 of its 3 neighbors are User 1's"
    );
}

#[test]
fn a_census_judges_each_strains_object_by_its_own_rule() {
    let board = board_under("Life vs Flock", "OO.....II/.........");

    let census = Census::of_board(&board, 100, &Progress::default()).unwrap();

    let entries = census.entries();
    assert_eq!(entries.len(), 1);
    assert_eq!([entries[0].first, entries[0].second], [0, 1]);
}

#[test]
fn a_mixed_object_and_its_twin_are_two_if_the_rules_differ() {
    let count_under = |rules| {
        let board = board_under(rules, "OO......II/OI......IO");
        let census = Census::of_board(&board, 100, &Progress::default()).unwrap();
        census.mixed_objects().len()
    };

    assert_eq!(count_under("Life"), 1);
    assert_eq!(count_under("Life vs HighLife"), 2);
}

#[test]
fn a_code_keeps_the_direction_that_a_rule_has() {
    let code_of = |picture| apgcode(&board_under(RIGHTWARD, picture)).unwrap();
    assert_ne!(code_of("OO"), code_of("O/O"));
}

#[test]
fn a_hexagonal_object_has_one_code_in_each_sixth_turn() {
    let codes = ["OO", "O/O", "O./.O"].map(|picture| apgcode(&board_under("B/S1H", picture)));

    assert!(codes[0].is_some());
    assert_eq!(codes, [(); 3].map(|()| codes[0].clone()));
}

#[test]
fn shapes_are_turned_only_in_ways_that_the_rules_keep() {
    let orientations = |rules: &str| rules.parse::<Rules>().unwrap().shape_orientations();

    assert_eq!(orientations("tlife vs HighLife"), Orientation::ALL);
    assert_eq!(orientations("B2/S34H").len(), 4);
    assert_eq!(orientations(RIGHTWARD).len(), 2);
}

#[test]
fn alone_each_strain_follows_its_own_rule() {
    let shape = Pattern::from_layer(layer_of("OI"));
    let rules = "Life vs B/S0".parse().unwrap();

    let found = relationship(&shape, rules, 10, &Progress::default());

    assert_eq!(found, Ok(Relationship::Amensalism));
}

#[test]
fn a_rule_changes_sides_with_its_shape() {
    let domino = Pattern::from_layer(layer_of("OO"));
    let mut parameters = Match::new(1);
    parameters.trials = 200;
    parameters.rules = "Flock vs Life".parse().unwrap();

    let tally = parameters.play([&domino; 2], &Progress::default()).unwrap();

    assert_eq!(tally.wins, [200, 0]);
}
