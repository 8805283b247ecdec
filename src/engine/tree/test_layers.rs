//! Layers in the form of a tree, for tests.

use super::{LEAF_LEVEL, Leaf, Level, Node, Tree};
use crate::engine::{Layer, Point, Progress};

/// The same cells as a tree about `center`.
pub fn as_tree(layer: &Layer, center: Point) -> Layer {
    let tree = layer.to_tree(&Progress::default()).unwrap();
    tree.centered_on(center).unwrap().into()
}

/// A square about 0,0 with two cells in the corner of each leaf: one of each strain.
pub fn lattice(level: Level) -> Layer {
    let mut leaf = Leaf::EMPTY;
    leaf.alive[0] = 0b11;
    leaf.second[0] = 0b10;

    let mut root = Node::leaf(leaf);
    for _ in LEAF_LEVEL..level {
        root = Node::branch(std::array::from_fn(|_| root.clone())).unwrap();
    }
    Tree::new(Point::default(), root).unwrap().into()
}

/// A lattice with 2^60 cells of each strain.
pub fn vast() -> Layer {
    lattice(35)
}
