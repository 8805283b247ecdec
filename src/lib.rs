//! Two-species Life.

mod engine;
mod progress;
#[cfg(test)]
mod testing;

pub use engine::{Board, BoardError, Edges, Grid, Point, Rect, Rule, RuleError, Rules, Soup, Strain};
pub use progress::Progress;
