//! Trees made from other trees. Each distinct square is worked on once, and a square that does
//! not change stays shared with the original.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::align::grown;
use super::interner::check_size;
use super::node::{SubtreeRef, address};
use super::{LEAF_SIDE, Leaf, Level, Node, NodeContent, Square, Subtree, Tree};
use crate::engine::tile::low_bits;
use crate::engine::{BoardError, Rect, Strain};

impl Tree {
    /// The cells inside `area`.
    pub fn inside(&self, area: Rect) -> Self {
        self.cropped(area, true)
    }

    /// The cells outside `area`.
    pub fn outside(&self, area: Rect) -> Self {
        self.cropped(area, false)
    }

    fn cropped(&self, area: Rect, keeps_inside: bool) -> Self {
        let mut cropper = Cropper {
            area,
            keeps_inside,
            done: FxHashMap::default(),
        };
        let root = self.square().and_then(|square| cropper.crop(square));
        Self::placed(self.center(), root)
    }

    /// The live cells of `top` over those of this tree.
    pub fn overlaid(&self, top: &Self) -> Result<Self, BoardError> {
        let pair = AlignedRoots::of(self, top)?;
        let [below, top] = pair.roots.each_ref().map(Option::as_ref);
        let root = merge(below, top, &mut FxHashMap::default())?;
        Ok(Self::placed(pair.area.center(), root))
    }

    /// A copy in which the cells of each strain have become what `cells` holds for it.
    pub fn recolored(&self, cells: [Option<Strain>; 2]) -> Self {
        let root = rewritten(self.root(), [0, 1, 2, 3], &|leaf| recolor(leaf, cells));
        Self::placed(self.center(), root)
    }
}

/// Two trees as roots that fill the same square.
pub(super) struct AlignedRoots {
    pub roots: [Subtree; 2],
    pub area: Rect,
}

impl AlignedRoots {
    /// The larger tree keeps its squares.
    pub fn of(first: &Tree, second: &Tree) -> Result<Self, BoardError> {
        let larger = if first.leaves() >= second.leaves() {
            first
        } else {
            second
        };
        let first = first.centered_on(larger.center())?;
        let second = second.centered_on(larger.center())?;

        let level = level_of(&first).max(level_of(&second));
        Ok(Self {
            roots: [first, second].map(|tree| grown(tree.root().clone(), level)),
            area: larger.area_at(level),
        })
    }
}

fn level_of(tree: &Tree) -> Level {
    tree.root().as_ref().map_or(0, |root| root.level())
}

/// A leaf in place of `old`, or `old` itself if it is the same.
fn with_cells(old: &Arc<Node>, leaf: Leaf) -> Subtree {
    match old.content() {
        NodeContent::Leaf(same) if **same == leaf => Some(old.clone()),
        _ => Node::leaf(leaf),
    }
}

fn has_quarters(node: &Node, quarters: &[Subtree; 4]) -> bool {
    node.quarters().map(address) == quarters.each_ref().map(|subtree| address(subtree.as_ref()))
}

struct Cropper {
    area: Rect,
    keeps_inside: bool,
    /// By a square's address and the part of it that the area covers.
    done: FxHashMap<(usize, Rect), Subtree>,
}

impl Cropper {
    fn crop(&mut self, square: Square<'_>) -> Subtree {
        let bounds = square.bounds();
        let covered = match bounds.intersection(self.area) {
            Some(covered) if covered != bounds => covered,
            all_or_none if all_or_none.is_some() == self.keeps_inside => {
                return Some(square.node.clone());
            }
            _ => return None,
        };

        let local = covered.moved(square.area.corner().negated());
        let key = (address(Some(square.node)), local);
        if let Some(subtree) = self.done.get(&key) {
            return subtree.clone();
        }

        let subtree = match square.node.content() {
            NodeContent::Leaf(leaf) => with_cells(square.node, self.crop_leaf(leaf, local)),
            NodeContent::Branch(_) => self.crop_branch(square),
        };
        self.done.insert(key, subtree.clone());
        subtree
    }

    fn crop_branch(&mut self, square: Square<'_>) -> Subtree {
        let nodes = square.node.quarters();
        let areas = Tree::quarters(square.area);
        let quarters = std::array::from_fn(|index| {
            let node = nodes[index]?;
            let area = areas[index];
            self.crop(Square { node, area })
        });
        if has_quarters(square.node, &quarters) {
            return Some(square.node.clone());
        }
        Node::rejoined(quarters)
    }

    fn crop_leaf(&self, leaf: &Leaf, covered: Rect) -> Leaf {
        let columns = (low_bits(covered.width) << covered.x) as u32;
        let mut cropped = leaf.clone();
        for y in 0..LEAF_SIDE {
            let is_covered = (covered.y..covered.bottom()).contains(&(y as i64));
            let inside = if is_covered { columns } else { 0 };
            let kept = if self.keeps_inside { inside } else { !inside };
            cropped.alive[y] &= kept;
            cropped.second[y] &= kept;
        }
        cropped
    }
}

/// One square over another of the same level.
fn merge(
    below: SubtreeRef<'_>,
    top: SubtreeRef<'_>,
    done: &mut FxHashMap<[usize; 2], Subtree>,
) -> Result<Subtree, BoardError> {
    let key = [address(below), address(top)];
    let (Some(below), Some(top)) = (below, top) else {
        return Ok(below.or(top).cloned());
    };
    if Arc::ptr_eq(below, top) {
        return Ok(Some(below.clone()));
    }
    if let Some(subtree) = done.get(&key) {
        return Ok(subtree.clone());
    }

    let subtree = if let (NodeContent::Leaf(lower), NodeContent::Leaf(upper)) =
        (below.content(), top.content())
    {
        let mut merged = Leaf::clone(lower);
        merged.overlay(upper);
        with_cells(below, merged)
    } else {
        let mut quarters = [const { None }; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = merge(below.quarters()[index], top.quarters()[index], done)?;
        }
        if has_quarters(below, &quarters) {
            Some(below.clone())
        } else {
            Node::branch(quarters)?
        }
    };

    check_size(done.len())?;
    done.insert(key, subtree.clone());
    Ok(subtree)
}

/// A square with each leaf changed, and each branch's quarters taken in `order`.
/// No leaf may gain cells.
pub(super) fn rewritten(
    root: &Subtree,
    order: [usize; 4],
    change: &dyn Fn(&Leaf) -> Leaf,
) -> Subtree {
    let mut rewriter = Rewriter {
        order,
        change,
        done: FxHashMap::default(),
    };
    rewriter.rewrite(root.as_ref()?)
}

struct Rewriter<'a> {
    order: [usize; 4],
    change: &'a dyn Fn(&Leaf) -> Leaf,
    done: FxHashMap<usize, Subtree>,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, node: &Arc<Node>) -> Subtree {
        let key = address(Some(node));
        if let Some(subtree) = self.done.get(&key) {
            return subtree.clone();
        }

        let subtree = match node.content() {
            NodeContent::Leaf(leaf) => with_cells(node, (self.change)(leaf)),
            NodeContent::Branch(old) => {
                let quarters = self.order.map(|index| self.rewrite(old[index].as_ref()?));
                if has_quarters(node, &quarters) {
                    Some(node.clone())
                } else {
                    Node::rejoined(quarters)
                }
            }
        };
        self.done.insert(key, subtree.clone());
        subtree
    }
}

fn recolor(leaf: &Leaf, cells: [Option<Strain>; 2]) -> Leaf {
    let mut changed = Leaf::EMPTY;
    for y in 0..LEAF_SIDE {
        let strains = [leaf.alive[y] & !leaf.second[y], leaf.second[y]];
        for (bits, cell) in strains.into_iter().zip(cells) {
            if cell.is_some() {
                changed.alive[y] |= bits;
            }
            if cell == Some(Strain::Second) {
                changed.second[y] |= bits;
            }
        }
    }
    changed
}
