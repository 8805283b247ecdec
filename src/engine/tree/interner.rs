//! Makes each distinct square once, so that the result of an operation shares all that it can.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::node::address;
use super::{Leaf, Node, NodeContent, Subtree};
use crate::engine::{BoardError, MAX_TILES, memory};

/// The most squares that one operation may work out: a little more than the largest layer of
/// tiles comes to.
const MAX_SQUARES: usize = 4 * MAX_TILES;

/// Fails once an operation has worked out too many squares, or has no room for more. It must be
/// called at each count.
pub(super) fn check_size(squares: usize) -> Result<(), BoardError> {
    check_limit(squares)?;
    memory::check_growth(squares)
}

/// The same, without asking for room.
pub(super) fn check_limit(squares: usize) -> Result<(), BoardError> {
    if squares > MAX_SQUARES {
        return Err(BoardError::MemoryLimit);
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Interner {
    /// By the hash of their cells. Of two with one hash, the later just goes unshared.
    leaves: FxHashMap<u64, Subtree>,
    /// By the addresses of their quarters.
    branches: FxHashMap<[usize; 4], Subtree>,
}

impl Interner {
    /// How many squares it has made.
    pub fn count(&self) -> usize {
        self.leaves.len() + self.branches.len()
    }

    pub fn leaf(&mut self, leaf: Leaf) -> Subtree {
        let hash = FxBuildHasher.hash_one(&leaf);
        let known = self.leaves.entry(hash).or_default();
        match known.as_deref().map(Node::content) {
            Some(NodeContent::Leaf(same)) if **same == leaf => known.clone(),
            Some(_) => Node::leaf(leaf),
            None => {
                *known = Node::leaf(leaf);
                known.clone()
            }
        }
    }

    /// As [`Node::rejoined`].
    pub fn rejoined(&mut self, quarters: [Subtree; 4]) -> Subtree {
        let key = quarters.each_ref().map(|subtree| address(subtree.as_ref()));
        let entry = self.branches.entry(key);
        entry.or_insert_with(|| Node::rejoined(quarters)).clone()
    }
}
