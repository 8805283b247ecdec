//! A plane of cells. Boards, territory and patterns are all layers.
//!
//! A layer is a [`TileLayer`] or a [`Tree`], and everything here works on both. Tiles are quick to
//! change, and a tree holds what is too large or too far out for them. Either way a clone is cheap.

use std::borrow::Cow;

use super::tree::Tree;
use super::{BoardError, CellRun, Point, Progress, Rect, Strain, TileLayer};

/// A tree with no more leaves than this is better off as tiles, of which it makes about 4,096.
const FEW_LEAVES: u64 = 8192;

#[derive(Clone, Debug)]
pub enum Layer {
    Tiles(TileLayer),
    Tree(Tree),
}

impl Default for Layer {
    fn default() -> Self {
        Self::Tiles(TileLayer::default())
    }
}

impl From<TileLayer> for Layer {
    fn from(tiles: TileLayer) -> Self {
        Self::Tiles(tiles)
    }
}

impl From<Tree> for Layer {
    fn from(tree: Tree) -> Self {
        Self::Tree(tree)
    }
}

impl Layer {
    /// Its tree, if that is the form it has.
    pub fn tree(&self) -> Option<&Tree> {
        match self {
            Self::Tiles(_) => None,
            Self::Tree(tree) => Some(tree),
        }
    }

    /// Its own tree, or one made from its tiles about [`Tree::CENTER`].
    pub fn to_tree(&self, progress: &Progress) -> Result<Tree, BoardError> {
        match self {
            Self::Tiles(tiles) => Tree::of_tiles(tiles, progress),
            Self::Tree(tree) => Ok(tree.clone()),
        }
    }

    /// Its own tiles, or those made from its tree if they are within the limits of tiles.
    pub fn tiled(&self, progress: &Progress) -> Result<Cow<'_, TileLayer>, BoardError> {
        match self {
            Self::Tiles(tiles) => Ok(Cow::Borrowed(tiles)),
            Self::Tree(tree) => tree.to_tiles(progress).map(Cow::Owned),
        }
    }

    /// Tiles that hold at least its cells in the part of `area` that tiles can reach.
    pub fn tiled_in(&self, area: Rect) -> Result<Cow<'_, TileLayer>, BoardError> {
        match self {
            Self::Tiles(tiles) => Ok(Cow::Borrowed(tiles)),
            Self::Tree(tree) => {
                let in_reach = area.intersection(Rect::TILED_PLANE).unwrap_or_default();
                let tiles = tree.inside(in_reach).to_tiles(&Progress::default())?;
                Ok(Cow::Owned(tiles))
            }
        }
    }

    /// The same cells in the form of tiles.
    pub fn to_tiles(&self, progress: &Progress) -> Result<Self, BoardError> {
        Ok(self.tiled(progress)?.into_owned().into())
    }

    /// Its tiles, after it has taken that form.
    pub fn tiles_mut(&mut self, progress: &Progress) -> Result<&mut TileLayer, BoardError> {
        match self {
            Self::Tiles(tiles) => Ok(tiles),
            Self::Tree(_) => {
                *self = self.to_tiles(progress)?;
                self.tiles_mut(progress)
            }
        }
    }

    /// The same cells, as tiles if they are few and near enough.
    pub fn normalized(self) -> Self {
        match &self {
            Self::Tree(tree) if tree.leaves() <= FEW_LEAVES => {
                self.to_tiles(&Progress::default()).unwrap_or(self)
            }
            _ => self,
        }
    }

    /// The two never add up to more than 64 bits can count.
    pub fn population(&self) -> [u64; 2] {
        match self {
            Self::Tiles(tiles) => tiles.population(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.population() == [0, 0]
    }

    /// A measure of the work that visiting every cell takes: the tiles that it has or has set a
    /// place aside for, or the leaves that its tree expands to.
    pub fn slot_count(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.slot_count(),
            Self::Tree(tree) => usize::try_from(tree.leaves()).unwrap_or(usize::MAX),
        }
    }

    /// Whether at most `count` tiles or leaves have life in them.
    pub fn fits_in_tiles(&self, count: usize) -> bool {
        match self {
            Self::Tiles(tiles) => tiles.tiles().nth(count).is_none(),
            Self::Tree(_) => self.slot_count() <= count,
        }
    }

    /// Fails at once if it is too large for work that visits every cell.
    pub fn check_expandable(&self) -> Result<(), BoardError> {
        self.tree().map_or(Ok(()), Tree::check_expandable)
    }

    pub fn get(&self, point: Point) -> Option<Strain> {
        match self {
            Self::Tiles(tiles) => tiles.get(point),
            Self::Tree(tree) => tree.get(point),
        }
    }

    pub fn set(&mut self, point: Point, cell: Option<Strain>) -> Result<(), BoardError> {
        if let Self::Tiles(tiles) = self
            && Rect::TILED_PLANE.contains(point)
        {
            return tiles.set(point, cell);
        }

        match cell {
            Some(strain) => {
                let lone_cell = Self::from_cells([(Point::default(), strain)])?;
                self.overlay(&lone_cell, point)
            }
            None => {
                self.erase(Rect::new(point.x, point.y, 1, 1));
                Ok(())
            }
        }
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Tiles(tiles) => tiles.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    /// The live cells in reading order. A run ends at the edge of a tile or a leaf.
    pub fn runs(&self) -> impl Iterator<Item = CellRun> {
        match self {
            Self::Tiles(tiles) => Runs::OfTiles(tiles.runs()),
            Self::Tree(tree) => Runs::OfTree(tree.runs()),
        }
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Strain)> {
        self.runs().flat_map(CellRun::cells)
    }

    /// Lays the live cells of `top`, moved by `offset`, over this layer. All or nothing.
    pub fn overlay(&mut self, top: &Self, offset: Point) -> Result<(), BoardError> {
        let Some(bounds) = top.bounds() else {
            return Ok(());
        };
        let target = bounds.moved(offset);
        if !Rect::PLANE.encloses(target) {
            return Err(BoardError::CoordinateLimit);
        }

        // Tiles stay tiles under anything that is small and near.
        let is_small = top.tree().is_none_or(|tree| tree.leaves() <= FEW_LEAVES);
        let progress = Progress::default();
        if let Self::Tiles(below) = self
            && is_small
            && Rect::TILED_PLANE.encloses(target)
        {
            return match top {
                Self::Tiles(top) => below.overlay(top, offset),
                Self::Tree(top) => {
                    let in_place = top.moved(offset)?.to_tiles(&progress)?;
                    below.overlay(&in_place, Point::default())
                }
            };
        }

        let top = top.to_tree(&progress)?.moved(offset)?;
        let merged = self.to_tree(&progress)?.overlaid(&top)?;
        *self = Self::Tree(merged).normalized();
        Ok(())
    }

    pub fn moved(&self, offset: Point) -> Result<Self, BoardError> {
        let mut moved = Self::default();
        moved.overlay(self, offset)?;
        Ok(moved)
    }

    /// The cells inside `area`, where they are.
    pub fn within(&self, area: Rect) -> Self {
        match self {
            Self::Tiles(tiles) => tiles.within(area).into(),
            Self::Tree(tree) => Self::Tree(tree.inside(area)).normalized(),
        }
    }

    pub fn erase(&mut self, area: Rect) {
        match self {
            Self::Tiles(tiles) => tiles.erase(area),
            Self::Tree(tree) => *self = Self::Tree(tree.outside(area)).normalized(),
        }
    }

    /// A copy in which each strain's cells have become another strain's, or are gone.
    pub fn recolored(&self, change: impl Fn(Strain) -> Option<Strain>) -> Self {
        let cells = Strain::BOTH.map(change);
        match self {
            Self::Tiles(tiles) => tiles.recolored(cells).into(),
            Self::Tree(tree) => Self::Tree(tree.recolored(cells)).normalized(),
        }
    }

    /// A copy in which every cell is of one strain.
    pub fn given_to(&self, strain: Strain) -> Self {
        self.recolored(|_| Some(strain))
    }

    /// A copy without the other strain's cells.
    pub fn only(&self, strain: Strain) -> Self {
        self.recolored(|own| if own == strain { Some(own) } else { None })
    }

    /// Small squares that do not overlap, outside which the two layers are the same.
    pub fn differences(&self, other: &Self) -> Result<Vec<Rect>, BoardError> {
        if let (Self::Tiles(own), Self::Tiles(theirs)) = (self, other) {
            return Ok(own.differences(theirs));
        }
        let progress = Progress::default();
        let theirs = other.to_tree(&progress)?;
        self.to_tree(&progress)?.differences(&theirs)
    }

    /// The memory that dropping this layer would free while `other` lives on.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        match (self, other) {
            (Self::Tiles(own), Some(Self::Tiles(theirs))) => own.bytes_beyond(Some(theirs)),
            (Self::Tiles(own), _) => own.bytes_beyond(None),
            (Self::Tree(own), _) => own.bytes_beyond(other.and_then(Self::tree)),
        }
    }

    fn has_same_cells(&self, other: &Self) -> Result<bool, BoardError> {
        if let (Self::Tiles(own), Self::Tiles(theirs)) = (self, other) {
            return Ok(own == theirs);
        }
        if self.population() != other.population() || self.bounds() != other.bounds() {
            return Ok(false);
        }
        let progress = Progress::default();
        let theirs = other.to_tree(&progress)?;
        self.to_tree(&progress)?.has_same_cells(&theirs)
    }
}

impl PartialEq for Layer {
    /// Layers that cannot be lined up within the memory limit count as different.
    fn eq(&self, other: &Self) -> bool {
        self.has_same_cells(other) == Ok(true)
    }
}

impl Eq for Layer {}

enum Runs<A, B> {
    OfTiles(A),
    OfTree(B),
}

impl<A: Iterator<Item = CellRun>, B: Iterator<Item = CellRun>> Iterator for Runs<A, B> {
    type Item = CellRun;

    #[inline]
    fn next(&mut self) -> Option<CellRun> {
        match self {
            Self::OfTiles(runs) => runs.next(),
            Self::OfTree(runs) => runs.next(),
        }
    }
}
