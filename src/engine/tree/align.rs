//! The same cells in other squares: a larger or smaller root, or one about another center.

use rustc_hash::FxHashMap;

use super::interner::{Interner, check_size};
use super::node::{SubtreeRef, address};
use super::{LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Node, NodeContent, Subtree};
use crate::engine::{BoardError, Point};

/// A root as a branch. A lone leaf is cut in four at its center.
pub(super) fn about_center(root: Subtree) -> Subtree {
    let NodeContent::Leaf(leaf) = root.as_ref()?.content() else {
        return root;
    };
    let half = LEAF_SIDE as i64 / 2;
    let shifts = [(half, half), (-half, half), (half, -half), (-half, -half)];
    Node::rejoined(shifts.map(|shift| Node::leaf(leaf.shifted(shift.into()))))
}

/// A branch without the empty rings about its center.
pub(super) fn trimmed(root: Subtree) -> Subtree {
    let mut root = root?;
    while root.level() > LEAF_LEVEL + 1 {
        let sixteenths = sixteenths(root.quarters());
        let middle = four_at(&sixteenths, 1, 1);
        let live_sixteenths = sixteenths.as_flattened().iter().flatten().count();
        if middle.iter().flatten().count() < live_sixteenths {
            break;
        }
        root = Node::rejoined(middle.map(|subtree| subtree.cloned()))?;
    }
    Some(root)
}

/// A branch with empty rings about it, until it is of `level` at least.
pub(super) fn grown(root: Subtree, level: Level) -> Subtree {
    let mut root = root?;
    while root.level() < level {
        let quarters = root.quarters();
        let larger = std::array::from_fn(|index| {
            // Each quarter keeps to the corner that touches the center.
            let mut padded = [const { None }; 4];
            padded[3 - index] = quarters[index].cloned();
            Node::rejoined(padded)
        });
        root = Node::rejoined(larger)?;
    }
    Some(root)
}

/// The root about `to` of the cells that a trimmed root has about `from`.
pub(super) fn recentered(root: Subtree, from: Point, to: Point) -> Result<Subtree, BoardError> {
    let Some(node) = &root else {
        return Ok(None);
    };
    if from == to {
        return Ok(root);
    }

    // The new root must reach past the old one by as much as the center moves.
    let x = i128::from(to.x) - i128::from(from.x);
    let y = i128::from(to.y) - i128::from(from.y);
    let reach = (1 << (node.level() - 1)) + x.abs().max(y.abs());
    let level = reach.ilog2() + 2;
    let half = 1 << (level - 1);

    let Some(around) = grown(root, level + 1) else {
        return Ok(None);
    };
    let mut cutter = Cutter {
        x: half + x,
        y: half + y,
        done: FxHashMap::default(),
        interner: Interner::default(),
    };
    Ok(trimmed(cutter.cut(around.quarters(), level)?))
}

/// Cuts squares out of the four of their own size that they straddle.
struct Cutter {
    /// How far into the first of the four the largest square starts. The low bits say the same
    /// for every smaller one.
    x: i128,
    y: i128,
    done: FxHashMap<[usize; 4], Subtree>,
    interner: Interner,
}

impl Cutter {
    fn cut(&mut self, mut four: [SubtreeRef<'_>; 4], level: Level) -> Result<Subtree, BoardError> {
        let x = self.x % (1 << level);
        let y = self.y % (1 << level);
        if x == 0 && y == 0 {
            return Ok(four[0].cloned());
        }

        // Squares that it does not reach must not make equal cuts look different.
        if x == 0 {
            four = [four[0], None, four[2], None];
        } else if y == 0 {
            four = [four[0], four[1], None, None];
        }
        let key = four.map(address);
        if key == [0; 4] {
            return Ok(None);
        }
        if let Some(subtree) = self.done.get(&key) {
            return Ok(subtree.clone());
        }

        let subtree = if level == LEAF_LEVEL {
            let leaf = cut_leaf(four, Point::new(x as i64, y as i64));
            self.interner.leaf(leaf)
        } else {
            let sixteenths = sixteenths(four);
            let column = (x >> (level - 1)) as usize;
            let row = (y >> (level - 1)) as usize;
            let mut quarters = [const { None }; 4];
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let straddled = four_at(&sixteenths, column + index % 2, row + index / 2);
                *quarter = self.cut(straddled, level - 1)?;
            }
            self.interner.rejoined(quarters)
        };

        check_size(self.done.len())?;
        self.done.insert(key, subtree.clone());
        Ok(subtree)
    }
}

/// The leaf that starts at `corner` of the first of four.
fn cut_leaf(four: [SubtreeRef<'_>; 4], corner: Point) -> Leaf {
    let side = LEAF_SIDE as i64;
    let origins = [(0, 0), (side, 0), (0, side), (side, side)];

    let mut cut = Leaf::EMPTY;
    for (subtree, origin) in four.into_iter().zip(origins) {
        if let Some(node) = subtree
            && let NodeContent::Leaf(leaf) = node.content()
        {
            cut.overlay(&leaf.shifted(Point::from(origin).minus(corner)));
        }
    }
    cut
}

/// The quarters of four branches, row by row.
fn sixteenths(four: [SubtreeRef<'_>; 4]) -> [[SubtreeRef<'_>; 4]; 4] {
    let [a, b, c, d] = four.map(|subtree| subtree.map_or([None; 4], |node| node.quarters()));
    [
        [a[0], a[1], b[0], b[1]],
        [a[2], a[3], b[2], b[3]],
        [c[0], c[1], d[0], d[1]],
        [c[2], c[3], d[2], d[3]],
    ]
}

fn four_at<'a>(rows: &[[SubtreeRef<'a>; 4]; 4], column: usize, row: usize) -> [SubtreeRef<'a>; 4] {
    let upper = rows[row];
    let lower = rows[row + 1];
    [
        upper[column],
        upper[column + 1],
        lower[column],
        lower[column + 1],
    ]
}
