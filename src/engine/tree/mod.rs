//! Cells as a quadtree whose equal squares are shared, and the engine that steps it: HashLife.
//!
//! A *square* of level `n` is `2^n` cells wide. It is a *leaf* of 32 x 32 cells, or a *branch* of
//! four *quarters*. A [`Tree`] is a root square with a place on the plane.

mod align;
mod compare;
mod edit;
pub(super) mod hashlife;
mod interner;
pub(super) mod leaper;
mod node;
mod plane;
mod reflection;
mod runs;
#[cfg(test)]
pub mod test_layers;
mod tiling;

pub use node::{LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Node, NodeContent, Subtree};
pub use plane::{Square, Tree};
pub use reflection::Reflection;
