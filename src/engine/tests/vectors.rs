//! Boards before and after, from programs that share no code with the engine.

use std::collections::HashMap;

use crate::engine::tiles::stepper::simd_levels;
use crate::engine::{Edges, Rules};
use crate::testing::{board_of, picture};

/// A row of a table, by the names of its columns.
type Vector<'a> = HashMap<&'a str, &'a str>;

#[test]
fn every_simd_level_matches_the_vectors_of_strains() {
    assert_matches_all(include_str!("../../../tests/vectors/strains.tsv"));
}

#[test]
fn every_simd_level_matches_the_vectors_of_species() {
    assert_matches_all(include_str!("../../../tests/vectors/species.tsv"));
}

fn assert_matches_all(table: &str) {
    let (header, rows) = table.split_once('\n').unwrap();
    for row in rows.lines() {
        assert_matches(&header.split('\t').zip(row.split('\t')).collect());
    }
}

fn assert_matches(vector: &Vector<'_>) {
    let edges = if vector["edges"] == "wrap" {
        Edges::Wrap
    } else {
        Edges::Bounded
    };
    let is_on = |switch| vector.get(switch) == Some(&"on");
    let rules = Rules {
        life: vector["rule"].parse().unwrap(),
        second_rule: vector.get("second_rule").map(|rule| rule.parse().unwrap()),
        reproduction: is_on("reproduction"),
        kill: is_on("kill"),
        conversion: is_on("conversion"),
    };

    for level in simd_levels() {
        let mut board = board_of(vector["before"], edges);
        board.use_simd(level);
        board.set_rules(rules);

        board.step(vector["generations"].parse().unwrap()).unwrap();

        assert_eq!(picture(&board), vector["after"], "{level:?}: {vector:?}");
    }
}
