//! A tree's cells in reading order, with no memory but a path from the root.
//!
//! Each row is one walk from left to right. What it passes by tells it the next row with life.

use super::{NodeContent, Square, Tree};
use crate::engine::{CellRun, Point};

impl Tree {
    /// The live cells in reading order. A run ends at a leaf's edge.
    pub fn runs(&self) -> impl Iterator<Item = CellRun> {
        let words = LeafRowIter {
            tree: self,
            y: 0,
            next_y: self.bounds().map(|bounds| bounds.y),
            pending: Vec::new(),
        };
        words.flat_map(|(origin, alive, second)| {
            CellRun::all_in(origin, alive.into(), second.into())
        })
    }
}

/// The rows of the leaves: where each starts, its live cells, and those of the second strain.
struct LeafRowIter<'a> {
    tree: &'a Tree,
    y: i64,
    /// The first row below `y` in which life has been seen.
    next_y: Option<i64>,
    /// What is left of this row's walk, with the leftmost square last.
    pending: Vec<Square<'a>>,
}

impl LeafRowIter<'_> {
    fn note_life_in_row(&mut self, y: i64) {
        self.next_y = Some(self.next_y.map_or(y, |next| next.min(y)));
    }
}

impl Iterator for LeafRowIter<'_> {
    type Item = (Point, u32, u32);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some(square) = self.pending.pop() else {
                self.y = self.next_y.take()?;
                self.pending.extend(self.tree.square());
                continue;
            };

            let bounds = square.bounds();
            if bounds.bottom() <= self.y {
                continue;
            }
            if bounds.y > self.y {
                self.note_life_in_row(bounds.y);
                continue;
            }
            let NodeContent::Leaf(leaf) = square.node.content() else {
                self.pending.extend(square.quarters().rev());
                continue;
            };

            let row = (self.y - square.area.y) as usize;
            let rows_below = &leaf.alive[row + 1..];
            if let Some(gap) = rows_below.iter().position(|&alive| alive != 0) {
                self.note_life_in_row(self.y + 1 + gap as i64);
            }
            let origin = Point::new(square.area.x, self.y);
            return Some((origin, leaf.alive[row], leaf.second[row]));
        }
    }
}
