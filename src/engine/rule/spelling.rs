//! The one way in which each rule is written.

use std::fmt;

use data_encoding::BASE64_NOPAD;
use serde::{Serialize, Serializer};

use super::block::Neighborhood;
use super::cases::Case;
use super::table::Rule;

/// Starts a rule that is written as its table.
pub const MAP_PREFIX: &str = "MAP";

impl Neighborhood {
    /// What ends a totalistic rule.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_totalistic() && !self.is_isotropic() {
            return write!(f, "{MAP_PREFIX}{}", table_in_base64(self));
        }
        let birth = conditions(self, false);
        let survival = conditions(self, true);
        write!(f, "B{birth}/S{survival}{}", self.neighborhood().suffix())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// With serde, a rule is its text.
impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The counts and cases in which a cell is alive next, such as `2-i34q`.
fn conditions(rule: &Rule, is_alive: bool) -> String {
    let mut text = String::new();
    for count in 0..=rule.neighborhood().size() {
        match rule.outcome_of_count(is_alive, count) {
            Some(true) => text.push_str(&count.to_string()),
            Some(false) => {}
            None => text.push_str(&format!("{count}{}", letters(rule, is_alive, count))),
        }
    }
    text
}

/// The letters of the cases that are kept, or `-` and those of the rest if that is shorter.
fn letters(rule: &Rule, is_alive: bool, count: usize) -> String {
    let mut kept = String::new();
    let mut removed = String::from("-");
    for case in Case::with_count(count) {
        if rule.outcome_of_case(is_alive, case) {
            kept.extend(case.letter);
        } else {
            removed.extend(case.letter);
        }
    }
    if removed.len() < kept.len() {
        removed
    } else {
        kept
    }
}

/// A bit for each block of the neighborhood, in order, from the highest bit of each byte down.
fn table_in_base64(rule: &Rule) -> String {
    let mut bytes = Vec::new();
    for (index, block) in rule.neighborhood().blocks().enumerate() {
        bytes.resize(index / 8 + 1, 0);
        bytes[index / 8] |= u8::from(rule.middle_lives(block)) << (7 - index % 8);
    }
    BASE64_NOPAD.encode(&bytes)
}
