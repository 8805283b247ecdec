use std::collections::HashSet;

use crate::engine::{Progress, Rules};
use crate::lab::objects::RunLimit;
use crate::lab::{Colorings, Relationship, mutualists, relationship};
use crate::lab::{settled_mutualists, settled_relationship};
use crate::pattern::Pattern;
use crate::testing::{draw, layer_of};

fn shape(picture: &str) -> Pattern {
    Pattern::from_layer(layer_of(picture))
}

fn rules_with_kill(kill: bool) -> Rules {
    Rules {
        kill,
        ..Rules::default()
    }
}

/// A search of a shape that has too many cells for every coloring to be tried.
fn search_of_six_blocks() -> Colorings {
    let blocks = shape("OO..OO..OO..OO..OO..OO/OO..OO..OO..OO..OO..OO");
    assert!(!Colorings::tries_all(&blocks));

    let search =
        Colorings::search(&blocks, Rules::default(), Some(8), 7, &Progress::default()).unwrap();
    assert!(!search.found.is_empty());
    search
}

#[test]
fn the_mutualists_of_every_vector_are_counted_right() {
    let table = include_str!("../../../tests/vectors/mutualists.tsv");
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert!(rows.len() >= 5);

    for row in rows {
        let fields: Vec<&str> = row.split('\t').collect();
        let [_, picture, kill, generations, count] = fields[..] else {
            panic!("a row does not have five fields: {row}");
        };
        let rules = rules_with_kill(kill == "on");
        let generations = generations.parse().unwrap();
        let progress = Progress::default();

        let search = mutualists(&shape(picture), rules, generations, 0, &progress);
        let finds: Vec<Pattern> = search.unwrap().collect();

        assert_eq!(finds.len().to_string(), count, "{row}");
        for find in finds.iter().take(40) {
            let found = relationship(find, rules, generations, &progress);
            assert_eq!(found, Ok(Relationship::Mutualism));
        }
    }
}

#[test]
fn each_relationship_is_told_apart() {
    let usual = Rules::default();
    let kill = rules_with_kill(true);

    for (picture, rules, expected) in [
        ("OI", usual, "extinction"),
        ("OO/II", usual, "mutualism"),
        ("OO/OI", usual, "commensalism"),
        ("OO...II/OO...II", usual, "neutralism"),
        ("OOOIII", usual, "competition"),
        ("OO/OI", kill, "neutralism"),
    ] {
        let found = relationship(&shape(picture), rules, 200, &Progress::default()).unwrap();
        assert_eq!(found.to_string(), expected, "{picture}");
    }
}

#[test]
fn a_sampled_search_repeats_with_its_seed() {
    assert_eq!(search_of_six_blocks().found, search_of_six_blocks().found);
}

#[test]
fn a_sampled_search_finds_no_coloring_twice() {
    let search = search_of_six_blocks();

    let mut pictures = HashSet::new();
    for index in 0..search.found.len() {
        let find = search.shape(index).unwrap();
        pictures.insert(draw(find.bounds(), |point| find.layer().get(point)));
    }
    assert_eq!(pictures.len(), search.found.len());
}

fn settled(shape: &Pattern, rules: &str) -> (Relationship, Option<RunLimit>) {
    settled_relationship(shape, rules.parse().unwrap(), &Progress::default()).unwrap()
}

#[test]
fn the_acorns_mutualists_of_generation_200_do_not_last() {
    let acorn = Pattern::built_in("acorn").unwrap();
    let progress = Progress::default();

    let early = mutualists(&acorn, Rules::default(), 200, 0, &progress).unwrap();
    let (lasting, at_limit) = settled_mutualists(&acorn, Rules::default(), 0, &progress).unwrap();

    assert_eq!(early.count(), 50);
    assert_eq!(lasting.count(), 0);
    assert_eq!(at_limit, 0);
}

#[test]
fn a_settled_relationship_is_that_of_a_much_later_generation() {
    let progress = Progress::default();
    for rules in ["Life", "Life, kill on", "Life, reproduction off"] {
        let heptomino = shape("O.OO/OOO./.O..");
        let colorings = Colorings::new(&heptomino, rules.parse().unwrap(), None, 0).unwrap();
        for number in (0..128).step_by(5) {
            let coloring = colorings.shape_of(number).unwrap();

            let later = relationship(&coloring, coloring.rules(), 6000, &progress).unwrap();

            assert_eq!(
                settled(&coloring, rules),
                (later, None),
                "{rules}: {number}"
            );
        }
    }
}

#[test]
fn a_gun_is_judged_at_the_limit_of_generations() {
    let gun = Pattern::built_in("gosper-glider-gun").unwrap();

    let limit = Some(RunLimit::Generations(100_000));
    assert_eq!(settled(&gun, "Life"), (Relationship::Neutralism, limit));
}

#[test]
fn an_explosion_is_judged_at_the_limit_of_cells() {
    let limit = Some(RunLimit::Cells(50_000));

    assert_eq!(
        settled(&shape("OI"), "B2/S012345678"),
        (Relationship::Neutralism, limit)
    );
}

#[test]
fn ranges_of_colorings_add_up_to_the_whole_search_in_any_order() {
    let beehive = Pattern::built_in("beehive").unwrap();
    let progress = Progress::default();
    let whole = Colorings::search(&beehive, Rules::default(), None, 0, &progress).unwrap();

    let mut parts = Colorings::new(&beehive, Rules::default(), None, 0).unwrap();
    for range in [10..parts.numbers_to_try(), 0..10] {
        parts.add(parts.try_range(range, &progress).unwrap());
    }

    assert_eq!(parts.found, whole.found);
    assert_eq!(parts.tried, 64);
}
