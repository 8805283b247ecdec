//! What a format cannot hold of a pattern.

use std::fmt;

use super::{Format, Pattern, listed};
use crate::engine::{Grid, Rule};
use crate::world::{Kind, STRAINS};

/// Something in a pattern that a format has no place for. It prints as a noun phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    Rule(Rule),
    /// A rule that Duolife passes on but cannot run.
    UnsupportedRule(String),
    KillOn,
    ReproductionOff,
    Ages,
    Animals,
    /// Which world it is, with that world's settings.
    World(&'static Kind),
    Territory,
    Grid(Grid),
    Recording,
}

impl Loss {
    /// Several losses as one phrase, like "the rule B36/S23 or the kill rule".
    pub fn list(losses: &[Self]) -> String {
        listed(losses, "or")
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(rule) => write!(f, "the rule {rule}"),
            Self::UnsupportedRule(rule) => write!(f, "the rule {rule}"),
            Self::KillOn => write!(f, "the kill rule"),
            Self::ReproductionOff => write!(f, "the reproduction switch"),
            Self::Ages => write!(f, "the ages"),
            Self::Animals => write!(f, "the animals"),
            Self::World(kind) => write!(f, "the {} world's rules", kind.name),
            Self::Territory => write!(f, "the territory"),
            Self::Grid(grid) => write!(f, "the {grid} board"),
            Self::Recording => write!(f, "the recording"),
        }
    }
}

pub(super) fn losses(pattern: &Pattern, format: Format) -> Vec<Loss> {
    match format {
        Format::Cells | Format::Letters => losses_as_cells(pattern),
        Format::Macrocell | Format::GzippedMacrocell if has_ages(pattern) => vec![Loss::Ages],
        Format::Macrocell | Format::GzippedMacrocell | Format::Rle => Vec::new(),
    }
}

/// Without a letter for each age, every cell comes back in the first state.
fn has_ages(pattern: &Pattern) -> bool {
    let mut later_states = pattern.record().states.iter().skip(1);
    later_states.any(|cells| !cells.is_empty())
}

/// A `.cells` file is reopened as live cells under the default rules.
fn losses_as_cells(pattern: &Pattern) -> Vec<Loss> {
    let mut losses = Vec::new();
    let record = pattern.record();
    if let Some(rule) = pattern.unsupported_rule() {
        losses.push(Loss::UnsupportedRule(rule.to_owned()));
    } else if record.kind.rule.is_some() && record.rules.life != Rule::LIFE {
        losses.push(Loss::Rule(record.rules.life));
    }
    if record.kind.has_strains && record.rules.kill {
        losses.push(Loss::KillOn);
    }
    if record.kind.has_strains && !record.rules.reproduction {
        losses.push(Loss::ReproductionOff);
    }

    if has_ages(pattern) {
        losses.push(Loss::Ages);
    }
    if !record.markers.is_empty() {
        losses.push(Loss::Animals);
    }
    if record.kind != STRAINS {
        losses.push(Loss::World(record.kind));
    }
    if record.territory.is_some() {
        losses.push(Loss::Territory);
    }
    if record.grid.rect().is_some() {
        losses.push(Loss::Grid(record.grid));
    }
    if !pattern.recording_lines().is_empty() {
        losses.push(Loss::Recording);
    }
    losses
}
