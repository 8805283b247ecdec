//! The 3 x 3 cells that decide what becomes of the middle one, and which of them a rule looks at.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{Orientation, Point, Rect};

const FRAME: Rect = Rect::new(0, 0, 3, 3);
/// The place of the middle cell. Places are numbered in reading order.
const MIDDLE: usize = 4;

/// Which of 3 x 3 cells are alive: a bit for each in reading order, with the first highest. That
/// is how a `MAP` rule numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u16);

impl Block {
    pub const COUNT: usize = 512;
    pub const EMPTY: Self = Self(0);
    /// The places of the eight cells around the middle one.
    pub const NEIGHBOR_PLACES: [usize; 8] = [0, 1, 2, 3, 5, 6, 7, 8];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::numbered)
    }

    pub(super) const fn numbered(number: usize) -> Self {
        Self(number as u16)
    }

    /// A cell among its `neighbors`, which are in reading order.
    pub fn around(is_alive: bool, neighbors: [bool; 8]) -> Self {
        let mut block = Self::EMPTY.with_middle(is_alive);
        for (place, is_alive) in Self::NEIGHBOR_PLACES.into_iter().zip(neighbors) {
            block = block.with(place, is_alive);
        }
        block
    }

    /// From three rows with `/` between them, in which `O` is alive.
    pub(super) const fn pictured(picture: &[u8; 11]) -> Self {
        let mut block = Self::EMPTY;
        let mut place = 0;
        while place < 9 {
            block = block.with(place, picture[place + place / 3] == b'O');
            place += 1;
        }
        block
    }

    pub const fn number(self) -> usize {
        self.0 as usize
    }

    pub const fn is_alive_at(self, place: usize) -> bool {
        self.0 & bit_of(place) != 0
    }

    pub const fn is_middle_alive(self) -> bool {
        self.is_alive_at(MIDDLE)
    }

    const fn with(self, place: usize, is_alive: bool) -> Self {
        if is_alive {
            Self(self.0 | bit_of(place))
        } else {
            Self(self.0 & !bit_of(place))
        }
    }

    #[must_use]
    pub const fn with_middle(self, is_alive: bool) -> Self {
        self.with(MIDDLE, is_alive)
    }

    pub const fn live_neighbors(self) -> usize {
        self.with_middle(false).0.count_ones() as usize
    }

    /// The same middle cell, with its live neighbors dead and its dead ones alive.
    pub(super) fn complement(self) -> Self {
        Self(self.0 ^ Neighborhood::Moore.cells().with_middle(false).0)
    }

    /// Only the cells that a rule of this neighborhood sees.
    #[must_use]
    pub const fn within(self, neighborhood: Neighborhood) -> Self {
        Self(self.0 & neighborhood.cells().0)
    }

    #[must_use]
    pub fn turned(self, orientation: Orientation) -> Self {
        let mut turned = Self::EMPTY;
        for (place, point) in FRAME.points().enumerate() {
            let Point { x, y } = orientation.apply_to_point(point, FRAME);
            turned = turned.with((3 * y + x) as usize, self.is_alive_at(place));
        }
        turned
    }
}

const fn bit_of(place: usize) -> u16 {
    1 << (8 - place)
}

/// The cells that a rule counts as a cell's neighbors. It prints as an adjective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Neighborhood {
    /// All eight.
    Moore,
    /// All but the upper right and the lower left. With each row half a cell to the left of the one
    /// above, they are the six around a hexagon.
    Hexagonal,
    /// The four that share a side with it.
    VonNeumann,
}

impl Neighborhood {
    pub(crate) const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// A cell and all of its neighbors.
    pub(crate) const fn cells(self) -> Block {
        match self {
            Self::Moore => Block::pictured(b"OOO/OOO/OOO"),
            Self::Hexagonal => Block::pictured(b"OO./OOO/.OO"),
            Self::VonNeumann => Block::pictured(b".O./OOO/.O."),
        }
    }

    /// How many neighbors a cell has.
    pub const fn size(self) -> usize {
        self.cells().live_neighbors()
    }

    /// Every block that has no live cell outside it, in order.
    pub(crate) fn blocks(self) -> impl Iterator<Item = Block> {
        Block::all().filter(move |&block| block.within(self) == block)
    }

    /// The eight cells around one, in reading order, with those that are no neighbors left dead.
    pub(crate) fn select<T>(self, mut around: [Option<T>; 8]) -> [Option<T>; 8] {
        for (cell, place) in around.iter_mut().zip(Block::NEIGHBOR_PLACES) {
            if !self.cells().is_alive_at(place) {
                *cell = None;
            }
        }
        around
    }
}

impl fmt::Display for Neighborhood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moore => "eight-neighbor",
            Self::Hexagonal => "hexagonal",
            Self::VonNeumann => "von Neumann",
        })
    }
}
