//! Reading rules, and explaining what they do to one cell.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::naive::next_cell;
use crate::engine::{Board, Fate, Grid, Point, Rule, RuleError, Rules, Strain};
use crate::testing::{any_rules, seeded};

const CELLS: [Option<Strain>; 3] = [None, Some(Strain::First), Some(Strain::Second)];

fn parsed(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn every_notation_gives_the_same_rule() {
    let texts = [
        "B36/S23",
        "b36s23",
        "S23/B36",
        "23/36",
        " B36 / S23 ",
        "highlife",
        "High Life",
    ];
    for text in texts {
        assert_eq!(parsed(text).to_string(), "B36/S23", "{text}");
    }
}

#[test]
fn a_rule_may_have_no_survivors() {
    assert_eq!(parsed("B2/S"), parsed("/2"));
}

#[test]
fn a_name_may_spell_its_ampersand_out() {
    assert_eq!(parsed("day-and-night").name(), Some("Day & Night"));
}

#[test]
fn birth_from_nothing_is_refused() {
    assert_eq!("B03/S23".parse::<Rule>(), Err(RuleError::BirthFromNothing));
}

#[test]
fn other_kinds_of_rule_are_refused() {
    for text in [
        "",
        "B9/S2",
        "B2z/S",
        "23/3/4",
        "B2/S37H",
        "B2a/S34H",
        "B5/S3V",
        "MAPARYX",
        "R2,C0,M0,S2..3,B3..3,NM",
        "WireWorld",
        "3",
    ] {
        assert_eq!(text.parse::<Rule>(), Err(RuleError::Unknown(text.into())));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_fate_agrees_with_the_naive_rules_in_every_neighborhood(rules in any_rules()) {
        for number in 0..3usize.pow(8) {
            let neighbors = numbered_neighborhood(number);
            for cell in CELLS {
                prop_assert_eq!(
                    Fate::of(cell, neighbors, &rules).next(),
                    next_cell(cell, neighbors, rules),
                    "{:?} among {:?}", cell, neighbors
                );
            }
        }
    }

    #[test]
    fn any_circuit_agrees_with_the_naive_rules_in_every_neighborhood(rules in any_rules()) {
        let mut board = EVERY_NEIGHBORHOOD.clone();
        board.set_rules(rules);

        board.step(1).unwrap();

        assert_middles_follow_the_rules(&board, 0);
    }
}

static EVERY_NEIGHBORHOOD: LazyLock<Board> = LazyLock::new(|| every_neighborhood(0));

#[test]
fn the_circuit_for_life_agrees_with_the_naive_rules_in_every_neighborhood() {
    // Rows are stepped in pairs, and the two of a pair are not treated alike.
    for top in [0, 1] {
        let start = every_neighborhood(top);
        for kill in [false, true] {
            let mut board = start.clone();
            board.set_rules(Rules {
                kill,
                ..Rules::default()
            });

            board.step(1).unwrap();

            assert_middles_follow_the_rules(&board, top);
        }
    }
}

/// A block of 3 x 3 cells for each cell in each neighborhood, from row `top` down.
fn every_neighborhood(top: i64) -> Board {
    let mut board = Board::new(Grid::UNBOUNDED);
    for number in 0..3usize.pow(9) {
        let middle = middle_of_block(number, top);
        board.set(middle, CELLS[number % 3]).unwrap();

        let neighbors = numbered_neighborhood(number / 3);
        for (place, neighbor) in [0, 1, 2, 3, 5, 6, 7, 8].into_iter().zip(neighbors) {
            let offset = Point::new(place % 3 - 1, place / 3 - 1);
            board.set(middle.plus(offset), neighbor).unwrap();
        }
    }
    board
}

fn assert_middles_follow_the_rules(board: &Board, top: i64) {
    let rules = board.rules();
    for number in 0..3usize.pow(9) {
        let cell = CELLS[number % 3];
        let neighbors = numbered_neighborhood(number / 3);
        assert_eq!(
            board.get(middle_of_block(number, top)),
            next_cell(cell, neighbors, rules),
            "{cell:?} among {neighbors:?} under {rules:?}"
        );
    }
}

fn middle_of_block(number: usize, top: i64) -> Point {
    const BLOCKS_ACROSS: i64 = 128;

    let column = number as i64 % BLOCKS_ACROSS;
    let row = number as i64 / BLOCKS_ACROSS;
    Point::new(3 * column + 1, top + 3 * row + 1)
}

/// Each neighbor is one digit of `number` in base three.
fn numbered_neighborhood(mut number: usize) -> [Option<Strain>; 8] {
    let mut neighbors = [None; 8];
    for neighbor in &mut neighbors {
        *neighbor = CELLS[number % 3];
        number /= 3;
    }
    neighbors
}
