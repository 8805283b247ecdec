use super::{Rule, RuleError, Rules, Strain};
use crate::engine::Fate;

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
    assert_unknown("B2-a/S12");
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
    assert_unknown("R1,C0,M1,S1..1,B1..1,NN");
}

#[test]
fn a_table_is_life_like_if_only_the_counts_matter() {
    assert_means(LIFE_AS_A_TABLE, "B3/S23");
    assert_means(&format!("{LIFE_AS_A_TABLE}=="), "B3/S23");
    assert_unknown(&LIFE_AS_A_TABLE.replace("ARYX", "ARYY"));
}

/// Some rules with and without ties, under each setting of the switches.
fn sample_rules() -> Vec<Rules> {
    let mut all = Vec::new();
    for rule in ["B3/S23", "B2/S", "B34/S34", "B36/S23", "B38/S23", "B357/S2"] {
        for switches in [
            "",
            ", reproduction off",
            ", kill on",
            ", reproduction off, kill on",
        ] {
            all.push(format!("{rule}{switches}").parse().unwrap());
        }
    }
    all
}

#[test]
fn the_text_of_rules_names_only_the_changed_switches() {
    let changed = Rules {
        life: Rule::LIFE,
        reproduction: false,
        kill: true,
    };

    assert_eq!(Rules::default().to_string(), "B3/S23");
    assert_eq!(changed.to_string(), "B3/S23, reproduction off, kill on");
}

#[test]
fn rules_are_read_back_from_their_text() {
    for rules in sample_rules() {
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
}

#[test]
fn an_unknown_switch_is_refused() {
    assert!("B3/S23, kill maybe".parse::<Rules>().is_err());
}

#[test]
fn the_json_of_rules_has_the_released_field_names() {
    let json = r#"{"rule":"B36/S23","reproduction":true,"kill":true}"#;
    let rules: Rules = "HighLife, kill on".parse().unwrap();

    assert_eq!(serde_json::to_string(&rules).unwrap(), json);
    assert_eq!(serde_json::from_str::<Rules>(json).unwrap(), rules);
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
    Fate::of(block[4], neighbors, rules).next()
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
