//! A board's size and what happens at its edges.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{BoardError, MAX_SIDE, Point, Rect};

/// What lies past the edge of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Edges {
    /// The opposite edge: the board is a torus.
    Wrap,
    /// Cells that are always dead.
    Bounded,
    /// There is no edge.
    Unbounded,
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wrap => "wrap",
            Self::Bounded => "bounded",
            Self::Unbounded => "unbounded",
        })
    }
}

/// The size and edges of a board. With edges, its top-left cell is 0,0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    edges: Edges,
    width: u32,
    height: u32,
}

/// A piece of an area, where it falls on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    /// The cells of the board that it covers.
    pub area: Rect,
    /// Its top-left cell, counted from that of the whole area.
    pub from: Point,
}

impl Grid {
    /// The endless plane.
    pub const UNBOUNDED: Self = Self {
        edges: Edges::Unbounded,
        width: 0,
        height: 0,
    };

    /// The board that a newcomer starts on.
    pub(crate) const STARTER: Self = Self {
        edges: Edges::Wrap,
        width: 100,
        height: 100,
    };

    /// A bounded grid whose size is known to be within the limits.
    pub(crate) const fn bounded(width: u32, height: u32) -> Self {
        Self {
            edges: Edges::Bounded,
            width,
            height,
        }
    }

    /// A grid of the given size, which is ignored for [`Edges::Unbounded`].
    ///
    /// # Errors
    /// A side is from 3 (wrapping) or 1 (bounded) to 1,000,000.
    pub fn new(edges: Edges, width: u64, height: u64) -> Result<Self, BoardError> {
        let least = match edges {
            Edges::Unbounded => return Ok(Self::UNBOUNDED),
            Edges::Wrap => 3,
            Edges::Bounded => 1,
        };
        let sides = u64::from(least)..=u64::from(MAX_SIDE);
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(BoardError::Size {
                width,
                height,
                least,
                most: MAX_SIDE,
            });
        }

        Ok(Self {
            edges,
            width: width as u32,
            height: height as u32,
        })
    }

    /// What lies past the edge.
    pub fn edges(self) -> Edges {
        self.edges
    }

    /// All of the board's cells, unless it is unbounded.
    pub fn rect(self) -> Option<Rect> {
        if self.edges == Edges::Unbounded {
            return None;
        }
        Some(Rect::new(0, 0, self.width.into(), self.height.into()))
    }

    /// Every position at which a cell can be.
    pub(crate) fn extent(self) -> Rect {
        self.rect().unwrap_or(Rect::PLANE)
    }

    /// Every position at which a tile can have a cell.
    pub(super) fn tiled_extent(self) -> Rect {
        self.rect().unwrap_or(Rect::TILED_PLANE)
    }

    /// The cell that `point` stands for: wrapped on a torus, and none off a bounded board.
    pub(crate) fn resolve(self, point: Point) -> Option<Point> {
        let extent = self.extent();
        if extent.contains(point) {
            return Some(point);
        }
        if self.edges != Edges::Wrap {
            return None;
        }

        let x = point.x.rem_euclid(extent.width);
        let y = point.y.rem_euclid(extent.height);
        Some(Point::new(x, y))
    }

    /// The cells that `area` stands for, as [`resolve`](Self::resolve) finds them, each once.
    /// The seams of a torus cut an area into as many as four parts.
    pub(crate) fn parts(self, area: Rect) -> Vec<Part> {
        let board = self.extent();
        let mut area = area;
        let mut laps = vec![Point::default()];
        if self.edges == Edges::Wrap {
            area.x = area.x.rem_euclid(board.width);
            area.y = area.y.rem_euclid(board.height);
            area.width = area.width.min(board.width);
            area.height = area.height.min(board.height);
            laps.push(Point::new(board.width, 0));
            laps.push(Point::new(0, board.height));
            laps.push(Point::new(board.width, board.height));
        }

        let mut parts = Vec::new();
        for lap in laps {
            let moved = area.moved(lap.negated());
            if let Some(on_board) = moved.intersection(board) {
                parts.push(Part {
                    area: on_board,
                    from: on_board.corner().minus(moved.corner()),
                });
            }
        }
        parts
    }

    /// Checks that no cell of `shape` would be cut off, or wrap onto another.
    pub(crate) fn check_fit(self, shape: Rect) -> Result<(), BoardError> {
        let board = self.extent();
        if board.encloses(shape) {
            return Ok(());
        }

        match self.edges {
            Edges::Wrap if shape.width <= board.width && shape.height <= board.height => Ok(()),
            Edges::Wrap | Edges::Bounded => Err(BoardError::DoesNotFit { shape, board }),
            Edges::Unbounded => Err(BoardError::CoordinateLimit),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.edges {
            Edges::Unbounded => self.edges.fmt(f),
            edges => write!(f, "{} x {} {edges}", self.width, self.height),
        }
    }
}
