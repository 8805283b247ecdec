//! Strains, Life-like rules, and the two switches that concern strains.
//!
//! A [`Rule`] says when a cell is born and survives. [`Rules`] are a rule with the *switches*,
//! reproduction and kill. [`RuleOverrides`] are any part of that, to lay over other rules.

mod names;
mod notation;
mod rules;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use self::rules::{RuleOverrides, Rules};

/// One of the two species.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strain {
    /// User 1's.
    #[default]
    First,
    /// User 2's.
    Second,
}

impl Strain {
    /// Both strains, in the order of every `[first, second]` pair.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opposing strain.
    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// Its place in a `[first, second]` pair.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// A Life-like rule: the neighbor counts at which a cell is born and survives.
///
/// It parses from `B36/S23`, `S23/B36`, `23/36` or a common name such as `HighLife`, and from
/// the other spellings that Golly has for such a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

/// Why a text is not a rule that the engine can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text is in no known notation.
    #[error("{0:?} is not a Life-like rule; write one as B3/S23, or give a name such as HighLife")]
    Unknown(String),
    /// The rule has B0.
    #[error("rules with B0 are not supported, because they fill all empty space at once")]
    BirthFromNothing,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::preset(b"3", b"23");

    /// The named rules, each with what it is known for.
    pub(crate) const PRESETS: [(&str, Self, &str); 11] = [
        ("Life", Self::LIFE, "Conway's rule"),
        (
            "HighLife",
            Self::preset(b"36", b"23"),
            "Like Life, with a small replicator",
        ),
        (
            "Day & Night",
            Self::preset(b"3678", b"34678"),
            "Live and dead regions behave alike",
        ),
        (
            "Seeds",
            Self::preset(b"2", b""),
            "Nothing survives, yet most shapes explode",
        ),
        (
            "Life without Death",
            Self::preset(b"3", b"012345678"),
            "Cells never die",
        ),
        (
            "Maze",
            Self::preset(b"3", b"12345"),
            "Grows winding corridors",
        ),
        (
            "2x2",
            Self::preset(b"36", b"125"),
            "Blocks of four stay blocks of four",
        ),
        (
            "Diamoeba",
            Self::preset(b"35678", b"5678"),
            "Forms large wavering diamonds",
        ),
        (
            "Morley",
            Self::preset(b"368", b"245"),
            "Rich in slow spaceships",
        ),
        (
            "Meadow",
            Self::preset(b"3", b"234"),
            "Regrows quickly, as the pasture's grass must",
        ),
        (
            "Replicator",
            Self::preset(b"1357", b"1357"),
            "Every shape copies itself",
        ),
    ];

    pub(crate) const fn preset(birth: &[u8], survival: &[u8]) -> Self {
        Self {
            birth: count_mask(birth),
            survival: count_mask(survival),
        }
    }

    /// Whether a dead cell with this many live neighbors is born.
    pub fn is_born(self, neighbors: usize) -> bool {
        neighbors <= 8 && self.birth >> neighbors & 1 == 1
    }

    /// Whether a live cell with this many live neighbors survives.
    pub fn survives(self, neighbors: usize) -> bool {
        neighbors <= 8 && self.survival >> neighbors & 1 == 1
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        for (name, rule, _) in Self::PRESETS {
            if rule == self {
                return Some(name);
            }
        }
        None
    }
}

/// A bit for each of the neighbor counts in `digits`.
const fn count_mask(digits: &[u8]) -> u16 {
    let mut mask = 0;
    let mut index = 0;
    while index < digits.len() {
        mask |= 1 << (digits[index] - b'0');
        index += 1;
    }
    mask
}

/// The digits of the neighbor counts in `mask`.
fn count_digits(mask: u16) -> String {
    let mut digits = String::new();
    for (count, digit) in ('0'..='8').enumerate() {
        if mask >> count & 1 == 1 {
            digits.push(digit);
        }
    }
    digits
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let birth = count_digits(self.birth);
        let survival = count_digits(self.survival);
        write!(f, "B{birth}/S{survival}")
    }
}

/// With serde, a rule is its text.
impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}
