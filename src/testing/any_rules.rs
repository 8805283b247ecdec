//! Random rules of every family, for property tests.

use proptest::prelude::*;

use crate::engine::{Block, Case, Neighborhood, Rule, Rules};

/// Any rule in which only the number of live neighbors matters.
fn totalistic(neighborhood: Neighborhood) -> BoxedStrategy<Rule> {
    let of_counts = move |outcomes: [[bool; 9]; 2]| {
        without_birth_from_nothing(neighborhood, |block| {
            outcomes[usize::from(block.is_middle_alive())][block.live_neighbors()]
        })
    };
    any::<[[bool; 9]; 2]>().prop_map(of_counts).boxed()
}

/// Any rule at all.
fn tabulated(neighborhood: Neighborhood) -> BoxedStrategy<Rule> {
    let of_table = move |outcomes: Vec<bool>| {
        without_birth_from_nothing(neighborhood, |block| outcomes[block.number()])
    };
    let tables = prop::collection::vec(any::<bool>(), Block::COUNT);
    tables.prop_map(of_table).boxed()
}

/// A Life-like rule with some cases changed. A few make the simple circuits, and many the rest.
fn isotropic() -> BoxedStrategy<Rule> {
    let cases: Vec<&Case> = (0..=8).flat_map(Case::with_count).collect();
    let change = (prop::sample::select(cases), any::<bool>(), any::<bool>());
    let changes = prop_oneof![
        prop::collection::vec(change.clone(), 1..4),
        prop::collection::vec(change, 80),
    ];

    let changed = |(mut rule, changes): (Rule, Vec<(&Case, bool, bool)>)| {
        for (case, is_alive, lives) in changes {
            let is_chosen = |block: Block| {
                block.is_middle_alive() == is_alive
                    && case.blocks.contains(&block.with_middle(false))
            };
            rule = rule.with_outcome(is_chosen, lives);
        }
        rule
    };
    let starts = totalistic(Neighborhood::Moore);
    (starts, changes).prop_map(changed).boxed()
}

fn without_birth_from_nothing(neighborhood: Neighborhood, lives: impl Fn(Block) -> bool) -> Rule {
    Rule::from_fn(neighborhood, |block| block != Block::EMPTY && lives(block))
}

fn rule_of(neighborhood: Neighborhood) -> BoxedStrategy<Rule> {
    match neighborhood {
        Neighborhood::Moore => prop_oneof![
            1 => Just(Rule::LIFE),
            3 => totalistic(neighborhood),
            3 => isotropic(),
            1 => tabulated(neighborhood),
        ]
        .boxed(),
        Neighborhood::Hexagonal => totalistic(neighborhood),
        Neighborhood::VonNeumann => {
            prop_oneof![totalistic(neighborhood), tabulated(neighborhood)].boxed()
        }
    }
}

/// One rule for both strains, or one for each.
fn pairs_of(neighborhood: Neighborhood) -> BoxedStrategy<[Rule; 2]> {
    prop_oneof![
        1 => rule_of(neighborhood).prop_map(|rule| [rule; 2]),
        2 => [rule_of(neighborhood), rule_of(neighborhood)],
    ]
    .boxed()
}

/// Any rules that a board can step by. Life has circuits of its own, so it is often among them.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let pairs = prop_oneof![
        4 => Just([Rule::LIFE; 2]),
        6 => pairs_of(Neighborhood::Moore),
        1 => pairs_of(Neighborhood::Hexagonal),
        1 => pairs_of(Neighborhood::VonNeumann),
    ];
    let switches = (any::<bool>(), any::<bool>(), prop::bool::weighted(0.3));
    (pairs, switches).prop_map(|(pair, (reproduction, kill, conversion))| Rules {
        reproduction,
        kill,
        conversion,
        ..Rules::default().with_pair(pair)
    })
}
