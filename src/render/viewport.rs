//! Which cells are at which pixels.

use crate::engine::{MAX_COORDINATE, Point, Rect};
use crate::world::Region;

const MAX_PIXELS_A_CELL: i64 = 256;
const MAX_SHIFT: u32 = 32;
/// The width of a block is counted in these.
pub(super) const PARTS_A_PIXEL: i64 = 32;
/// Whole pixels are crisper, which is worth a picture that is this much smaller.
const PERCENT_FOR_WHOLE_PIXELS: i64 = 3;
/// Panning leaves at least this many pixels of the board in view.
const PIXELS_KEPT_IN_VIEW: i64 = 16;

/// The picture is made of square blocks, which from nearby are single cells. A block is at least
/// a pixel wide and each pixel belongs to one, so pixel and cell convert exactly. At least one of
/// `scale` and `1 << shift` is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// Whole pixels to a block.
    pub scale: i64,
    /// How many 32nds of a pixel a block is wider than that, so that some get a pixel more.
    pub fraction: i64,
    /// A block is `1 << shift` cells each way.
    pub shift: u32,
    /// Where the corner of cell 0,0 is, in pixels from the top left of the picture.
    pub origin: Point,
    pub width: i64,
    pub height: i64,
}

impl Viewport {
    /// The least and the most pixels to a cell.
    pub const FARTHEST: f64 = 1.0 / (1u64 << MAX_SHIFT) as f64;
    pub const CLOSEST: f64 = MAX_PIXELS_A_CELL as f64;

    /// The closest view in whole pixels, of at most `most` to a cell, with all of `area` in its
    /// middle.
    pub fn fitting(area: Rect, (width, height): (i64, i64), most: i64) -> Self {
        let width = width.max(1);
        let height = height.max(1);
        let scale_across = width / area.width.max(1);
        let scale_down = height / area.height.max(1);
        let mut view = Self {
            scale: scale_across.min(scale_down).clamp(1, most.max(1)),
            fraction: 0,
            shift: 0,
            origin: Point::default(),
            width,
            height,
        };

        while view.shift < MAX_SHIFT && !view.has_room_for(area) {
            view.shift += 1;
        }

        view.center_on(area);
        view
    }

    /// The same at any scale, so that `area` reaches across the picture.
    pub fn filling(area: Rect, size: (i64, i64), most: f64) -> Self {
        let mut view = Self::fitting(area, size, 1);
        let across = view.width as f64 / area.width.max(1) as f64;
        let down = view.height as f64 / area.height.max(1) as f64;

        // The blocks at its edges may reach past the area, and need room too.
        let mut wanted = across.min(down).min(most);
        view.set_pixels_a_cell(wanted);
        while wanted > Self::FARTHEST && !view.has_room_for(area) {
            wanted *= 0.99;
            view.set_pixels_a_cell(wanted);
        }

        if 100 * view.fraction <= PERCENT_FOR_WHOLE_PIXELS * view.pitch() {
            view.fraction = 0;
        }
        view.center_on(area);
        view
    }

    pub fn center_on(&mut self, area: Rect) {
        self.origin = Point::default();
        let shown = self.pixels_of(area);
        self.origin.x = (self.width - shown.width) / 2 - shown.x;
        self.origin.y = (self.height - shown.height) / 2 - shown.y;
    }

    /// The width of a block, in parts of a pixel.
    pub(super) fn pitch(self) -> i64 {
        self.scale * PARTS_A_PIXEL + self.fraction
    }

    pub fn pixels_a_cell(self) -> f64 {
        self.pitch() as f64 / (PARTS_A_PIXEL << self.shift) as f64
    }

    /// Takes the closest scale that is no closer than `wanted`.
    fn set_pixels_a_cell(&mut self, wanted: f64) {
        let mut pixels_a_block = wanted.clamp(Self::FARTHEST, Self::CLOSEST);
        self.shift = 0;
        while pixels_a_block < 1.0 {
            pixels_a_block *= 2.0;
            self.shift += 1;
        }
        self.scale = pixels_a_block as i64;
        self.fraction = (pixels_a_block.fract() * PARTS_A_PIXEL as f64) as i64;
    }

    fn has_room_for(self, area: Rect) -> bool {
        let shown = self.pixels_of(area);
        shown.width <= self.width && shown.height <= self.height
    }

    /// The same zoom in a picture that is exactly `area`.
    pub fn cropped_to(self, area: Rect) -> Self {
        let shown = self.pixels_of(area);
        Self {
            origin: self.origin.minus(shown.corner()),
            width: shown.width,
            height: shown.height,
            ..self
        }
    }

    /// The cell at a pixel. Where a pixel covers many, it is the top-left one.
    pub fn cell_at(self, pixel: Point) -> Point {
        let block = self.block_at(pixel);
        let side = 1 << self.shift;
        Point::new(block.x.saturating_mul(side), block.y.saturating_mul(side))
    }

    pub(super) fn block_at(self, pixel: Point) -> Point {
        let offset = pixel.minus(self.origin);
        Point::new(self.block_along(offset.x), self.block_along(offset.y))
    }

    /// The blocks that some pixels show.
    pub(super) fn blocks_in(self, pixels: Rect) -> Rect {
        let last = Point::new(pixels.right() - 1, pixels.bottom() - 1);
        Rect::spanning(self.block_at(pixels.corner()), self.block_at(last))
    }

    /// The pixels that show an area.
    pub fn pixels_of(self, area: Rect) -> Rect {
        let left = self.first_pixel_along(area.x);
        let top = self.first_pixel_along(area.y);
        let width = self.end_pixel_along(area.right()).saturating_sub(left);
        let height = self.end_pixel_along(area.bottom()).saturating_sub(top);
        Rect::new(left, top, width, height).moved(self.origin)
    }

    /// Along one axis, the last block that starts in or before a pixel, counted from the origin.
    fn block_along(self, pixel: i64) -> i64 {
        let end = pixel.saturating_add(1).saturating_mul(PARTS_A_PIXEL);
        end.saturating_sub(1).div_euclid(self.pitch())
    }

    /// Along one axis, how many pixels from the origin a block starts.
    pub(super) fn first_pixel_of_block(self, block: i64) -> i64 {
        block.saturating_mul(self.pitch()).div_euclid(PARTS_A_PIXEL)
    }

    fn first_pixel_along(self, cell: i64) -> i64 {
        self.first_pixel_of_block(cell >> self.shift)
    }

    /// Along one axis, the first pixel past all the cells before `end`.
    fn end_pixel_along(self, end: i64) -> i64 {
        let last_block = end.saturating_sub(1) >> self.shift;
        self.first_pixel_of_block(last_block + 1)
    }

    pub fn frame(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Every cell that is at least partly in view.
    pub fn visible(self) -> Rect {
        let first = self.cell_at(Point::default());
        let in_last_pixel = self.cell_at(Point::new(self.width - 1, self.height - 1));
        let rest_of_pixel = (1 << self.shift) - 1;
        let last = in_last_pixel.plus(Point::new(rest_of_pixel, rest_of_pixel));
        Rect::spanning(first, last)
    }

    /// What is in view, when a block is many cells.
    pub(super) fn region(self) -> Region {
        Region {
            blocks: self.blocks_in(self.frame()),
            shift: self.shift,
        }
    }

    /// Moves the picture by some pixels, but never so far that `area` is out of reach.
    pub fn pan(&mut self, by: Point, area: Rect) {
        self.origin = self.origin.plus(by);

        let shown = self.pixels_of(area.intersection(Rect::PLANE).unwrap_or(area));
        let back_x = way_back(shown.x, shown.right(), self.width);
        let back_y = way_back(shown.y, shown.bottom(), self.height);
        self.origin = self.origin.plus(Point::new(back_x, back_y));
    }

    /// Zooms in or out to another scale of whole pixels, keeping what is at `pivot` there.
    pub fn zoom(&mut self, inward: bool, pivot: Point) {
        let before = *self;
        if inward {
            self.magnify();
        } else {
            self.shrink();
        }
        self.keep_in_place(pivot, before);
    }

    /// Zooms to any scale, keeping what is at `pivot` there.
    pub fn zoom_to(&mut self, pixels_a_cell: f64, pivot: Point) {
        let before = *self;
        self.set_pixels_a_cell(pixels_a_cell);
        self.keep_in_place(pivot, before);
    }

    fn keep_in_place(&mut self, pivot: Point, before: Self) {
        let offset = pivot.minus(before.origin);
        let x = self.rescaled(offset.x, before);
        let y = self.rescaled(offset.y, before);
        self.origin = pivot.minus(Point::new(x, y));
    }

    fn magnify(&mut self) {
        if self.shift > 0 {
            self.shift -= 1;
        } else {
            let notch = (self.scale / 4).max(1);
            self.scale = (self.scale + notch).min(MAX_PIXELS_A_CELL);
        }
    }

    fn shrink(&mut self) {
        if self.scale == 1 {
            self.shift = (self.shift + 1).min(MAX_SHIFT);
        } else {
            self.scale -= (self.scale / 5).max(1);
        }
    }

    /// A distance in the pixels of another view, in those of this one.
    fn rescaled(self, pixels: i64, other: Self) -> i64 {
        let numerator = (i128::from(pixels) * i128::from(self.pitch())) << other.shift;
        let denominator = i128::from(other.pitch()) << self.shift;
        let limit = i128::from(2 * MAX_COORDINATE);
        (numerator / denominator).clamp(-limit, limit) as i64
    }

    /// Changes the picture's size, keeping its middle.
    pub fn resize(&mut self, (width, height): (i64, i64)) {
        let old_middle = self.frame().center();
        self.width = width.max(1);
        self.height = height.max(1);

        let drift = self.frame().center().minus(old_middle);
        self.origin = self.origin.plus(drift);
    }
}

/// How far the pixels from `start` to `end` must move to be in reach in a picture of `length`.
fn way_back(start: i64, end: i64, length: i64) -> i64 {
    let least_end = length.min(PIXELS_KEPT_IN_VIEW);
    let greatest_start = (length - PIXELS_KEPT_IN_VIEW).max(0);

    let forward = (least_end - end).max(0);
    let backward = (start - greatest_start).max(0);
    forward - backward
}
