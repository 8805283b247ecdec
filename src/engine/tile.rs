//! A square of cells as two bit planes. Bit `x` of word `y` is the cell in column `x` of row `y`.

use std::ops::Range;

use super::{Point, Rect, Strain};

/// Cells along a tile's side. The kernel adds a halo of 8 on each side to fill a 64-bit word.
pub const SIDE: usize = 48;
pub(super) const SPAN: i64 = SIDE as i64;

/// The `count` lowest bits.
#[inline(always)]
pub(super) const fn low_bits(count: i64) -> u64 {
    if count >= 64 {
        u64::MAX
    } else {
        (1 << count) - 1
    }
}

/// Which tile, counted in tiles from the origin. Keys sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileKey {
    pub y: i32,
    pub x: i32,
}

impl TileKey {
    /// The tile that holds `point`, which must be near or within the tiled plane.
    #[inline]
    pub fn of(point: Point) -> Self {
        Self {
            x: point.x.div_euclid(SPAN) as i32,
            y: point.y.div_euclid(SPAN) as i32,
        }
    }

    /// The tile's top-left cell.
    #[inline]
    pub(super) fn corner(self) -> Point {
        Point::new(i64::from(self.x) * SPAN, i64::from(self.y) * SPAN)
    }

    #[inline]
    pub fn rect(self) -> Rect {
        let corner = self.corner();
        Rect::new(corner.x, corner.y, SPAN, SPAN)
    }

    /// `area` in the tile's own coordinates.
    #[inline]
    pub(super) fn local(self, area: Rect) -> Rect {
        area.moved(self.corner().negated())
    }

    /// One of the nine tiles around and including this one, numbered in reading order.
    pub(super) fn toward(self, direction: usize) -> Self {
        Self {
            x: self.x + (direction % 3) as i32 - 1,
            y: self.y + (direction / 3) as i32 - 1,
        }
    }

    /// The tiles that `area` touches, as a rectangle measured in tiles.
    pub(super) fn cover(area: Rect) -> Rect {
        let tile_of = |x: i64, y: i64| Point::new(x.div_euclid(SPAN), y.div_euclid(SPAN));
        let first = tile_of(area.x, area.y);
        let last = tile_of(area.right() - 1, area.bottom() - 1);
        Rect::spanning(first, last)
    }

    /// The tiles that `area` touches, in reading order.
    pub fn all_in(area: Rect) -> impl Iterator<Item = Self> {
        Self::cover(area).points().map(|tile| Self {
            x: tile.x as i32,
            y: tile.y as i32,
        })
    }
}

/// 48 x 48 cells. `second` is always a subset of `alive`.
///
/// It is aligned so that no vector of rows straddles two cache lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Tile {
    pub alive: [u64; SIDE],
    pub second: [u64; SIDE],
}

impl Tile {
    pub const EMPTY: Self = Self {
        alive: [0; SIDE],
        second: [0; SIDE],
    };

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Option<Strain> {
        if self.alive[y] >> x & 1 == 0 {
            return None;
        }
        let strain = self.second[y] >> x & 1;
        Some(Strain::BOTH[strain as usize])
    }

    /// Gives the cells `bits` of row `y` to a strain, or kills them.
    #[inline]
    pub(super) fn set(&mut self, y: usize, bits: u64, cell: Option<Strain>) {
        let alive = if cell.is_some() { bits } else { 0 };
        let second = if cell == Some(Strain::Second) {
            bits
        } else {
            0
        };
        self.alive[y] = (self.alive[y] & !bits) | alive;
        self.second[y] = (self.second[y] & !bits) | second;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.alive == [0; SIDE]
    }

    #[inline(always)]
    pub(super) fn population(&self) -> [u16; 2] {
        let mut alive = 0;
        let mut second = 0;
        for y in 0..SIDE {
            alive += u64::from(self.alive[y].count_ones());
            second += u64::from(self.second[y].count_ones());
        }
        [(alive - second) as u16, second as u16]
    }

    /// Lays the live cells of `top` over this tile.
    #[inline(always)]
    pub(super) fn overlay(&mut self, top: &Self) {
        for y in 0..SIDE {
            self.alive[y] |= top.alive[y];
            self.second[y] = (self.second[y] & !top.alive[y]) | top.second[y];
        }
    }

    /// The cells that are still in the tile after moving by less than its side.
    pub(super) fn shifted(&self, by: Point) -> Self {
        let mut moved = Self::EMPTY;
        for y in by.y.max(0)..SPAN + by.y.min(0) {
            let from = (y - by.y) as usize;
            moved.alive[y as usize] = shift_row(self.alive[from], by.x);
            moved.second[y as usize] = shift_row(self.second[from], by.x);
        }
        moved
    }

    /// Only the cells inside `area`, which is in the tile's own coordinates.
    pub(super) fn inside(&self, area: Rect) -> Self {
        let (rows, columns) = rows_and_columns(area);
        let mut kept = Self::EMPTY;
        for y in rows {
            kept.alive[y] = self.alive[y] & columns;
            kept.second[y] = self.second[y] & columns;
        }
        kept
    }

    /// Only the cells outside `area`, which is in the tile's own coordinates.
    pub(super) fn outside(&self, area: Rect) -> Self {
        let (rows, columns) = rows_and_columns(area);
        let mut kept = self.clone();
        for y in rows {
            kept.set(y, columns, None);
        }
        kept
    }

    /// A copy in which the cells of each strain have become what `cells` holds for it.
    pub(super) fn recolored(&self, cells: [Option<Strain>; 2]) -> Self {
        let mut changed = Self::EMPTY;
        for y in 0..SIDE {
            changed.set(y, self.alive[y] & !self.second[y], cells[0]);
            changed.set(y, self.second[y], cells[1]);
        }
        changed
    }

    /// The smallest rectangle around the live cells, in the tile's own coordinates.
    pub(super) fn bounds(&self) -> Option<Rect> {
        let top = self.alive.iter().position(|&row| row != 0)?;
        let bottom = self.alive.iter().rposition(|&row| row != 0)?;

        let columns = live_columns(&self.alive);
        let first = Point::new(columns.trailing_zeros().into(), top as i64);
        let last = Point::new(columns.ilog2().into(), bottom as i64);
        Some(Rect::spanning(first, last))
    }
}

/// A bit for each column that is set in any of `rows`.
#[inline]
pub(super) fn live_columns(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |columns, row| columns | row)
}

/// Moves a tile's row to the right, or with a negative distance to the left.
#[inline]
fn shift_row(row: u64, distance: i64) -> u64 {
    if distance >= 0 {
        (row << distance) & low_bits(SPAN)
    } else {
        row >> -distance
    }
}

/// The rows of a tile that `area` covers, and a bit for each of the columns.
fn rows_and_columns(area: Rect) -> (Range<usize>, u64) {
    let whole_tile = Rect::new(0, 0, SPAN, SPAN);
    let area = area.intersection(whole_tile).unwrap_or_default();
    let rows = area.y as usize..area.bottom() as usize;
    let columns = low_bits(area.width) << area.x;
    (rows, columns)
}
