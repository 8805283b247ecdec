//! Which cells a format can take. A tree may hold far more than can be written cell by cell.

use rustc_hash::FxHashSet;

use super::error::Cause;
use super::{Format, Pattern};
use crate::engine::tree::{LEAF_LEVEL, Tree};
use crate::engine::{Layer, MAX_TILED_COORDINATE, MAX_TILES, Point, Rect, TileKey};

/// With more leaves than this, RLE is likely to run to megabytes.
const MANY_LEAVES: u64 = 1 << 15;
/// A tile reaches into three leaves each way at most.
const MAX_LEAVES_A_TILE: u64 = 9;
/// `.cells` spells out every dead cell, and a header may claim a frame of any size.
const MAX_CELLS_FRAME_AREA: u64 = 1 << 22;
/// Golly reads the counts and positions of RLE into 32 bits, and does not check them.
const MAX_RLE_NUMBER: i64 = i32::MAX as i64;

/// The frame that a file of `format` gets: the pattern's own if it can, and else the cells' bounds.
pub(super) fn written_frame(pattern: &Pattern, format: Format) -> Rect {
    let frame = pattern.frame();
    let holds_frame = match format {
        Format::Cells | Format::Letters => frame.area() <= MAX_CELLS_FRAME_AREA,
        Format::Rle => has_small_numbers(frame.moved(rle_offset(pattern, frame))),
        Format::Macrocell | Format::GzippedMacrocell => false,
    };
    if holds_frame { frame } else { pattern.bounds() }
}

/// Whether an RLE file says where its cells are.
pub(super) fn has_rle_position(pattern: &Pattern) -> bool {
    pattern.states_position() || pattern.record().generation > 0
}

/// From a pattern's coordinates to those of its RLE file, if that has `frame`. A position counts
/// from the board's center, and without one the cells are read from the origin on.
pub(super) fn rle_offset(pattern: &Pattern, frame: Rect) -> Point {
    if has_rle_position(pattern) {
        pattern.grid().rect().unwrap_or_default().center().negated()
    } else {
        frame.corner().negated()
    }
}

fn has_small_numbers(area: Rect) -> bool {
    let numbers = [
        area.x,
        area.y,
        area.right(),
        area.bottom(),
        area.width,
        area.height,
    ];
    numbers.iter().all(|number| number.abs() <= MAX_RLE_NUMBER)
}

/// Whether cells are much better written as a tree, or are too far out for RLE.
pub fn suits_macrocell(cells: &Layer) -> bool {
    is_large_tree(cells) || !has_small_numbers(cells.bounds().unwrap_or_default())
}

fn is_large_tree(cells: &Layer) -> bool {
    cells.tree().is_some_and(|tree| tree.leaves() > MANY_LEAVES)
}

/// Whether a whole pattern is much better written as a tree, or is too far out for RLE.
pub(super) fn needs_macrocell(pattern: &Pattern) -> bool {
    let record = pattern.record();
    is_large_tree(&record.cells)
        || !has_small_rle_numbers(pattern)
        || record.territory.as_ref().is_some_and(suits_macrocell)
}

fn has_small_rle_numbers(pattern: &Pattern) -> bool {
    let bounds = pattern.bounds();
    has_small_numbers(bounds.moved(rle_offset(pattern, bounds)))
}

/// RLE is read into tiles, so it takes only what they hold, and only what Golly reads right.
pub(super) fn check_fits_rle(pattern: &Pattern) -> Result<(), Cause> {
    let record = pattern.record();
    let offset = rle_offset(pattern, written_frame(pattern, Format::Rle));

    if !has_small_rle_numbers(pattern) {
        let limit = MAX_RLE_NUMBER;
        return Err(Cause::TooWideForRle { limit });
    }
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
            keys.extend(TileKey::all_in(square.bounds().moved(offset)));
        }
        if keys.len() > MAX_TILES {
            return true;
        }
        pending.extend(square.quarters());
    }
    false
}
