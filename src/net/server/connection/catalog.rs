//! The shapes and rules that a visitor can choose from.

use crate::engine::{Point, Rule, Strain};
use crate::net::protocol::{RuleName, Seat, ShapeName};
use crate::pattern::{BuiltIn, built_ins};

/// Every built-in pattern but the scenes, which are whole boards.
pub fn shapes() -> Vec<ShapeName> {
    let shapes = built_ins().iter().filter(|entry| !entry.pattern.is_board());
    shapes.map(describe).collect()
}

fn describe(entry: &BuiltIn) -> ShapeName {
    let pattern = &entry.pattern;
    let bounds = pattern.bounds();
    let mixed = pattern.has_both_strains();

    let mut cells = Vec::new();
    for (point, strain) in pattern.layer().cells() {
        let Point { x, y } = point.minus(bounds.corner());
        let owner = if mixed { strain } else { Strain::First };
        cells.push((x, y, Seat(owner)));
    }

    ShapeName {
        shape: entry.key.into(),
        name: pattern.name().into(),
        group: entry.group.clone(),
        size: [bounds.width, bounds.height],
        cells,
        mixed,
        about: pattern.notes().comments().join(" "),
    }
}

pub fn rules() -> Vec<RuleName> {
    let mut rules = Vec::new();
    for (name, rule, about) in Rule::PRESETS {
        rules.push(RuleName {
            name: name.into(),
            rule: rule.to_string(),
            about: about.into(),
        });
    }
    rules
}
