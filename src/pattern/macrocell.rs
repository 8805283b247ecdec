//! Golly's macrocell format: a quadtree whose nodes are shared, one node to a line.
//!
//! A few lines can describe more cells than any memory holds, so the tree is measured first.

use nom::Parser;
use nom::character::complete::{space0, space1, u32 as number, u64 as big_number};
use nom::combinator::all_consuming;
use nom::sequence::preceded;

use super::error::{Cause, Expected, Fault};
use super::rle::{self, Alphabet};
use super::text::{self, Parsed};
use super::{Limits, Pattern};
use crate::engine::{BoardError, LayerBuilder, MAX_CELLS, Point, Run, Strain};

/// The deepest tree, which spans 2^62 cells.
const MAX_LEVEL: u32 = 62;
/// A node of this level, 64 cells square, is a block. A live one needs a tile or more.
const BLOCK_LEVEL: u32 = 6;
/// Nodes up to this level, 8 cells square, are kept as leaves.
const LEAF_LEVEL: u32 = 3;
/// Nodes take memory before any cell does. A tile has 36 leaves, and shares most smaller nodes.
const NODES_A_TILE: usize = 128;

/// Up to 8 x 8 cells, a byte a row.
#[derive(Clone, Copy, Default)]
struct Leaf {
    alive: u64,
    second_strain: u64,
}

#[derive(Clone, Copy)]
enum Content {
    Leaf(Leaf),
    /// The numbers of the four quarters in reading order. Node 0 is empty.
    Quarters([u32; 4]),
}

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    content: Content,
    live_cells: u64,
    live_blocks: u64,
    has_parent: bool,
}

impl Node {
    fn leaf(level: u32, leaf: Leaf) -> Self {
        Self {
            level,
            content: Content::Leaf(leaf),
            live_cells: leaf.alive.count_ones().into(),
            live_blocks: 0,
            has_parent: false,
        }
    }

    fn cell(cell: Option<Strain>) -> Self {
        let leaf = Leaf {
            alive: cell.is_some().into(),
            second_strain: (cell == Some(Strain::Second)).into(),
        };
        Self::leaf(0, leaf)
    }
}

/// Where a quarter starts within a node of `level`.
fn quarter_corner(quarter: usize, level: u32) -> Point {
    let half = 1 << (level - 1);
    let quarter = quarter as i64;
    Point::new(quarter % 2 * half, quarter / 2 * half)
}

/// A level and four numbers.
fn branch(line: &[u8]) -> Parsed<'_, (u32, [u32; 4])> {
    let quarter = || preceded(space1, number);
    let quarters = (quarter(), quarter(), quarter(), quarter()).map(<[u32; 4]>::from);
    all_consuming((number, quarters)).parse(line)
}

fn read_leaf(line: &[u8]) -> Result<Node, Fault<'_>> {
    let mut leaf = Leaf::default();
    let mut x = 0;
    let mut y = 0;
    for (index, &byte) in line.iter().enumerate() {
        match byte {
            b'$' if y < 8 => {
                x = 0;
                y += 1;
            }
            b'.' | b'*' if x < 8 && y < 8 => {
                leaf.alive |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            _ => return Err(Fault::unexpected(&line[index..], Expected::Leaf)),
        }
    }
    Ok(Node::leaf(LEAF_LEVEL, leaf))
}

/// The nodes read so far. The last is the root.
struct Tree {
    nodes: Vec<Node>,
    alphabet: Alphabet,
    has_boundary_cells: bool,
}

impl Tree {
    fn new() -> Self {
        Self {
            nodes: vec![Node::cell(None)],
            alphabet: Alphabet::Unstated,
            has_boundary_cells: false,
        }
    }

    fn root(&self) -> Node {
        self.nodes[self.nodes.len() - 1]
    }

    fn add_branch(&mut self, line: &[u8]) -> Result<(), Cause> {
        let (_, (level, quarters)) = branch(line).map_err(|_| Cause::BadBranch)?;
        if !(1..=MAX_LEVEL).contains(&level) {
            let limit = MAX_LEVEL;
            return Err(Cause::BadLevel { level, limit });
        }

        // The quarters of the lowest level are states.
        if level == 1 {
            let is_boundary = |state| self.alphabet.is_boundary(state);
            self.has_boundary_cells |= quarters.into_iter().any(is_boundary);
        }

        let node = if level <= LEAF_LEVEL {
            self.joined_leaf(level, quarters)?
        } else {
            self.measured_branch(level, quarters)?
        };
        if level > 1 {
            for number in quarters {
                self.nodes[number as usize].has_parent = true;
            }
        }
        self.nodes.push(node);
        Ok(())
    }

    /// What `number` stands for in a branch of `level`: a state at level 1, and else a node.
    fn child(&self, level: u32, number: u32) -> Result<Node, Cause> {
        if level == 1 || number == 0 {
            return Ok(Node::cell(self.alphabet.cell(number)?));
        }
        let level = level - 1;
        match self.nodes.get(number as usize) {
            Some(child) if child.level == level => Ok(*child),
            _ => Err(Cause::NoSuchNode { number, level }),
        }
    }

    fn joined_leaf(&self, level: u32, quarters: [u32; 4]) -> Result<Node, Cause> {
        let mut leaf = Leaf::default();
        for (quarter, number) in quarters.into_iter().enumerate() {
            if let Content::Leaf(part) = self.child(level, number)?.content {
                let corner = quarter_corner(quarter, level);
                let shift = 8 * corner.y + corner.x;
                leaf.alive |= part.alive << shift;
                leaf.second_strain |= part.second_strain << shift;
            }
        }
        Ok(Node::leaf(level, leaf))
    }

    fn measured_branch(&self, level: u32, quarters: [u32; 4]) -> Result<Node, Cause> {
        let mut live_cells: u64 = 0;
        let mut live_blocks: u64 = 0;
        for number in quarters {
            let child = self.child(level, number)?;
            live_cells = live_cells.saturating_add(child.live_cells);
            live_blocks = live_blocks.saturating_add(child.live_blocks);
        }
        if level == BLOCK_LEVEL && live_cells > 0 {
            live_blocks = 1;
        }

        Ok(Node {
            level,
            content: Content::Quarters(quarters),
            live_cells,
            live_blocks,
            has_parent: false,
        })
    }

    /// Whether a node is part of no later one. The root comes last, so that is how a cut shows.
    fn has_loose_nodes(&self) -> bool {
        let mut before_root = self.nodes[..self.nodes.len() - 1].iter().skip(1);
        before_root.any(|node| !node.has_parent)
    }

    fn check_size(&self, limits: Limits) -> Result<(), Cause> {
        let root = self.root();
        if root.live_cells > MAX_CELLS {
            return Err(Cause::TooManyCells(root.live_cells));
        }
        // A tile touches at most four blocks.
        if root.live_blocks > 4 * limits.tiles as u64 {
            return Err(limits.too_many_tiles());
        }
        Ok(())
    }

    fn expand(
        &self,
        node: Node,
        corner: Point,
        cells: &mut LayerBuilder,
    ) -> Result<(), BoardError> {
        if node.live_cells == 0 {
            return Ok(());
        }
        let quarters = match node.content {
            Content::Leaf(leaf) => return expand_leaf(leaf, corner, cells),
            Content::Quarters(quarters) => quarters,
        };

        for (quarter, number) in quarters.into_iter().enumerate() {
            let child = self.nodes[number as usize];
            let offset = quarter_corner(quarter, node.level);
            self.expand(child, corner.plus(offset), cells)?;
        }
        Ok(())
    }
}

fn expand_leaf(leaf: Leaf, corner: Point, cells: &mut LayerBuilder) -> Result<(), BoardError> {
    for y in 0..8 {
        let start = corner.plus(Point::new(0, y));
        let alive = (leaf.alive >> (8 * y)) & 0xff;
        let second_strain = (leaf.second_strain >> (8 * y)) & 0xff;
        for run in Run::all_in(start, alive, second_strain) {
            cells.push(run)?;
        }
    }
    Ok(())
}

/// The number of a `#G` line, or 0 if it has none that fits.
fn generation(field: &[u8]) -> u64 {
    let parsed: Parsed<'_, u64> = preceded(space0, big_number).parse(field);
    parsed.map_or(0, |(_, generation)| generation)
}

pub fn read(text: &[u8], limits: Limits) -> Result<Pattern, Fault<'_>> {
    let mut pattern = Pattern::default();
    let mut tree = Tree::new();
    let max_nodes = NODES_A_TILE * limits.tiles;
    let mut last_line = text;
    for line in text::filled_lines(text).skip(1) {
        match line {
            [b'#', b'R', rule @ ..] => tree.alphabet = rle::adopt_rule(rule, &mut pattern)?,
            [b'#', b'G', field @ ..] => pattern.record.generation = generation(field),
            [b'#', b'N', name @ ..] => pattern.read_name(name),
            [b'#', b'O', author @ ..] => pattern.read_author(author),
            [b'#', b'C' | b'D', comment @ ..] => pattern.read_comment(comment),
            [b'#', ..] => {}
            [b'.' | b'*' | b'$', ..] => tree.nodes.push(read_leaf(line)?),
            _ => tree.add_branch(line).map_err(|cause| cause.at(line))?,
        }
        if tree.nodes.len() > max_nodes {
            return Err(Cause::TooManyNodes { limit: max_nodes }.at(line));
        }
        last_line = line;
    }
    tree.check_size(limits)
        .map_err(|cause| cause.at(last_line))?;

    // Golly puts the tree's center at 0,1 and the board's center at 0,0.
    let root = tree.root();
    let half = (1 << root.level) / 2;
    let board_center = pattern.grid().rect().unwrap_or_default().center();
    let corner = board_center.plus(Point::new(-half, 1 - half));

    let (cells, ()) = limits.gather(text, |cells| {
        let outcome = tree.expand(root, corner, cells);
        outcome.map_err(|error| Cause::Board(error).at(last_line))
    })?;
    if tree.has_boundary_cells {
        pattern.warnings.push(rle::BOUNDARY_WARNING.to_owned());
    }
    if tree.has_loose_nodes() {
        let warning = "some of its nodes are not part of the last, so it may have been cut short";
        pattern.warnings.push(warning.to_owned());
    }
    pattern.stated.position = pattern.stated.board;
    pattern.set_cells(cells, None);
    Ok(pattern)
}
