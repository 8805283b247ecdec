//! Golly's macrocell format: a quadtree whose nodes are shared, one node to a line.
//!
//! A few lines can describe more cells than any memory holds, so it is read into a tree and written
//! from one. What it has no place for goes in the same `#C` lines as in a saved RLE board.

mod leaf;
mod node_lines;
mod nodes;
mod read;
mod territory;
mod timeline;
mod write;

pub(super) use read::read;
pub(super) use territory::{read_territory, write_territory};
pub(super) use write::write;

use super::error::Cause;
use crate::engine::tree::{LEAF_LEVEL, Leaf, Level, Node, Tree};
use crate::engine::{Grid, Point};

/// The first line of what Duolife writes. Golly replaces it when it saves the file again.
const SIGNATURE: &str = "[M2] (duolife)";

/// As much as the tiles of a board may take.
const MAX_TREE_BYTES: usize = 448 << 20;

/// Where the root's center is on a board. Golly puts the board's center at 0,0.
fn root_center(grid: Grid) -> Point {
    grid.rect().unwrap_or_default().center().plus(Tree::CENTER)
}

/// The memory that the nodes of a file take once it is read. The writer counts it too, so that it
/// writes nothing that the reader would refuse.
#[derive(Default)]
struct Footprint {
    bytes: usize,
}

impl Footprint {
    fn add_node(&mut self, level: Level) -> Result<(), Cause> {
        const NODE_BYTES: usize = size_of::<Node>() + 2 * size_of::<usize>();

        if level >= LEAF_LEVEL {
            self.bytes += NODE_BYTES;
        }
        if level == LEAF_LEVEL {
            self.bytes += size_of::<Leaf>();
        }
        if self.bytes > MAX_TREE_BYTES {
            let limit = MAX_TREE_BYTES;
            return Err(Cause::TreeTooLarge { limit });
        }
        Ok(())
    }
}
