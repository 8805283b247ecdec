//! The species that the players of a Build duel may pick from.

use crate::engine::{NamedRule, Rule};

/// In duels between the computer's armies, none of these wins much more than half against any
/// other. The benchmark `species` measures that.
const NAMES: [&str; 4] = ["Life", "DryLife", "DrighLife", "EightLife"];

/// A player who has not picked has the first.
pub fn fair_species() -> Vec<&'static NamedRule> {
    let named = |name| NamedRule::all().iter().find(|named| named.name == name);
    NAMES.into_iter().filter_map(named).collect()
}

pub(super) fn is_fair_species(rule: Rule) -> bool {
    fair_species().iter().any(|species| species.rule == rule)
}
