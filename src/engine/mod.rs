//! Two-strain Life: rules, edges, and the engines that step it.
//!
//! A [`Board`] keeps its cells in a [`Layer`], which is a `store` of [`Tile`]s or a quadtree. Its
//! `driver` steps it on the engine in `tiles` or the one in `tree`, as `choice` advises. Both
//! follow the rules that are all in `logic`, and so does a [`Batch`] of many small boards.

mod batch;
mod board;
mod builder;
mod chooser;
mod cost;
mod driver;
mod error;
mod fate;
mod geometry;
mod grid;
mod layer;
mod logic;
mod prefetch;
mod progress;
mod rng;
mod rule;
mod run;
mod sample;
mod soup;
mod stamp;
mod store;
#[cfg(test)]
mod tests;
mod tile;
mod tile_layer;
mod tiles;
mod torus_corner;
pub mod tree;

pub use batch::{Batch, Digest, Lanes};
pub use board::Board;
pub use builder::LayerBuilder;
pub use chooser::Engine;
pub use driver::DEFAULT_MEMORY;
pub use error::{BoardError, MAX_CELLS, MAX_SIDE, MAX_TILES};
pub use fate::Fate;
pub use geometry::{MAX_COORDINATE, MAX_TILED_COORDINATE, Point, Rect};
pub use grid::{Edges, Grid};
pub use layer::Layer;
pub use progress::Progress;
pub use rng::{SeededRng, fresh_seed};
pub use rule::{Rule, RuleError, Rules, Strain};
pub use run::Run;
pub use sample::Sample;
pub use soup::Soup;
pub use stamp::Stamp;
pub use tile::{SIDE, Tile, TileKey};
pub use tile_layer::TileLayer;
#[cfg(feature = "internals")]
pub use tiles::stepper::simd_levels;
pub use tiles::window::PASS;
pub use torus_corner::corner_on_torus;
