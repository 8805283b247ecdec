//! Two-strain Life: rules, edges, sparse tiles and the kernel that steps them.

mod board;
mod builder;
mod error;
mod fate;
mod geometry;
mod grid;
mod kernel;
mod layer;
mod logic;
mod prefetch;
mod progress;
mod rule;
mod schedule;
mod seam;
mod soup;
mod stamp;
mod stepper;
#[cfg(test)]
mod tests;
mod tile;

pub use board::Board;
#[cfg(feature = "internals")]
pub use board::simd_levels;
pub use builder::LayerBuilder;
pub use error::BoardError;
pub use error::{MAX_CELLS, MAX_COORDINATE, MAX_SIDE, MAX_TILES};
pub use fate::Fate;
pub use geometry::{Point, Rect};
pub use grid::{Edges, Grid};
pub use kernel::{PASS, Sample};
pub use layer::{Layer, Run};
pub use progress::Progress;
pub use rule::{Rule, RuleError, Rules, Strain};
pub use soup::Soup;
pub use soup::{Dice, fresh_seed};
pub use stamp::Stamp;
pub use tile::{Key, SIDE, Tile};
