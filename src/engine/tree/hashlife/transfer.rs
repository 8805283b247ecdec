//! Copies cells between a board's tree and the tables.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::budget::{LeapBudget, LeapInterruption};
use super::id::{Root, SquareId};
use super::squares::SquareTables;
use crate::engine::tree::{LEAF_LEVEL, Leaf, Level, Node, NodeContent, Subtree};
use crate::engine::{cost, memory};

/// About what a node takes, with its place in a map.
const NODE_BYTES: usize = size_of::<Node>() + 56;
/// The most that one generation's nodes may take.
const MAX_TREE_BYTES: usize = 256 << 20;
/// Older nodes are let go once they take this much more than the newest tree did.
const MAX_OLD_BYTES: usize = 16 << 20;

/// The nodes that squares have become. Later trees share them, which keeps a history small.
pub struct ExportCache {
    nodes: FxHashMap<(Level, SquareId), Arc<Node>>,
    bytes: usize,
    max_bytes: usize,
    /// What the first tree among them took.
    first_tree_bytes: Option<usize>,
    /// The next leap usually starts from where the last one ended.
    newest: Option<(Arc<Node>, Root)>,
}

impl Default for ExportCache {
    fn default() -> Self {
        Self::within(MAX_TREE_BYTES)
    }
}

impl ExportCache {
    fn within(max_bytes: usize) -> Self {
        Self {
            nodes: FxHashMap::default(),
            bytes: 0,
            max_bytes,
            first_tree_bytes: None,
            newest: None,
        }
    }

    fn forget_all(&mut self) {
        *self = Self::within(self.max_bytes);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The square that holds the cells of a tree's root.
    pub fn import(
        &self,
        squares: &mut SquareTables,
        node: &Arc<Node>,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Root, LeapInterruption> {
        if let Some((newest, root)) = &self.newest
            && Arc::ptr_eq(newest, node)
        {
            return Ok(*root);
        }

        let level = node.level();
        squares.add_levels_up_to(level);
        let id = import_node(squares, node, &mut FxHashMap::default(), budget)?;
        Ok(Root { level, id })
    }

    /// The tree's root that holds the cells of a square.
    pub fn export(
        &mut self,
        squares: &SquareTables,
        root: Root,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Subtree, LeapInterruption> {
        if let Some(first) = self.first_tree_bytes
            && self.bytes > 2 * first + MAX_OLD_BYTES
        {
            self.forget_all();
        }

        let has_older_nodes = self.bytes > 0;
        let mut outcome = self.export_square(squares, root.level, root.id, budget);
        if has_older_nodes && matches!(outcome, Err(LeapInterruption::OutOfMemory)) {
            // They have been forgotten now, and this tree may fit by itself.
            outcome = self.export_square(squares, root.level, root.id, budget);
        }

        let subtree = outcome?;
        self.first_tree_bytes.get_or_insert(self.bytes);
        self.newest = subtree.clone().map(|node| (node, root));
        Ok(subtree)
    }

    fn export_square(
        &mut self,
        squares: &SquareTables,
        level: Level,
        id: SquareId,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Subtree, LeapInterruption> {
        if id.is_empty() {
            return Ok(None);
        }
        if let Some(node) = self.nodes.get(&(level, id)) {
            return Ok(Some(node.clone()));
        }

        budget.spend(cost::COPY)?;
        self.bytes += NODE_BYTES;
        if self.bytes > self.max_bytes {
            self.forget_all();
            return Err(LeapInterruption::OutOfMemory);
        }

        let subtree = if level == LEAF_LEVEL {
            self.bytes += size_of::<Leaf>();
            Node::leaf(squares.leaves.export(id))
        } else {
            let mut subtrees = [const { None }; 4];
            for (subtree, quarter) in subtrees.iter_mut().zip(squares.quarters(level, id)) {
                *subtree = self.export_square(squares, level - 1, quarter, budget)?;
            }
            Node::branch(subtrees).map_err(|_| LeapInterruption::TooManyCells)?
        };

        if let Some(node) = &subtree {
            if memory::check_growth(self.nodes.len()).is_err() {
                self.forget_all();
                return Err(LeapInterruption::MemoryRefused);
            }
            self.nodes.insert((level, id), node.clone());
        }
        Ok(subtree)
    }
}

fn import_node(
    squares: &mut SquareTables,
    node: &Arc<Node>,
    seen: &mut FxHashMap<*const Node, SquareId>,
    budget: &mut LeapBudget<'_>,
) -> Result<SquareId, LeapInterruption> {
    if let Some(&id) = seen.get(&Arc::as_ptr(node)) {
        return Ok(id);
    }
    budget.spend(cost::COPY)?;

    let id = match node.content() {
        NodeContent::Leaf(leaf) => squares.leaves.import(leaf, budget)?,
        NodeContent::Branch(subtrees) => {
            let mut quarters = [SquareId::EMPTY; 4];
            for (quarter, subtree) in quarters.iter_mut().zip(subtrees) {
                if let Some(child) = subtree {
                    *quarter = import_node(squares, child, seen, budget)?;
                }
            }
            squares.join(node.level(), quarters, budget)?
        }
    };

    // A node with one holder cannot be met again.
    if Arc::strong_count(node) > 1 {
        seen.insert(Arc::as_ptr(node), id);
    }
    Ok(id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Progress, Rect, Rules, Soup};

    /// Copies a new soup into the tables and out again.
    fn round_trip(
        exports: &mut ExportCache,
        squares: &mut SquareTables,
        seed: u64,
    ) -> Result<(), LeapInterruption> {
        let progress = Progress::default();
        let mut budget = LeapBudget::new(&progress, cost::Cost::MAX);
        budget.set_free_bytes(usize::MAX);
        let soup = Soup::new(0.4, seed).cells(Rect::new(0, 0, 128, 128));
        let tree = soup.unwrap().to_tree(&progress).unwrap();

        let root = exports.import(squares, tree.root().as_ref().unwrap(), &mut budget)?;
        let copy = exports.export(squares, root, &mut budget)?;

        assert_eq!(copy.unwrap().population(), tree.population());
        Ok(())
    }

    #[test]
    fn the_limit_is_on_one_generation_and_not_on_several_together() {
        let mut squares = SquareTables::new(Rules::default());
        let mut roomy = ExportCache::default();
        round_trip(&mut roomy, &mut squares, 0).unwrap();

        let mut snug = ExportCache::within(roomy.bytes() * 3 / 2);
        for seed in 0..4 {
            assert_eq!(round_trip(&mut snug, &mut squares, seed), Ok(()));
        }

        let mut cramped = ExportCache::within(roomy.bytes() / 2);
        let outcome = round_trip(&mut cramped, &mut squares, 0);
        assert_eq!(outcome, Err(LeapInterruption::OutOfMemory));
    }
}
