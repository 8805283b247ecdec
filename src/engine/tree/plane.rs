//! A square of cells, placed on the plane.

use std::fmt;
use std::sync::Arc;

use super::align::{about_center, recentered, trimmed};
use super::{Leaf, Level, Node, NodeContent, Subtree};
use crate::engine::{BoardError, MAX_COORDINATE, Point, Rect, Strain};

/// Cells within [`Rect::PLANE`]. The root is the smallest branch about the center that holds them.
///
/// The center is kept on the plane too, so the root is of level 62 at most, and every square has
/// a [`Rect`].
#[derive(Clone)]
pub struct Tree {
    /// The top-left cell of the root's last quarter.
    center: Point,
    root: Subtree,
}

/// A node, and where it is.
#[derive(Clone, Copy)]
pub struct Square<'a> {
    pub node: &'a Arc<Node>,
    pub area: Rect,
}

impl<'a> Square<'a> {
    /// The smallest rectangle around its live cells.
    pub fn bounds(self) -> Rect {
        self.node.bounds_in(self.area)
    }

    /// The quarters that have life, in reading order. A leaf has none.
    pub fn quarters(self) -> impl DoubleEndedIterator<Item = Square<'a>> {
        let nodes = self.node.quarters().into_iter();
        let placed = nodes.zip(Tree::quarters(self.area));
        placed.filter_map(|(node, area)| Some(Square { node: node?, area }))
    }
}

impl Tree {
    /// Where macrocell files have their center. Trees that are made from tiles have it there too.
    pub const CENTER: Point = Point::new(0, 1);

    /// Places a square of any level. A center that is off the plane is replaced by one on it.
    pub fn new(center: Point, root: Subtree) -> Result<Self, BoardError> {
        let root = trimmed(about_center(root));
        if let Some(root) = &root
            && !is_on_plane(center, root)
        {
            return Err(BoardError::CoordinateLimit);
        }

        let on_plane = Point::new(onto_plane(center.x), onto_plane(center.y));
        Ok(Self {
            center: on_plane,
            root: recentered(root, center, on_plane)?,
        })
    }

    /// Places a branch whose cells are known to be on the plane, about the center of some tree.
    pub(super) fn placed(center: Point, root: Subtree) -> Self {
        Self {
            center,
            root: trimmed(root),
        }
    }

    pub fn center(&self) -> Point {
        self.center
    }

    pub fn root(&self) -> &Subtree {
        &self.root
    }

    /// The root's square, which is empty if there is no life.
    pub fn area(&self) -> Rect {
        match &self.root {
            Some(root) => self.area_at(root.level()),
            None => Rect::new(self.center.x, self.center.y, 0, 0),
        }
    }

    /// The square of some level about the center.
    pub(super) fn area_at(&self, level: Level) -> Rect {
        let side = 1 << level;
        let corner = self.center.minus(Point::new(side / 2, side / 2));
        Rect::new(corner.x, corner.y, side, side)
    }

    /// The quarters of a square, in reading order.
    pub fn quarters(area: Rect) -> [Rect; 4] {
        let half = area.width / 2;
        let offsets = [(0, 0), (half, 0), (0, half), (half, half)];
        offsets.map(|(x, y)| Rect::new(area.x + x, area.y + y, half, half))
    }

    /// The root with its place, from which a walk starts.
    pub fn square(&self) -> Option<Square<'_>> {
        let node = self.root.as_ref()?;
        let area = self.area();
        Some(Square { node, area })
    }

    pub fn population(&self) -> [u64; 2] {
        self.root.as_ref().map_or([0, 0], |root| root.population())
    }

    /// How many leaves it would have if none were shared.
    pub fn leaves(&self) -> u64 {
        self.root.as_ref().map_or(0, |root| root.leaves())
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        self.square().map(Square::bounds)
    }

    pub fn get(&self, point: Point) -> Option<Strain> {
        let holds_point = |square: &Square<'_>| square.area.contains(point);
        let mut square = self.square().filter(holds_point)?;
        loop {
            if let NodeContent::Leaf(leaf) = square.node.content() {
                let local = point.minus(square.area.corner());
                return leaf.get(local.x as usize, local.y as usize);
            }
            square = square.quarters().find(holds_point)?;
        }
    }

    /// The leaves whose life may reach into `area`, each with its square.
    pub fn leaves_in(&self, area: Rect) -> impl Iterator<Item = (Rect, &Leaf)> {
        let mut pending = Vec::from_iter(self.square());
        std::iter::from_fn(move || {
            loop {
                let square = pending.pop()?;
                if square.bounds().intersection(area).is_none() {
                    continue;
                }
                match square.node.content() {
                    NodeContent::Leaf(leaf) => return Some((square.area, &**leaf)),
                    NodeContent::Branch(_) => pending.extend(square.quarters().rev()),
                }
            }
        })
    }

    /// The same squares somewhere else.
    pub fn moved(&self, offset: Point) -> Result<Self, BoardError> {
        Self::new(self.center.plus(offset), self.root.clone())
    }

    /// The same cells in the same places, cut into squares about another center.
    ///
    /// It costs what the distinct squares do, and next to nothing if the two centers are a large
    /// power of two apart.
    pub fn centered_on(&self, center: Point) -> Result<Self, BoardError> {
        let root = recentered(self.root.clone(), self.center, center)?;
        Self::new(center, root)
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree")
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}

/// Whether every cell of a trimmed root is within the coordinate limit.
fn is_on_plane(center: Point, root: &Node) -> bool {
    if root.level() > u64::BITS {
        return false;
    }

    let half = 1i128 << (root.level() - 1);
    let limit = i128::from(MAX_COORDINATE);
    let fits = |center: i64, margin_before: u64, margin_after: u64| {
        let first = i128::from(center) - half + i128::from(margin_before);
        let last = i128::from(center) + half - 1 - i128::from(margin_after);
        -limit <= first && last <= limit
    };
    let margins = root.margins();
    fits(center.x, margins.left, margins.right) && fits(center.y, margins.top, margins.bottom)
}

/// A center's coordinate, moved if need be by a power of two that leaves nearly all squares whole.
fn onto_plane(coordinate: i64) -> i64 {
    if -MAX_COORDINATE < coordinate && coordinate <= MAX_COORDINATE {
        coordinate
    } else {
        coordinate % MAX_COORDINATE
    }
}
