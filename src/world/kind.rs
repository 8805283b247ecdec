//! How a world describes itself, so that menus, flags, legends and charts need not know it.

use super::Brushes;
use crate::engine::{BoardError, Grid, Rule, Strain};

/// Tells the registry which module builds a kind's worlds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KindId {
    Strains,
    Decay,
    Pasture,
    Elementary,
}

#[derive(Debug)]
pub struct Kind {
    pub(super) id: KindId,
    /// Its name in flags and files.
    pub name: &'static str,
    pub label: &'static str,
    /// What it is, in one line.
    pub summary: &'static str,
    /// Its rules in a few sentences.
    pub about: &'static str,
    /// How to use it, in a line that fits above a small board.
    pub hint: &'static str,
    /// The name and look of each state, from 1 up.
    pub legend: &'static [(&'static str, Look)],
    /// A character for each state, from 0 up, where there is no color.
    pub letters: &'static str,
    pub counts: &'static [CountKind],
    pub settings: &'static [Setting],
    pub brushes: Brushes,
    /// The board that it starts on when none is given.
    pub grid: Grid,
    /// Whether it has two users, and so territory, contests and an unbounded plane.
    pub has_strains: bool,
    /// The Life-like rule that suits it best, if one drives it.
    pub rule: Option<Rule>,
    /// Whether things stand on its cells.
    pub has_markers: bool,
    /// Whether every cell can be edited, so that a selection makes sense.
    pub has_selection: bool,
    /// The rule name of its RLE files, if they give each state a letter of its own.
    pub lettered_rule: Option<&'static str>,
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Kind {}

/// The role of a state's color. The palette decides the color itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Strain(Strain),
    /// A strain's color, this many tenths of the way to a dull one.
    Faded(Strain, u8),
    Plant,
    Prey,
    Predator,
}

/// Something that a world counts each generation.
#[derive(Debug)]
pub struct CountKind {
    /// Its name in JSON and CSV.
    pub key: &'static str,
    pub label: &'static str,
    pub look: Look,
    /// Counts with the same heading share a chart.
    pub heading: &'static str,
}

/// A number that the user may change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    /// Its name in flags and files.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub scale: Scale,
    pub default: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Whole {
        least: u32,
        most: u32,
    },
    /// A probability.
    Chance,
    /// The share of cells that a random start covers.
    Density,
    /// A byte whose bits are the outcomes of the eight rows of three cells.
    Cases,
}

impl Setting {
    pub fn range(&self) -> std::ops::RangeInclusive<f64> {
        match self.scale {
            Scale::Whole { least, most } => least.into()..=most.into(),
            Scale::Chance | Scale::Density => 0.0..=1.0,
            Scale::Cases => 0.0..=255.0,
        }
    }

    /// Gives `value` back if the setting can have it.
    pub fn check(&self, value: f64) -> Result<f64, BoardError> {
        let has_unwanted_fraction = self.is_whole() && value.fract() != 0.0;
        if has_unwanted_fraction || !self.range().contains(&value) {
            return Err(BoardError::SettingOutOfRange {
                key: self.key,
                allowed: self.allowed_values(),
                value: value.to_string(),
            });
        }
        Ok(value)
    }

    /// The values that it can have, in words.
    fn allowed_values(&self) -> String {
        let (least, most) = self.range().into_inner();
        if self.is_whole() {
            format!("a whole number from {least} to {most}")
        } else {
            format!("a number from {least} to {most}")
        }
    }

    fn is_whole(&self) -> bool {
        matches!(self.scale, Scale::Whole { .. } | Scale::Cases)
    }
}
