//! The shapes and rules that a visitor can choose from.

use crate::engine::{Point, Rule, Strain};
use crate::net::protocol::{RuleListing, Seat, ShapeListing};
use crate::pattern::{BuiltIn, built_ins};

/// Every built-in pattern but the scenes, which are whole boards.
pub fn shapes() -> Vec<ShapeListing> {
    let shapes = built_ins().iter().filter(|entry| !entry.pattern.is_board());
    shapes.map(describe).collect()
}

fn describe(entry: &BuiltIn) -> ShapeListing {
    let pattern = &entry.pattern;
    let bounds = pattern.bounds();
    let mixed = pattern.has_both_strains();

    let mut cells = Vec::new();
    for (point, strain) in pattern.layer().cells() {
        let Point { x, y } = point.minus(bounds.corner());
        let owner = if mixed { strain } else { Strain::First };
        cells.push((x, y, Seat(owner)));
    }

    ShapeListing {
        shape: entry.key.into(),
        name: pattern.name().into(),
        group: entry.group.clone(),
        size: [bounds.width, bounds.height],
        cells,
        mixed,
        about: pattern.notes().comments().join(" "),
    }
}

pub fn rules() -> Vec<RuleListing> {
    let mut rules = Vec::new();
    for (name, rule, about) in Rule::PRESETS {
        rules.push(RuleListing {
            name: name.into(),
            rule: rule.to_string(),
            about: about.into(),
        });
    }
    rules
}
