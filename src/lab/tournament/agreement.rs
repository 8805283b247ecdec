//! The rules that shapes from several files play under.

use crate::engine::{RuleOverrides, Rules};
use crate::lab::experiment::on_or_off;
use crate::pattern::Pattern;

/// Two shapes are meant for different rules, and nothing says which to use.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{:?} has {setting} {}, but {:?} has {setting} {}", names[0], values[0], names[1], values[1])]
pub struct RuleConflict {
    /// "rule", "reproduction" or "kill".
    pub setting: &'static str,
    names: [String; 2],
    values: [String; 2],
}

/// What all the shapes' own rules come to under `overrides`. Their order does not matter.
pub fn agreed_rules(shapes: &[Pattern], overrides: RuleOverrides) -> Result<Rules, RuleConflict> {
    let Some(first) = shapes.first() else {
        return Ok(overrides.applied_to(Rules::default()));
    };
    let rules = overrides.applied_to(first.rules());

    for other in shapes {
        let others_settings = settings(overrides.applied_to(other.rules()));
        for ((setting, value), (_, others_value)) in
            settings(rules).into_iter().zip(others_settings)
        {
            if value != others_value {
                return Err(RuleConflict {
                    setting,
                    names: [first.name().to_owned(), other.name().to_owned()],
                    values: [value, others_value],
                });
            }
        }
    }
    Ok(rules)
}

fn settings(rules: Rules) -> [(&'static str, String); 3] {
    // With no `..`, a new part of the rules cannot be overlooked here.
    let Rules {
        life,
        reproduction,
        kill,
    } = rules;
    [
        ("rule", life.to_string()),
        ("reproduction", on_or_off(reproduction).to_owned()),
        ("kill", on_or_off(kill).to_owned()),
    ]
}
