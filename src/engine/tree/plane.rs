//! A square of cells, placed on the plane.

use super::Link;
use crate::engine::{BoardError, Point};

#[derive(Clone)]
pub struct Tree {
    /// The top-left cell of the root's last quarter.
    center: Point,
    root: Link,
}

impl Tree {
    /// Where macrocell files have their center. Trees that are made from tiles have it there too.
    pub const CENTER: Point = Point::new(0, 1);

    pub fn new(center: Point, root: Link) -> Result<Self, BoardError> {
        Ok(Self { center, root })
    }

    pub fn center(&self) -> Point {
        self.center
    }

    pub fn root(&self) -> &Link {
        &self.root
    }
}
