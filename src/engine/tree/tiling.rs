//! From tiles to a tree and back, a row of bits at a time.

use std::convert::Infallible;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::interner::{Interner, check_limit};
use super::{LEAF_LEVEL, LEAF_SIDE, Leaf, Subtree, Tree};
use crate::engine::memory::GrowthCheck;
use crate::engine::tile::{SPAN, low_bits};
use crate::engine::{
    BoardError, MAX_CELLS, MAX_TILES, Point, Progress, Rect, Tile, TileKey, TileLayer,
};

const LEAF_SPAN: i64 = LEAF_SIDE as i64;
/// A tile has the area of two and a quarter leaves, and seldom has life in more than four.
const MAX_TILED_LEAVES: u64 = 4 * MAX_TILES as u64;

impl Tree {
    pub(in crate::engine) fn of_tiles(
        layer: &TileLayer,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let tiles = layer.tiles().map(|(key, tile)| (key.corner(), &**tile));
        let mut growth = GrowthCheck::default();
        assemble(tiles, |squares| {
            progress.check()?;
            check_limit(squares)?;
            growth.at(squares)
        })
    }

    /// The same for tiles anywhere on the plane, each with its top-left cell. They must be too
    /// few to fill the memory.
    pub(in crate::engine) fn of_few_tiles<'a>(
        tiles: impl Iterator<Item = (Point, &'a Tile)>,
    ) -> Self {
        let Ok(tree) = assemble::<Infallible>(tiles, |_| Ok(()));
        tree
    }

    /// Fails if its counts alone show that tiles could not hold it.
    pub(in crate::engine) fn check_expandable(&self) -> Result<(), BoardError> {
        let cells: u64 = self.population().iter().sum();
        if self.leaves() > MAX_TILED_LEAVES || cells > MAX_CELLS {
            return Err(BoardError::MemoryLimit);
        }
        Ok(())
    }

    pub(in crate::engine) fn to_tiles(&self, progress: &Progress) -> Result<TileLayer, BoardError> {
        let mut layer = TileLayer::default();
        let Some(bounds) = self.bounds() else {
            return Ok(layer);
        };
        self.check_expandable()?;
        if !Rect::TILED_PLANE.encloses(bounds) {
            return Err(BoardError::CoordinateLimit);
        }

        let mut tiles: FxHashMap<TileKey, Arc<Tile>> = FxHashMap::default();
        let mut growth = GrowthCheck::default();
        for (area, leaf) in self.leaves_in(bounds) {
            progress.check()?;
            for key in TileKey::all_in(area) {
                let piece = tile_of(leaf, area.corner().minus(key.corner()));
                if !piece.is_empty() {
                    let tile = tiles.entry(key).or_insert_with(|| Arc::new(Tile::EMPTY));
                    Arc::make_mut(tile).overlay(&piece);
                }
            }
            if tiles.len() > MAX_TILES {
                return Err(BoardError::MemoryLimit);
            }
            growth.at(tiles.len())?;
        }

        // In reading order, which is how the stepper wants them.
        let mut tiles = Vec::from_iter(tiles);
        tiles.sort_unstable_by_key(|(key, _)| *key);
        for (key, tile) in tiles {
            layer.put(key, tile);
        }
        Ok(layer)
    }
}

/// The tree of some tiles. `may_go_on` is asked at each step, with the number of squares so far.
fn assemble<'a, E>(
    tiles: impl Iterator<Item = (Point, &'a Tile)>,
    mut may_go_on: impl FnMut(usize) -> Result<(), E>,
) -> Result<Tree, E> {
    let mut leaves = LeafGrid::default();
    for (corner, tile) in tiles {
        may_go_on(leaves.0.len())?;
        leaves.add_tile(corner, tile);
    }

    let mut assembly = TreeBuilder::default();
    for (place, leaf) in leaves.0 {
        may_go_on(assembly.interner.count())?;
        assembly.add_leaf(place, *leaf);
    }
    while !assembly.is_complete() {
        for (place, quarters) in assembly.take_branches() {
            may_go_on(assembly.interner.count())?;
            assembly.add_branch(place, quarters);
        }
    }
    Ok(assembly.into_tree())
}

/// Leaves by their places, which are counted in leaves from [`Tree::CENTER`].
#[derive(Default)]
struct LeafGrid(FxHashMap<Point, Box<Leaf>>);

impl LeafGrid {
    fn add_tile(&mut self, corner: Point, tile: &Tile) {
        let corner = corner.minus(Tree::CENTER);
        let first = Point::new(corner.x >> LEAF_LEVEL, corner.y >> LEAF_LEVEL);
        let end = corner.plus(Point::new(SPAN - 1, SPAN - 1));
        let last = Point::new(end.x >> LEAF_LEVEL, end.y >> LEAF_LEVEL);

        for place in Rect::spanning(first, last).points() {
            let leaf_corner = Point::new(place.x * LEAF_SPAN, place.y * LEAF_SPAN);
            let piece = leaf_of(tile, corner.minus(leaf_corner));
            if piece.alive != Leaf::EMPTY.alive {
                let leaf = self.0.entry(place).or_insert_with(|| Box::new(Leaf::EMPTY));
                leaf.overlay(&piece);
            }
        }
    }
}

/// Puts a tree together from the bottom up, a level at a time.
#[derive(Default)]
struct TreeBuilder {
    /// The squares of the present level, each with its place counted in such squares.
    squares: Vec<(Point, Subtree)>,
    interner: Interner,
}

impl TreeBuilder {
    fn add_leaf(&mut self, place: Point, leaf: Leaf) {
        self.squares.push((place, self.interner.leaf(leaf)));
    }

    fn add_branch(&mut self, place: Point, quarters: [Subtree; 4]) {
        self.squares.push((place, self.interner.rejoined(quarters)));
    }

    /// Whether every square touches the center.
    fn is_complete(&self) -> bool {
        let middle = Rect::new(-1, -1, 2, 2);
        self.squares
            .iter()
            .all(|(place, _)| middle.contains(*place))
    }

    /// Takes the squares away, as the quarters of the next level's.
    fn take_branches(&mut self) -> FxHashMap<Point, [Subtree; 4]> {
        let mut branches: FxHashMap<Point, [Subtree; 4]> = FxHashMap::default();
        for (place, subtree) in self.squares.drain(..) {
            let parent = Point::new(place.x >> 1, place.y >> 1);
            let index = 2 * (place.y & 1) + (place.x & 1);
            branches.entry(parent).or_default()[index as usize] = subtree;
        }
        branches
    }

    fn into_tree(mut self) -> Tree {
        let mut quarters = [const { None }; 4];
        for (place, subtree) in self.squares {
            let index = 2 * (place.y + 1) + (place.x + 1);
            quarters[index as usize] = subtree;
        }
        Tree::placed(Tree::CENTER, self.interner.rejoined(quarters))
    }
}

/// The part of a tile that falls in a leaf, when its corner is at `at` in the leaf.
fn leaf_of(tile: &Tile, at: Point) -> Leaf {
    let mut leaf = Leaf::EMPTY;
    for y in at.y.max(0)..(at.y + SPAN).min(LEAF_SPAN) {
        let from = (y - at.y) as usize;
        leaf.alive[y as usize] = shifted(tile.alive[from], at.x) as u32;
        leaf.second[y as usize] = shifted(tile.second[from], at.x) as u32;
    }
    leaf
}

/// The part of a leaf that falls in a tile, when its corner is at `at` in the tile.
fn tile_of(leaf: &Leaf, at: Point) -> Tile {
    let mut tile = Tile::EMPTY;
    for y in at.y.max(0)..(at.y + LEAF_SPAN).min(SPAN) {
        let from = (y - at.y) as usize;
        tile.alive[y as usize] = shifted(leaf.alive[from].into(), at.x) & low_bits(SPAN);
        tile.second[y as usize] = shifted(leaf.second[from].into(), at.x) & low_bits(SPAN);
    }
    tile
}

/// Moves a row to the right, or with a negative distance to the left.
fn shifted(row: u64, distance: i64) -> u64 {
    if distance >= 0 {
        row << distance
    } else {
        row >> -distance
    }
}
