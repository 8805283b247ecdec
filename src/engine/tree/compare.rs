//! Where two trees differ, and how much memory they share.

use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::AlignedRoots;
use super::interner::check_size;
use super::node::{SubtreeRef, address};
use super::{LEAF_SIDE, Node, NodeContent, Subtree, Tree};
use crate::engine::{BoardError, MAX_TILES, Rect};

impl Tree {
    /// Whether the two have the same cells. It fails if they are too intricate to be lined up.
    pub fn has_same_cells(&self, other: &Self) -> Result<bool, BoardError> {
        if self.population() != other.population() || self.bounds() != other.bounds() {
            return Ok(false);
        }
        let pair = AlignedRoots::of(self, other)?;
        Comparer::default().is_same(pair.roots.each_ref().map(Option::as_ref))
    }

    /// The squares of the leaves that are not the same in both trees.
    pub fn differences(&self, other: &Self) -> Result<Vec<Rect>, BoardError> {
        let pair = AlignedRoots::of(self, other)?;
        let mut comparer = Comparer::default();
        let mut areas = Vec::new();

        let mut pending = vec![(pair.roots.each_ref().map(Option::as_ref), pair.area)];
        while let Some((two, area)) = pending.pop() {
            if comparer.is_same(two)? {
                continue;
            }
            if area.width > LEAF_SIDE as i64 {
                pending.extend(paired_quarters(two).into_iter().zip(Self::quarters(area)));
            } else if areas.len() < MAX_TILES {
                areas.push(area);
            } else {
                return Err(BoardError::MemoryLimit);
            }
        }
        Ok(areas)
    }

    /// The memory that dropping this tree would free while `other` lives on, or a little more.
    ///
    /// It goes down a level at a time and never into a square that both have, so comparing a tree
    /// with a slightly changed one is quick.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let mut own = DistinctSquares::of(self.root());
        let mut theirs = other.map_or_else(DistinctSquares::default, |other| {
            DistinctSquares::of(other.root())
        });

        let mut bytes = 0;
        while let Some(level) = own.level() {
            while theirs.level() > Some(level) {
                theirs = theirs.quarters();
            }
            own.0
                .retain(|address, _| theirs.0.remove(address).is_none());
            bytes += own.0.values().map(|node| node.bytes()).sum::<usize>();
            own = own.quarters();
        }
        bytes
    }
}

/// Distinct squares of one level, by their addresses.
#[derive(Default)]
struct DistinctSquares<'a>(FxHashMap<usize, &'a Node>);

impl<'a> DistinctSquares<'a> {
    fn of(root: &'a Subtree) -> Self {
        let mut squares = Self::default();
        squares.add(root.as_ref());
        squares
    }

    fn add(&mut self, subtree: SubtreeRef<'a>) {
        if let Some(node) = subtree {
            self.0.insert(address(subtree), node);
        }
    }

    fn level(&self) -> Option<u32> {
        self.0.values().next().map(|node| node.level())
    }

    fn quarters(&self) -> Self {
        let mut quarters = Self::default();
        for subtree in self.0.values().flat_map(|node| node.quarters()) {
            quarters.add(subtree);
        }
        quarters
    }
}

#[derive(Default)]
struct Comparer {
    /// The addresses of branches that were found to be the same.
    same: FxHashSet<[usize; 2]>,
}

impl Comparer {
    fn is_same(&mut self, two: [SubtreeRef<'_>; 2]) -> Result<bool, BoardError> {
        let key = two.map(address);
        if key[0] == key[1] || self.same.contains(&key) {
            return Ok(true);
        }
        let [Some(first), Some(second)] = two else {
            return Ok(false);
        };
        if first.population() != second.population() {
            return Ok(false);
        }
        if let (NodeContent::Leaf(first), NodeContent::Leaf(second)) =
            (first.content(), second.content())
        {
            return Ok(first == second);
        }

        for quarters in paired_quarters(two) {
            if !self.is_same(quarters)? {
                return Ok(false);
            }
        }
        check_size(self.same.len())?;
        self.same.insert(key);
        Ok(true)
    }
}

fn paired_quarters(two: [SubtreeRef<'_>; 2]) -> [[SubtreeRef<'_>; 2]; 4] {
    std::array::from_fn(|index| two.map(|subtree| subtree?.quarters()[index]))
}
