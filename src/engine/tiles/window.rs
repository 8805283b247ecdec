//! Loads the kernel's window from tiles, and unloads a tile from it.
//!
//! [`super::kernel`] says what a window is, and [`crate::engine::logic`] how its rows are laid out.

use fearless_simd::{prelude::*, u64x8};

use crate::engine::bits::WindowPlane;
use crate::engine::kernel::Circuit;
use crate::engine::tile::{SPAN, low_bits};
use crate::engine::{Rect, SIDE, Strain, Tile};

/// The most generations in one pass, and so the width of the halo.
pub const PASS: usize = 8;
pub(super) const HALO: i64 = PASS as i64;

/// All of a window, in its own coordinates.
pub(super) const WHOLE: Rect = Rect::new(0, 0, 64, 64);
/// The part of a window that is its tile.
pub(super) const CORE: Rect = Rect::new(HALO, HALO, SPAN, SPAN);

/// A tile with its halo, gathered ahead of time where the board wraps.
pub(super) struct TileWindow {
    pub alive: [u64; 64],
    pub second: [u64; 64],
}

pub(super) enum WindowSource<'a> {
    /// The tile and its neighbors, in reading order.
    Tiles([&'a Tile; 9]),
    Window(Box<TileWindow>),
}

/// One plane of a tile, eight rows to a vector.
pub(super) type TilePlane<S> = [u64x8<S>; SIDE / 8];

/// One plane of a window, eight consecutive rows to a vector.
pub(super) type Bands<S> = [u64x8<S>; 8];

// The values of the parameter `IS_SECOND`, which picks one of a tile's two planes.
pub(super) const ALIVE_PLANE: bool = false;
pub(super) const SECOND_PLANE: bool = true;

/// The window's [`ALIVE_PLANE`] or its [`SECOND_PLANE`].
#[cfg_attr(optimized, inline(always))]
pub(super) fn gather<S: Simd, const IS_SECOND: bool>(
    simd: S,
    source: &WindowSource<'_>,
) -> Bands<S> {
    let mut plane = [u64x8::splat(simd, 0); 8];
    match source {
        WindowSource::Tiles(tiles) => {
            plane[0] = band::<S, IS_SECOND>(simd, &tiles[..3], SIDE - PASS);
            for index in 0..6 {
                plane[index + 1] = band::<S, IS_SECOND>(simd, &tiles[3..6], 8 * index);
            }
            plane[7] = band::<S, IS_SECOND>(simd, &tiles[6..], 0);
        }
        WindowSource::Window(window) => {
            let rows = if IS_SECOND {
                &window.second
            } else {
                &window.alive
            };
            for (vector, rows) in plane.iter_mut().zip(rows.chunks_exact(8)) {
                *vector = u64x8::from_slice(simd, rows);
            }
        }
    }
    plane
}

/// Whether the window holds each strain.
#[cfg_attr(optimized, inline(always))]
pub(super) fn strains_in<S: Simd>(simd: S, source: &WindowSource<'_>) -> [bool; 2] {
    let alive = gather::<S, ALIVE_PLANE>(simd, source);
    let second = gather::<S, SECOND_PLANE>(simd, source);

    let mut any_first = u64x8::splat(simd, 0);
    let mut any_second = any_first;
    for index in 0..8 {
        any_first |= alive[index] ^ second[index];
        any_second |= second[index];
    }
    [columns_of(any_first) != 0, columns_of(any_second) != 0]
}

/// Eight rows of a window, from three tiles side by side.
#[cfg_attr(optimized, inline(always))]
fn band<S: Simd, const IS_SECOND: bool>(simd: S, tiles: &[&Tile], top: usize) -> u64x8<S> {
    let left = eight_rows::<S, IS_SECOND>(simd, tiles[0], top) >> (SIDE - PASS) as u32;
    let middle = eight_rows::<S, IS_SECOND>(simd, tiles[1], top) << PASS as u32;
    let right = eight_rows::<S, IS_SECOND>(simd, tiles[2], top) << (SIDE + PASS) as u32;
    left | middle | right
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn eight_rows<S: Simd, const IS_SECOND: bool>(
    simd: S,
    tile: &Tile,
    top: usize,
) -> u64x8<S> {
    let rows = if IS_SECOND { &tile.second } else { &tile.alive };
    u64x8::from_slice(simd, &rows[top..top + 8])
}

/// Turns [`Bands`] into a [`WindowPlane`], and back.
#[cfg_attr(optimized, inline(always))]
pub(super) fn transposed<S: Simd>(mut plane: WindowPlane<S>) -> WindowPlane<S> {
    for _ in 0..3 {
        let before = plane;
        for pair in 0..4 {
            plane[2 * pair] = before[pair].zip_low(before[pair + 4]);
            plane[2 * pair + 1] = before[pair].zip_high(before[pair + 4]);
        }
    }
    plane
}

/// The cells of `area`, which is within the window.
#[cfg_attr(optimized, inline(always))]
pub fn region<S: Simd>(simd: S, area: Rect) -> WindowPlane<S> {
    let columns = u64x8::splat(simd, low_bits(area.width) << area.x);
    let none = u64x8::splat(simd, 0);

    // Rows above the area wrap around to huge numbers, so one comparison tests both ends.
    let from_top = u64x8::load_array(simd, [0, 8, 16, 24, 32, 40, 48, 56]) - area.y as u64;
    let mut plane = [none; 8];
    for (row, cells) in plane.iter_mut().enumerate() {
        let is_inside = (from_top + row as u64).simd_lt(area.height as u64);
        *cells = is_inside.select(columns, none);
    }
    plane
}

/// What stands for every row of the second plane, in a window that has `only` one strain.
#[cfg_attr(optimized, inline(always))]
pub(super) fn all_second<S: Simd>(simd: S, only: Option<Strain>) -> u64x8<S> {
    let is_second = only == Some(Strain::Second);
    u64x8::splat(simd, if is_second { u64::MAX } else { 0 })
}

/// The part `core` of a window's two planes, as a tile holds them.
/// With a circuit for one strain, the second plane is unread and every cell is of the strain `only`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn unpacked<S: Simd, C: Circuit>(
    simd: S,
    core: Rect,
    alive: &Bands<S>,
    second: &Bands<S>,
    only: Option<Strain>,
) -> (TilePlane<S>, TilePlane<S>) {
    let all_second = all_second(simd, only);
    let mut alive_rows = [u64x8::splat(simd, low_bits(core.width)); 6];
    let mut second_rows = [all_second; 6];
    for index in 0..6 {
        alive_rows[index] &= alive[index + 1] >> PASS as u32;
        if core.height < SPAN {
            let y = u64x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + 8 * index as u64;
            let is_on_board = y.simd_lt(core.height as u64);
            alive_rows[index] = is_on_board.select(alive_rows[index], u64x8::splat(simd, 0));
        }
        if C::HAS_TWO_STRAINS {
            second_rows[index] = second[index + 1] >> PASS as u32;
        }
        second_rows[index] &= alive_rows[index];
    }
    (alive_rows, second_rows)
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn store<S: Simd>(rows: &TilePlane<S>, plane: &mut [u64; SIDE]) {
    for (index, vector) in rows.iter().enumerate() {
        vector.store_slice(&mut plane[8 * index..][..8]);
    }
}

/// Every column that is set in any of eight rows.
#[cfg_attr(optimized, inline(always))]
pub(super) fn columns_of<S: Simd>(rows: u64x8<S>) -> u64 {
    let (low, high) = rows.split();
    let four_rows = low | high;
    let (low, high) = four_rows.split();
    let two_rows = low | high;
    two_rows[0] | two_rows[1]
}
