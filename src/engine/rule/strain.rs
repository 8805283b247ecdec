//! The two species.

use serde::{Deserialize, Serialize};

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
