//! The parameters of breeding that are chosen by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::BoardError;

/// What seeds are bred for. As text, it is its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// Seeds of one strain that win in the arena.
    #[default]
    Victory,
    /// Seeds of two strains that both gain from company. A strain's *gain* is its population with
    /// the other, less its population alone, once each run has settled on the unbounded plane. A
    /// seed's fitness is the smaller gain.
    Partnership,
}

impl Goal {
    pub(crate) const ALL: [Self; 2] = [Self::Victory, Self::Partnership];
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Victory => "victory",
            Self::Partnership => "partnership",
        })
    }
}

impl FromStr for Goal {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        choice_named(text, "the goal", &Self::ALL)
    }
}

/// How a child may differ from its parent. Each level includes the one before. As text, it is its
/// name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Variation {
    /// Some cells flip.
    Flip,
    /// It may gain or lose a row or a column instead.
    #[default]
    Resize,
    /// It first takes a part from a similar seed.
    Cross,
    /// Now and then two seeds join, or one splits.
    Fuse,
}

impl Variation {
    pub(crate) const ALL: [Self; 4] = [Self::Flip, Self::Resize, Self::Cross, Self::Fuse];
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Flip => "flip",
            Self::Resize => "resize",
            Self::Cross => "cross",
            Self::Fuse => "fuse",
        })
    }
}

impl FromStr for Variation {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        choice_named(text, "the variation", &Self::ALL)
    }
}

/// The choice that prints as `text`. `key` is what the error calls the parameter.
fn choice_named<T: Copy + fmt::Display>(
    text: &str,
    key: &'static str,
    choices: &[T],
) -> Result<T, BoardError> {
    let names: Vec<String> = choices.iter().map(T::to_string).collect();
    match names.iter().position(|name| name == text) {
        Some(index) => Ok(choices[index]),
        None => Err(BoardError::SettingOutOfRange {
            key,
            allowed: names.join(" or "),
            value: format!("{text:?}"),
        }),
    }
}
