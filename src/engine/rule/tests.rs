use proptest::prelude::*;

use super::{Case, NamedRule, Neighborhood, Rule, RuleError, RuleOverrides, Rules, Strain};
use crate::engine::Fate;
use crate::testing::{any_rules, seeded};

const LIFE_AS_A_TABLE: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAA\
                               aIDogIAAgACAAIAAAAAAAA";

#[track_caller]
fn assert_means(text: &str, rule: &str) {
    assert_eq!(text.parse::<Rule>().unwrap().to_string(), rule);
}

#[track_caller]
fn assert_unknown(text: &str) {
    assert!(matches!(text.parse::<Rule>(), Err(RuleError::Unknown(_))));
}

#[test]
fn either_half_may_be_left_out() {
    assert_means("B234", "B234/S");
    assert_means("S23", "B/S23");
}

#[test]
fn one_letter_tells_the_halves_apart() {
    for text in ["S23/3", "3/S23", "B3/23", "23/B3"] {
        assert_means(text, "B3/S23");
    }
}

#[test]
fn stray_separators_are_accepted() {
    for text in ["B3_S23", "B3/S23/", "23/3/", "S23_B3_"] {
        assert_means(text, "B3/S23");
    }
}

#[test]
fn well_known_names_are_read() {
    assert_means("DryLife", "B37/S23");
    assert_means("pedestrian life", "B38/S23");
    assert_means("Conway's Life", "B3/S23");
}

#[test]
fn isotropic_letters_may_choose_all_arrangements_or_none() {
    assert_means("B2nkieca3/S", "B23/S");
    assert_means("B2-3/S", "B23/S");
    assert_means("B2-aceikn3/S", "B3/S");
}

#[test]
fn letters_are_sorted_and_the_shorter_list_is_written() {
    assert_means("B2ec/S", "B2ce/S");
    assert_means("B2ceikn/S12", "B2-a/S12");
    assert_means("b3/s2ACEKN34Q", "B3/S2-i34q");
}

#[test]
fn of_two_lists_as_long_the_one_without_a_minus_is_written() {
    assert_means("B2-ace/S", "B2ikn/S");
}

#[test]
fn a_letter_that_its_count_lacks_is_refused() {
    assert_unknown("B1a/S");
    assert_unknown("B3z/S");
}

#[test]
fn every_arrangement_of_neighbors_is_in_just_one_of_51_cases() {
    let cases: Vec<&Case> = (0..=8).flat_map(Case::with_count).collect();
    assert_eq!(cases.len(), 51);

    for block in super::Block::all().filter(|block| !block.is_middle_alive()) {
        let its_cases = cases.iter().filter(|case| case.blocks.contains(&block));
        assert_eq!(its_cases.count(), 1, "{block:?}");
    }
}

#[test]
fn a_last_letter_names_the_neighborhood() {
    let neighborhood_of = |text: &str| text.parse::<Rule>().unwrap().neighborhood();
    assert_eq!(neighborhood_of("B2/S34H"), Neighborhood::Hexagonal);
    assert_eq!(neighborhood_of("b2s013v"), Neighborhood::VonNeumann);
    assert_means("34/2h", "B2/S34H");
}

#[test]
fn every_offered_rule_is_read_by_its_name() {
    assert_eq!(NamedRule::all().len(), 20);
    for named in NamedRule::all() {
        assert_eq!(named.name.parse(), Ok(named.rule));
    }
}

#[test]
fn two_rules_with_different_neighbors_are_refused() {
    let mismatch = RuleError::DifferentNeighborhoods(Neighborhood::Moore, Neighborhood::Hexagonal);
    assert_eq!("Life vs B2/S34H".parse::<Rules>(), Err(mismatch));
}

#[test]
fn a_rule_overrides_both_strains_and_a_second_rule_then_the_second() {
    let rules: Rules = "Seeds vs Maze".parse().unwrap();
    let mut overrides = RuleOverrides::of_rule(Some(Rule::LIFE));
    assert_eq!(overrides.applied_to(rules), Ok(Rules::default()));

    overrides.second_rule = "HighLife".parse().ok();
    assert_eq!(overrides.applied_to(rules), "Life vs HighLife".parse());
}

#[test]
fn a_generations_rule_of_two_states_is_life_like() {
    assert_means("23/3/2", "B3/S23");
    assert_means("B3/S23/C2", "B3/S23");
}

#[test]
fn larger_than_life_at_range_1_is_life_like() {
    assert_means("R1,C0,M0,S2..3,B3..3,NM", "B3/S23");
    assert_means("R1,C0,M1,S3..4,B3..3,NM", "B3/S23");
    assert_means("R1,C0,M1,S1..1,B1..1,NN", "B1/S0V");
}

#[test]
fn a_table_is_life_like_if_only_the_counts_matter() {
    assert_means(LIFE_AS_A_TABLE, "B3/S23");
    assert_means(&format!("{LIFE_AS_A_TABLE}=="), "B3/S23");
}

#[test]
fn any_other_table_stays_a_table() {
    let table = LIFE_AS_A_TABLE.replace("ARYX", "ARYY");
    assert_means(&table, &table);
}

#[test]
fn a_hexagonal_table_is_read_only_if_the_order_of_its_rows_cannot_matter() {
    assert_means("MAPAAAAAAAAAAAAAAAAAAAAAQ", "B/S6H");
    assert_unknown("MAPQAAAAAAAAAAAAAAAAAAAAA");
}

/// Some rules with and without ties, under each setting of the switches.
fn sample_rules() -> Vec<Rules> {
    let mut all = Vec::new();
    let without_ties = [
        "B3/S23",
        "B357/S2",
        "B3/S2-i34q",
        "Life vs HighLife",
        "B13/S1V",
    ];
    let with_ties = ["B2/S", "B36/S23", "B38/S23", "B2-a/S12", "B2a/S vs B2ac/S1"];
    let not_symmetric = ["B3/S23H", "MAPMmgAAA"];
    for rule in [&without_ties[..], &with_ties, &not_symmetric].concat() {
        for switches in ["", ", reproduction off", ", kill on, conversion on"] {
            all.push(format!("{rule}{switches}").parse().unwrap());
        }
    }
    all
}

#[test]
fn the_text_of_rules_names_only_the_changed_switches() {
    let changed = Rules {
        reproduction: false,
        kill: true,
        ..Rules::default()
    };

    assert_eq!(Rules::default().to_string(), "B3/S23");
    assert_eq!(changed.to_string(), "B3/S23, reproduction off, kill on");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rules_are_read_back_from_their_text(rules in any_rules()) {
        prop_assert_eq!(rules.to_string().parse(), Ok(rules));
    }

    #[test]
    fn rules_are_read_back_from_their_json(rules in any_rules()) {
        let json = serde_json::to_string(&rules).unwrap();
        prop_assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
    }
}

#[test]
fn an_unknown_switch_is_refused() {
    assert!("B3/S23, kill maybe".parse::<Rules>().is_err());
}

#[test]
fn the_json_of_rules_names_both_rules_and_every_switch() {
    let rules: Rules = "HighLife, kill on".parse().unwrap();
    let fields = serde_json::json!({
        "rule": "B36/S23",
        "second_rule": "B36/S23",
        "reproduction": true,
        "kill": true,
        "conversion": false,
    });

    assert_eq!(serde_json::to_value(rules).unwrap(), fields);
}

#[test]
fn the_json_of_rules_needs_no_second_rule_or_conversion() {
    let json = r#"{"rule":"B36/S23","reproduction":true,"kill":true}"#;
    let rules: Rules = serde_json::from_str(json).unwrap();

    assert_eq!(rules.to_string(), "B36/S23, kill on");
}

/// A cell and its neighbors, in reading order.
type Block = [Option<Strain>; 9];

fn all_blocks() -> impl Iterator<Item = Block> {
    let cells = [None, Some(Strain::First), Some(Strain::Second)];
    let block = move |number| std::array::from_fn(|at| cells[number / 3usize.pow(at as u32) % 3]);
    (0..3usize.pow(9)).map(block)
}

fn next_of_middle(block: Block, rules: Rules) -> Option<Strain> {
    let neighbors = [0, 1, 2, 3, 5, 6, 7, 8].map(|at| block[at]);
    Fate::of(block[4], neighbors, &rules).next()
}

#[test]
fn strains_are_interchangeable_just_where_a_swap_swaps_every_result() {
    let swap = |cell: Option<Strain>| cell.map(Strain::other);
    for rules in sample_rules() {
        let swaps_result = |block: Block| {
            next_of_middle(block.map(swap), rules) == swap(next_of_middle(block, rules))
        };

        let expected = all_blocks().all(swaps_result);
        assert_eq!(rules.has_interchangeable_strains(), expected, "{rules}");
    }
}

#[test]
fn orientation_is_ignored_just_where_no_turn_or_flip_changes_a_result() {
    // These two make all eight orientations.
    let flip = [2, 1, 0, 5, 4, 3, 8, 7, 6];
    let transposition = [0, 3, 6, 1, 4, 7, 2, 5, 8];
    for rules in sample_rules() {
        let keeps_result = |block: Block| {
            let next = next_of_middle(block, rules);
            let turned = [flip, transposition].map(|order| order.map(|at| block[at]));
            turned.map(|block| next_of_middle(block, rules)) == [next; 2]
        };

        let expected = all_blocks().all(keeps_result);
        assert_eq!(rules.ignores_orientation(), expected, "{rules}");
    }
}
