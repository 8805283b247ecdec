//! Which cells a format can take. A tree may hold far more than can be written cell by cell.

use rustc_hash::FxHashSet;

use super::Pattern;
use super::error::Cause;
use crate::engine::tree::{LEAF_LEVEL, Tree};
use crate::engine::{Key, Layer, MAX_TILED_COORDINATE, MAX_TILES, Point, Rect};

/// With more leaves than this, RLE is likely to run to megabytes.
const MANY_LEAVES: u64 = 1 << 15;
/// A tile reaches into three leaves each way at most.
const MAX_LEAVES_A_TILE: u64 = 9;

/// Whether cells are a tree that is much better written as one.
pub fn suits_macrocell(cells: &Layer) -> bool {
    let Some(tree) = cells.tree() else {
        return false;
    };
    tree.leaves() > MANY_LEAVES || tree.bounds().is_some_and(is_far)
}

/// RLE is read into tiles, so it takes only what they hold.
pub(super) fn check_fits_rle(pattern: &Pattern) -> Result<(), Cause> {
    let record = pattern.record();
    // Without a position, the cells are read from the origin on.
    let offset = if pattern.states_position() || record.generation > 0 {
        Point::default()
    } else {
        pattern.bounds().corner().negated()
    };

    check_fits_tiles(&record.cells, offset)?;
    match &record.territory {
        Some(territory) => check_fits_tiles(territory, Point::default()),
        None => Ok(()),
    }
}

fn check_fits_tiles(cells: &Layer, offset: Point) -> Result<(), Cause> {
    let Some(tree) = cells.tree() else {
        return Ok(());
    };
    if tree.leaves() > MAX_LEAVES_A_TILE * MAX_TILES as u64 {
        return Err(Cause::TooLargeForRle);
    }
    if tree
        .bounds()
        .is_some_and(|bounds| is_far(bounds.moved(offset)))
    {
        let limit = MAX_TILED_COORDINATE;
        return Err(Cause::TooFarForRle { limit });
    }
    if touches_too_many_tiles(tree, offset) {
        return Err(Cause::TooLargeForRle);
    }
    Ok(())
}

fn is_far(bounds: Rect) -> bool {
    !Rect::TILED_PLANE.encloses(bounds)
}

/// Counts the tiles under the bounds of each leaf, which may be a few more than have life.
fn touches_too_many_tiles(tree: &Tree, offset: Point) -> bool {
    let mut keys = FxHashSet::default();
    let mut pending = Vec::from_iter(tree.square());
    while let Some(square) = pending.pop() {
        if square.node.level() == LEAF_LEVEL {
            keys.extend(Key::all_in(square.bounds().moved(offset)));
        }
        if keys.len() > MAX_TILES {
            return true;
        }
        pending.extend(square.quarters());
    }
    false
}
