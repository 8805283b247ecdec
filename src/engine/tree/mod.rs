//! Cells as a quadtree whose equal squares are shared, and the engine that steps it: HashLife.

mod node;
mod plane;

pub use node::{Content, LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Link, Node};
pub use plane::Tree;
