//! Writes cells as a tree, in which each square that differs from all others has one line.

use std::fmt::Display;
use std::io::{self, Write};
use std::ptr;

use rustc_hash::FxHashMap;

use super::Footprint;
use super::leaf::{BLOCK_LEVEL, MacrocellLeaf, quarter_corner};
use crate::engine::tree::{LEAF_LEVEL, Leaf, Level, Node, NodeContent, Subtree, Tree};
use crate::engine::{BoardError, Layer, Point, Progress};

fn centered_tree(cells: &Layer, center: Point) -> Result<Tree, BoardError> {
    cells.to_tree(&Progress::default())?.centered_on(center)
}

/// Writes the nodes of one tree, and numbers them from 1. An empty square is 0, and has no line.
pub struct NodeLines<'a, W> {
    prefix: &'a str,
    /// Whether the smallest nodes are four states, as for Golly's rule tables, and not blocks.
    has_states: bool,
    output: &'a mut W,
    count: u32,
    footprint: Footprint,
    branches: FxHashMap<(Level, [u32; 4]), u32>,
    blocks: FxHashMap<MacrocellLeaf, u32>,
    /// By address, so that a square that the tree shares is gone through once.
    visited: FxHashMap<*const Node, u32>,
}

impl<'a, W: Write> NodeLines<'a, W> {
    pub fn new(prefix: &'a str, has_states: bool, output: &'a mut W) -> Self {
        Self {
            prefix,
            has_states,
            output,
            count: 0,
            footprint: Footprint::default(),
            branches: FxHashMap::default(),
            blocks: FxHashMap::default(),
            visited: FxHashMap::default(),
        }
    }

    pub fn write(mut self, cells: &Layer, center: Point) -> io::Result<()> {
        let tree = centered_tree(cells, center).map_err(io::Error::other)?;
        self.subtree(tree.root())?;
        Ok(())
    }

    fn subtree(&mut self, subtree: &Subtree) -> io::Result<u32> {
        let Some(node) = subtree.as_deref() else {
            return Ok(0);
        };
        if let Some(&number) = self.visited.get(&ptr::from_ref(node)) {
            return Ok(number);
        }

        let number = match node.content() {
            NodeContent::Leaf(leaf) => self.part_of_leaf(leaf, LEAF_LEVEL, Point::default())?,
            NodeContent::Branch(quarters) => {
                self.branch(node.level(), |lines, index| lines.subtree(&quarters[index]))?
            }
        };
        self.visited.insert(node, number);
        Ok(number)
    }

    fn part_of_leaf(&mut self, leaf: &Leaf, level: Level, corner: Point) -> io::Result<u32> {
        if level == BLOCK_LEVEL {
            return self.block(MacrocellLeaf::of_leaf(leaf, corner));
        }
        self.branch(level, |lines, quarter| {
            let corner = corner.plus(quarter_corner(quarter, level));
            lines.part_of_leaf(leaf, level - 1, corner)
        })
    }

    fn block(&mut self, block: MacrocellLeaf) -> io::Result<u32> {
        if block.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = self.blocks.get(&block) {
            return Ok(number);
        }

        let number = if self.has_states {
            self.part_of_block(block, BLOCK_LEVEL, Point::default())?
        } else {
            self.add_line(BLOCK_LEVEL, block.to_line())?
        };
        self.blocks.insert(block, number);
        Ok(number)
    }

    /// A single cell is named by its state.
    fn part_of_block(
        &mut self,
        block: MacrocellLeaf,
        level: Level,
        corner: Point,
    ) -> io::Result<u32> {
        if level == 0 {
            return Ok(block.state_at(corner));
        }
        self.branch(level, |lines, quarter| {
            let corner = corner.plus(quarter_corner(quarter, level));
            lines.part_of_block(block, level - 1, corner)
        })
    }

    /// The number of the square whose quarters `number_quarter` writes and numbers.
    fn branch(
        &mut self,
        level: Level,
        number_quarter: impl Fn(&mut Self, usize) -> io::Result<u32>,
    ) -> io::Result<u32> {
        let mut quarters = [0; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = number_quarter(self, index)?;
        }
        if quarters == [0; 4] {
            return Ok(0);
        }
        if let Some(&number) = self.branches.get(&(level, quarters)) {
            return Ok(number);
        }

        let [a, b, c, d] = quarters;
        let number = self.add_line(level, format_args!("{level} {a} {b} {c} {d}"))?;
        self.branches.insert((level, quarters), number);
        Ok(number)
    }

    fn add_line(&mut self, level: Level, line: impl Display) -> io::Result<u32> {
        self.footprint.add_node(level)?;
        writeln!(self.output, "{}{line}", self.prefix)?;
        // The file size limit comes long before this overflows.
        self.count += 1;
        Ok(self.count)
    }
}
