//! The node lines of a file. They are checked and measured first, and then made into a tree.

use nom::Parser;
use nom::character::complete::{space1, u32 as number};
use nom::combinator::all_consuming;
use nom::sequence::preceded;
use rustc_hash::FxHashMap;

use super::Footprint;
use super::leaf::{BLOCK_LEVEL, MacrocellLeaf, quarter_corner};
use crate::engine::tree::{LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Node, Subtree, Tree};
use crate::engine::{BoardError, Layer, Point, Strain, memory};
use crate::pattern::ReadLimits;
use crate::pattern::error::{Cause, ParseError};
use crate::pattern::rle::{Alphabet, HistoryMarks};
use crate::pattern::text::Parsed;

/// The deepest tree, which spans 2^62 cells.
const MAX_LEVEL: Level = 62;
/// A node of this level, 64 cells square, is a patch. A live one needs a tile or more.
const PATCH_LEVEL: Level = 6;
/// Nodes take memory before any cell does. A tile has 36 blocks, and shares most smaller nodes.
const NODES_A_TILE: usize = 128;

#[derive(Clone, Copy)]
enum NodeLineContent {
    Block(MacrocellLeaf),
    /// The numbers of the four quarters in reading order. Node 0 is empty.
    Quarters([u32; 4]),
}

/// A node as its line has it.
#[derive(Clone, Copy)]
struct NodeLine {
    level: Level,
    content: NodeLineContent,
    /// Below the level of a patch, 1 if it has any life.
    live_patches: u64,
    /// Whether it is a part of a later node, or a frame of a timeline.
    is_used: bool,
}

impl NodeLine {
    fn of_block(level: Level, block: MacrocellLeaf) -> Self {
        Self {
            level,
            content: NodeLineContent::Block(block),
            live_patches: (!block.is_empty()).into(),
            is_used: false,
        }
    }

    fn of_cell(cell: Option<Strain>) -> Self {
        Self::of_block(0, MacrocellLeaf::of_cell(cell))
    }
}

/// A level and four numbers.
fn branch(line: &[u8]) -> Parsed<'_, (Level, [u32; 4])> {
    let quarter = || preceded(space1, number);
    let quarters = (quarter(), quarter(), quarter(), quarter()).map(<[u32; 4]>::from);
    all_consuming((number, quarters)).parse(line)
}

/// The nodes read so far. The last is the root, unless a timeline has another.
pub struct Nodes {
    entries: Vec<NodeLine>,
    limits: ReadLimits,
    footprint: Footprint,
    marks: HistoryMarks,
    /// The root, if it is not the last node.
    chosen_root: Option<usize>,
}

impl Nodes {
    pub fn new(limits: ReadLimits) -> Self {
        Self {
            entries: vec![NodeLine::of_cell(None)],
            limits,
            footprint: Footprint::default(),
            marks: HistoryMarks::default(),
            chosen_root: None,
        }
    }

    pub fn read_line<'a>(
        &mut self,
        line: &'a [u8],
        alphabet: &Alphabet,
    ) -> Result<(), ParseError<'a>> {
        let entry = match line {
            [b'.' | b'*' | b'$', ..] => NodeLine::of_block(BLOCK_LEVEL, MacrocellLeaf::read(line)?),
            _ => self
                .read_branch(line, alphabet)
                .map_err(|cause| cause.at(line))?,
        };
        self.push(entry).map_err(|cause| cause.at(line))
    }

    fn push(&mut self, entry: NodeLine) -> Result<(), Cause> {
        let limit = NODES_A_TILE * self.limits.tiles;
        if self.entries.len() >= limit {
            return Err(Cause::TooManyNodes { limit });
        }
        self.footprint.add_node(entry.level)?;
        if self.entries.try_reserve(1).is_err() {
            return Err(BoardError::OutOfMemory.into());
        }
        self.entries.push(entry);
        Ok(())
    }

    fn read_branch(&mut self, line: &[u8], alphabet: &Alphabet) -> Result<NodeLine, Cause> {
        let (_, (level, quarters)) = branch(line).map_err(|_| Cause::BadBranch)?;
        if !(1..=MAX_LEVEL).contains(&level) {
            let limit = MAX_LEVEL;
            return Err(Cause::BadLevel { level, limit });
        }

        let mut block = MacrocellLeaf::default();
        let mut live_patches: u64 = 0;
        for (quarter, number) in quarters.into_iter().enumerate() {
            let child = self.adopt_child(level, number, alphabet)?;
            live_patches = live_patches.saturating_add(child.live_patches);
            if level <= BLOCK_LEVEL
                && let NodeLineContent::Block(part) = child.content
            {
                block.insert(part, quarter_corner(quarter, level));
            }
        }

        if level <= BLOCK_LEVEL {
            return Ok(NodeLine::of_block(level, block));
        }
        if level <= PATCH_LEVEL {
            live_patches = live_patches.min(1);
        }
        Ok(NodeLine {
            level,
            content: NodeLineContent::Quarters(quarters),
            live_patches,
            is_used: false,
        })
    }

    /// What `number` stands for in a branch of `level`: a state at level 1, and else a node.
    fn adopt_child(
        &mut self,
        level: Level,
        number: u32,
        alphabet: &Alphabet,
    ) -> Result<NodeLine, Cause> {
        if level == 1 || number == 0 {
            alphabet.note_mark(number, &mut self.marks);
            return Ok(NodeLine::of_cell(alphabet.cell(number)?));
        }
        let level = level - 1;
        match self.entries.get_mut(number as usize) {
            Some(child) if child.level == level => {
                child.is_used = true;
                Ok(*child)
            }
            _ => Err(Cause::NoSuchNode { number, level }),
        }
    }

    pub fn marks(&self) -> HistoryMarks {
        self.marks
    }

    /// Takes a node as one frame of a timeline, and says whether there is such a node.
    pub fn add_frame(&mut self, number: usize, is_root: bool) -> bool {
        let Some(entry) = self.entries.get_mut(number) else {
            return false;
        };
        entry.is_used = true;
        if is_root {
            self.chosen_root = Some(number);
        }
        true
    }

    /// Whether a node is part of no later one. The root comes last, so that is how a cut shows.
    pub fn has_loose_nodes(&self) -> bool {
        let mut before_last = self.entries[..self.entries.len() - 1].iter().skip(1);
        before_last.any(|entry| !entry.is_used)
    }

    fn root_number(&self) -> usize {
        self.chosen_root.unwrap_or(self.entries.len() - 1)
    }

    /// The root's cells, with its center at `center`.
    pub fn to_layer(&self, center: Point) -> Result<Layer, Cause> {
        if self.limits.allows_trees() {
            return Ok(Layer::from(self.to_tree(center)?).normalized());
        }

        // A tile touches at most four patches.
        let root = self.entries[self.root_number()];
        if root.live_patches > 4 * self.limits.tiles as u64 {
            return Err(self.limits.too_many_tiles());
        }
        self.limits.expand(&Layer::from(self.to_tree(center)?))
    }

    fn to_tree(&self, mut center: Point) -> Result<Tree, BoardError> {
        let number = self.root_number();
        let level = self.entries[number].level;
        if level < LEAF_LEVEL {
            // Such a root fills only the top left of its leaf.
            let shift = (LEAF_SIDE as i64 - (1 << level)) / 2;
            center = center.plus(Point::new(shift, shift));
        }
        let root = self.subtree(number, &mut FxHashMap::default())?;
        Tree::new(center, root)
    }

    /// The square of a node. Each is made once, and kept in `made`.
    fn subtree(
        &self,
        number: usize,
        made: &mut FxHashMap<usize, Subtree>,
    ) -> Result<Subtree, BoardError> {
        let entry = self.entries[number];
        if entry.live_patches == 0 {
            return Ok(None);
        }
        if let Some(subtree) = made.get(&number) {
            return Ok(subtree.clone());
        }

        let subtree = match entry.content {
            NodeLineContent::Quarters(numbers) if entry.level > LEAF_LEVEL => {
                let mut quarters = [const { None }; 4];
                for (quarter, child) in quarters.iter_mut().zip(numbers) {
                    *quarter = self.subtree(child as usize, made)?;
                }
                Node::branch(quarters)?
            }
            _ => {
                let mut leaf = Leaf::EMPTY;
                self.draw(entry, &mut leaf, Point::default());
                Node::leaf(leaf)
            }
        };
        memory::check_growth(made.len())?;
        made.insert(number, subtree.clone());
        Ok(subtree)
    }

    fn draw(&self, entry: NodeLine, leaf: &mut Leaf, corner: Point) {
        match entry.content {
            NodeLineContent::Block(block) => block.draw_on(leaf, corner),
            NodeLineContent::Quarters(numbers) => {
                for (quarter, number) in numbers.into_iter().enumerate() {
                    let offset = quarter_corner(quarter, entry.level);
                    self.draw(self.entries[number as usize], leaf, corner.plus(offset));
                }
            }
        }
    }
}
