//! Why a rule is refused.

use super::block::Neighborhood;

/// Why a text is not a rule that the engine can run, or why two rules cannot share a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text is in no known notation, or its rule has more states or a longer range.
    #[error(
        "{0:?} is not a rule that Duolife knows; give a name such as HighLife, or write one as \
         B3/S23, B2/S34H (counts up to 6), B2/S013V (up to 4) or, with eight neighbors and only \
         the letters that a count has, B3/S2-i34q"
    )]
    Unknown(String),
    /// The rule has B0.
    #[error("rules with B0 are not supported, because they fill all empty space at once")]
    BirthFromNothing,
    /// The first strain's rule and the second's have these neighborhoods.
    #[error("both strains' rules must have the same neighbors, but one is {0} and the other {1}")]
    DifferentNeighborhoods(Neighborhood, Neighborhood),
}
