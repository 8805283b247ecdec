//! A competitor in the arena: a rectangle of cells, dead margins included.

use serde::{Deserialize, Serialize};

use crate::engine::{BoardError, Layer, Point, Rect, Strain};
use crate::pattern::Pattern;
use crate::world::Orientation;

/// The longest side of a seed. A game's cost grows with its cube.
pub const MAX_SIDE: usize = 200;

/// Each side is from 1 to [`MAX_SIDE`]. It is stored as its rows, of `O` and `.`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Seed {
    width: usize,
    height: usize,
    /// In reading order.
    cells: Vec<bool>,
    /// The same cells as a list, which is what every game starts from.
    live: Vec<Point>,
}

impl Seed {
    /// Asks `is_alive` about each column and row, in reading order.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_alive: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        let mut live = Vec::new();
        for y in 0..height {
            for x in 0..width {
                let cell = is_alive(x, y);
                cells.push(cell);
                if cell {
                    live.push(Point::new(x as i64, y as i64));
                }
            }
        }
        Self {
            width,
            height,
            cells,
            live,
        }
    }

    /// A shape's frame, with its live cells of either strain.
    pub fn of(shape: &Pattern) -> Result<Self, BoardError> {
        let frame = checked_frame(shape)?;
        let is_alive = |x: usize, y: usize| {
            let point = frame.corner().plus(Point::new(x as i64, y as i64));
            shape.layer().get(point).is_some()
        };
        let width = frame.width as usize;
        let height = frame.height as usize;
        Ok(Self::from_fn(width, height, is_alive))
    }

    /// A shape of the first strain, which keeps its frame as RLE.
    pub fn to_pattern(&self) -> Result<Pattern, BoardError> {
        let cells = self.live.iter().map(|&point| (point, Strain::First));
        Ok(Pattern::framed(Layer::from_cells(cells)?, self.frame()))
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn longest_side(&self) -> usize {
        self.width.max(self.height)
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    pub fn population(&self) -> u64 {
        self.live.len() as u64
    }

    /// Whether each cell is alive, in reading order.
    pub fn cells(&self) -> &[bool] {
        &self.cells
    }

    pub fn is_alive(&self, x: usize, y: usize) -> bool {
        self.cells[y * self.width + x]
    }

    /// A seed of the same size with these cells, in reading order.
    pub fn with_cells(&self, cells: &[bool]) -> Self {
        Self::from_fn(self.width, self.height, |x, y| cells[y * self.width + x])
    }

    pub fn turned(&self, orientation: Orientation) -> Self {
        let (width, height) = self.size_when_turned(orientation);
        let mut cells = vec![false; self.area()];
        for point in self.live_cells_when_turned(orientation) {
            cells[point.y as usize * width + point.x as usize] = true;
        }
        Self::from_fn(width, height, |x, y| cells[y * width + x])
    }

    fn size_when_turned(&self, orientation: Orientation) -> (usize, usize) {
        if orientation.transposes {
            (self.height, self.width)
        } else {
            (self.width, self.height)
        }
    }

    pub(super) fn live_cells_when_turned(
        &self,
        orientation: Orientation,
    ) -> impl Iterator<Item = Point> {
        let frame = self.frame();
        let live = self.live.iter();
        live.map(move |&point| orientation.apply_to_point(point, frame))
    }

    pub(super) fn frame(&self) -> Rect {
        Rect::new(0, 0, self.width as i64, self.height as i64)
    }
}

/// A shape's frame, unless the shape cannot be a seed.
pub(super) fn checked_frame(shape: &Pattern) -> Result<Rect, BoardError> {
    let name = shape.name().to_owned();
    if shape.layer().is_empty() {
        return Err(BoardError::EmptyShape { name });
    }
    let frame = shape.frame();
    if frame.width.max(frame.height) > MAX_SIDE as i64 {
        let limit = MAX_SIDE;
        return Err(BoardError::SeedTooLarge { name, limit });
    }
    Ok(frame)
}

impl From<Seed> for Vec<String> {
    fn from(seed: Seed) -> Self {
        let letter = |&is_alive: &bool| if is_alive { 'O' } else { '.' };
        let rows = seed.cells.chunks(seed.width);
        rows.map(|row| row.iter().map(letter).collect()).collect()
    }
}

impl TryFrom<Vec<String>> for Seed {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let width = rows.first().map_or(0, String::len);
        if width == 0 || width.max(rows.len()) > MAX_SIDE {
            return Err("a seed is of an impossible size");
        }
        for row in &rows {
            if row.len() != width || !row.chars().all(|letter| matches!(letter, 'O' | '.')) {
                return Err("a seed is not a rectangle of cells");
            }
        }

        let is_alive = |x: usize, y: usize| rows[y].as_bytes()[x] == b'O';
        Ok(Self::from_fn(width, rows.len(), is_alive))
    }
}
