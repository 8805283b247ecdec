//! Which cells are at which pixels.
//!
//! From close up, the plane is 2^69 pixels wide. So pixels are counted from the origin in 128 bits,
//! and only those near the picture are handed out exactly.
//!
//! On hexagons, each row is half a block to the left of the one above. So an area of cells is a
//! parallelogram, and its pixels are the rectangle around that.

use std::ops::Range;

use crate::engine::{MAX_COORDINATE, Neighborhood, Point, Rect, Rules};

const MAX_PIXELS_A_CELL: i64 = 256;
/// The whole plane is then 33 pixels wide.
const MAX_SHIFT: u32 = 56;
/// Cells and pixels further out than this are taken to be here, so that any rectangle of them has
/// a size. It is well past both the plane and the picture.
const HORIZON: i64 = 2 * MAX_COORDINATE;
/// The width of a block is counted in these.
pub(super) const PARTS_A_PIXEL: i64 = 32;
/// Whole pixels are crisper, which is worth a picture that is this much smaller.
const PERCENT_FOR_WHOLE_PIXELS: i64 = 3;
/// Panning leaves at least this many pixels of the board in view.
const PIXELS_KEPT_IN_VIEW: i64 = 16;

/// Cells of this many pixels or more are drawn as hexagons, and smaller ones as bricks.
const HEXAGONS_FROM: i64 = 6;

/// How cells are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Square,
    Hexagonal,
}

impl Lattice {
    pub fn of(rules: Rules) -> Self {
        match rules.neighborhood() {
            Neighborhood::Hexagonal => Self::Hexagonal,
            _ => Self::Square,
        }
    }

    /// The columns and rows of cells that an area needs room for.
    fn room_for(self, area: Rect) -> (i64, i64) {
        let width = area.width.max(1);
        let height = area.height.max(1);
        match self {
            Self::Square => (width, height),
            // The tips of the first and the last row stand out.
            Self::Hexagonal => (width.saturating_add(height / 2), height.saturating_add(1)),
        }
    }
}

/// Where the corner of cell 0,0 is, in pixels from the top left of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ViewOrigin {
    pub x: i128,
    pub y: i128,
}

impl From<Point> for ViewOrigin {
    fn from(pixel: Point) -> Self {
        Self {
            x: pixel.x.into(),
            y: pixel.y.into(),
        }
    }
}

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
    pub lattice: Lattice,
    pub origin: ViewOrigin,
    pub width: i64,
    pub height: i64,
}

impl Viewport {
    /// The least and the most pixels to a cell.
    pub const FARTHEST: f64 = 1.0 / (1u64 << MAX_SHIFT) as f64;
    pub const CLOSEST: f64 = MAX_PIXELS_A_CELL as f64;

    /// The closest view in whole pixels, of at most `most` to a cell, with all of `area` in its
    /// middle.
    pub fn fitting(area: Rect, size: (i64, i64), most: i64) -> Self {
        Self::fitting_on(Lattice::Square, area, size, most)
    }

    pub fn fitting_on(
        lattice: Lattice,
        area: Rect,
        (width, height): (i64, i64),
        most: i64,
    ) -> Self {
        let (columns, rows) = lattice.room_for(area);
        let width = width.max(1);
        let height = height.max(1);
        let scale_across = width / columns;
        let scale_down = height / rows;
        let mut view = Self {
            scale: scale_across.min(scale_down).clamp(1, most.max(1)),
            fraction: 0,
            shift: 0,
            lattice,
            origin: ViewOrigin::default(),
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
    pub fn filling(lattice: Lattice, area: Rect, size: (i64, i64), most: f64) -> Self {
        let mut view = Self::fitting_on(lattice, area, size, 1);
        let (columns, rows) = lattice.room_for(area);
        let across = view.width as f64 / columns as f64;
        let down = view.height as f64 / rows as f64;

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
        let [columns, rows] = self.spans_of(area);
        self.origin.x = (i128::from(self.width) - length(&columns)) / 2 - columns.start;
        self.origin.y = (i128::from(self.height) - length(&rows)) / 2 - rows.start;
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

    /// Whether all of an area could be in view at this scale.
    pub fn has_room_for(self, area: Rect) -> bool {
        let [columns, rows] = self.spans_of(area);
        length(&columns) <= self.width.into() && length(&rows) <= self.height.into()
    }

    /// Whether an area reaches so far from the picture that its pixels are not exact.
    pub fn is_far_from(self, area: Rect) -> bool {
        let exact = Rect::default().grown(HORIZON - 1);
        !exact.encloses(self.pixels_of(area).grown(1))
    }

    /// The same zoom in a picture that is exactly `area`.
    pub fn cropped_to(mut self, area: Rect) -> Self {
        let [columns, rows] = self.spans_of(area);
        self.width = within_horizon(length(&columns));
        self.height = within_horizon(length(&rows));
        if self.shows_hexagons() {
            self.height += self.scale / 2;
        }
        self.center_on(area);
        self
    }

    /// The cell at a pixel. Where a pixel covers many, it is the top-left one.
    pub fn cell_at(self, pixel: Point) -> Point {
        let block = self.block_at(pixel);
        if self.shows_hexagons() {
            return self.hexagon_at(pixel, block);
        }
        let first_cell = |block: i64| within_horizon(i128::from(block) << self.shift);
        Point::new(first_cell(block.x), first_cell(block.y))
    }

    /// Whether cells are hexagons, whose tips reach into the rows above and below.
    pub fn shows_hexagons(self) -> bool {
        self.lattice == Lattice::Hexagonal && self.shift == 0 && self.scale >= HEXAGONS_FROM
    }

    /// The cell whose hexagon has a pixel, given the one whose brick has it.
    fn hexagon_at(self, pixel: Point, brick: Point) -> Point {
        let bounds = self.pixels_of(Rect::spanning(brick, brick));
        if hexagon_span(bounds, pixel.y).contains(&pixel.x) {
            return brick;
        }
        let step = if pixel.y < bounds.center().y { -1 } else { 1 };
        self.block_in_row(pixel.x, brick.y + step)
    }

    pub(super) fn block_at(self, pixel: Point) -> Point {
        let y = self.block_along(i128::from(pixel.y) - self.origin.y);
        self.block_in_row(pixel.x, y)
    }

    fn block_in_row(self, pixel_x: i64, block_y: i64) -> Point {
        let from_origin = i128::from(pixel_x) - self.origin.x + self.slant_of(block_y.into());
        Point::new(self.block_along(from_origin), block_y)
    }

    /// How many pixels a row of blocks is to the left of row 0.
    fn slant_of(self, block_y: i128) -> i128 {
        match self.lattice {
            Lattice::Square => 0,
            Lattice::Hexagonal => self.first_pixel_of_block(block_y) >> 1,
        }
    }

    /// The columns that an area covers in a row of pixels. Between the tips of its first and last
    /// rows of hexagons, that takes in the notches.
    pub fn span_of(self, area: Rect, pixel_y: i64) -> Range<i64> {
        let row = self.block_at(Point::new(0, pixel_y)).y;
        if !self.shows_hexagons() {
            let cells = Rect::new(area.x, row << self.shift, area.width, 1 << self.shift);
            let pixels = area.intersection(cells).map(|cells| self.pixels_of(cells));
            return pixels.map_or(0..0, |pixels| pixels.x..pixels.right());
        }

        let mut whole: Option<Range<i64>> = None;
        for y in area.y.max(row - 1)..area.bottom().min(row + 2) {
            let [first, last] = [area.x, area.right() - 1]
                .map(|x| hexagon_span(self.pixels_of(Rect::new(x, y, 1, 1)), pixel_y));
            if !first.is_empty() {
                let so_far = whole.unwrap_or(first.start..last.end);
                whole = Some(so_far.start.min(first.start)..so_far.end.max(last.end));
            }
        }
        whole.unwrap_or(0..0)
    }

    /// The blocks that some pixels show.
    pub(super) fn blocks_in(self, pixels: Rect) -> Rect {
        let last = Point::new(pixels.right() - 1, pixels.bottom() - 1);
        Rect::spanning(self.block_at(pixels.corner()), self.block_at(last))
    }

    /// The pixels that show an area.
    pub fn pixels_of(self, area: Rect) -> Rect {
        let [columns, rows] = self.spans_of(area);
        let left = within_horizon(columns.start + self.origin.x);
        let right = within_horizon(columns.end + self.origin.x);
        let top = within_horizon(rows.start + self.origin.y);
        let bottom = within_horizon(rows.end + self.origin.y);
        Rect::new(left, top, right - left, bottom - top)
    }

    pub(super) fn pixels_of_blocks(self, blocks: Rect) -> Rect {
        Self { shift: 0, ..self }.pixels_of(blocks)
    }

    /// The columns and the rows of pixels that show an area, counted from the origin.
    fn spans_of(self, area: Rect) -> [Range<i128>; 2] {
        let block_of = |cell: i64| i128::from(cell) >> self.shift;
        let span = |start: i64, end: i64| {
            let last_block = block_of(end.saturating_sub(1));
            self.first_pixel_of_block(block_of(start))..self.first_pixel_of_block(last_block + 1)
        };

        let mut columns = span(area.x, area.right());
        columns.start -= self.slant_of(block_of(area.bottom().saturating_sub(1)));
        columns.end -= self.slant_of(block_of(area.y));
        [columns, span(area.y, area.bottom())]
    }

    /// Along one axis, the last block that starts in or before a pixel, counted from the origin.
    fn block_along(self, pixel: i128) -> i64 {
        let last_part = (pixel + 1) * i128::from(PARTS_A_PIXEL) - 1;
        within_horizon(last_part.div_euclid(self.pitch().into()))
    }

    /// Along one axis, how many pixels from the origin a block starts.
    fn first_pixel_of_block(self, block: i128) -> i128 {
        (block * i128::from(self.pitch())) >> PARTS_A_PIXEL.ilog2()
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
        Rect::spanning(first, last).grown(self.shows_hexagons().into())
    }

    /// Moves the picture by some pixels.
    pub fn slide(&mut self, by: Point) {
        self.origin.x += i128::from(by.x);
        self.origin.y += i128::from(by.y);
    }

    /// Moves the picture by some pixels, but never so far that `area` is out of reach.
    pub fn pan(&mut self, by: Point, area: Rect) {
        self.slide(by);

        let [columns, rows] = self.spans_of(area.intersection(Rect::PLANE).unwrap_or(area));
        self.origin.x = in_reach(self.origin.x, &columns, self.width);
        self.origin.y = in_reach(self.origin.y, &rows, self.height);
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
        let x = i128::from(pivot.x);
        let y = i128::from(pivot.y);
        self.origin.x = x - self.rescaled(x - before.origin.x, before);
        self.origin.y = y - self.rescaled(y - before.origin.y, before);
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
    fn rescaled(self, pixels: i128, other: Self) -> i128 {
        let numerator = pixels.saturating_mul(i128::from(self.pitch()) << other.shift);
        let denominator = i128::from(other.pitch()) << self.shift;
        let limit = i128::from(HORIZON) * i128::from(MAX_PIXELS_A_CELL);
        (numerator / denominator).clamp(-limit, limit)
    }

    /// Changes the picture's size, keeping its middle.
    pub fn resize(&mut self, (width, height): (i64, i64)) {
        let old_middle = self.frame().center();
        self.width = width.max(1);
        self.height = height.max(1);

        let drift = self.frame().center().minus(old_middle);
        self.slide(drift);
    }
}

/// The columns of a hexagon in a row of pixels, given its brick. Its tips reach a sixth of the
/// brick's height beyond that, and its corners are cut off by as much.
pub(super) fn hexagon_span(brick: Rect, pixel_y: i64) -> Range<i64> {
    let twice_from_middle = (2 * (pixel_y - brick.y) + 1 - brick.height).abs();
    let height = brick.height.max(1);
    let past_sides = (3 * twice_from_middle.min(2 * height) - 2 * height).max(0);
    let inset = (brick.width * past_sides + 2 * height - 1) / (4 * height);
    brick.x + inset..brick.right() - inset
}

fn length(span: &Range<i128>) -> i128 {
    span.end - span.start
}

fn within_horizon(coordinate: i128) -> i64 {
    coordinate.clamp((-HORIZON).into(), HORIZON.into()) as i64
}

/// Along one axis, the nearest origin that leaves some of a span in a picture `side` pixels long.
fn in_reach(origin: i128, span: &Range<i128>, side: i64) -> i128 {
    let least_end = i128::from(side.min(PIXELS_KEPT_IN_VIEW));
    let greatest_start = i128::from((side - PIXELS_KEPT_IN_VIEW).max(0));

    let forward = (least_end - (origin + span.end)).max(0);
    let backward = (origin + span.start - greatest_start).max(0);
    origin + forward - backward
}
