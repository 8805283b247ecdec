//! A shape that competes or is bred: a rectangle of cells, dead margins included.
//!
//! A game in the arena gives all of a seed's cells to one strain, so only a seed that is bred for
//! partnership has cells of the second.

use serde::{Deserialize, Serialize};

use crate::engine::{BoardError, Layer, Orientation, Point, Rect, Strain};
use crate::pattern::Pattern;

/// The longest side of a seed. A game's cost grows with its cube.
pub const MAX_SIDE: usize = 200;

/// Each side is from 1 to [`MAX_SIDE`]. It is stored as its rows, of `.`, `O` and `I`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Seed {
    width: usize,
    height: usize,
    /// In reading order.
    cells: Vec<Option<Strain>>,
    /// The same cells as a list, which is what every game starts from.
    live: Vec<Point>,
}

impl Seed {
    /// Asks `cell_at` about each column and row, in reading order.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut cell_at: impl FnMut(usize, usize) -> Option<Strain>,
    ) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        let mut live = Vec::new();
        for y in 0..height {
            for x in 0..width {
                let cell = cell_at(x, y);
                cells.push(cell);
                if cell.is_some() {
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

    /// A shape's frame, with all of its live cells given to the first strain.
    pub fn of(shape: &Pattern) -> Result<Self, BoardError> {
        let frame = checked_frame(shape)?;
        let cell_at = |x: usize, y: usize| {
            let point = frame.corner().plus(Point::new(x as i64, y as i64));
            shape.layer().get(point).map(|_| Strain::First)
        };
        let width = frame.width as usize;
        let height = frame.height as usize;
        Ok(Self::from_fn(width, height, cell_at))
    }

    /// A shape that keeps its frame as RLE.
    pub fn to_pattern(&self) -> Result<Pattern, BoardError> {
        Ok(Pattern::framed(self.to_layer()?, self.frame()))
    }

    pub fn to_layer(&self) -> Result<Layer, BoardError> {
        let strains = self.cells.iter().flatten().copied();
        Layer::from_cells(self.live.iter().copied().zip(strains))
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

    /// In reading order.
    pub fn cells(&self) -> &[Option<Strain>] {
        &self.cells
    }

    pub fn cell(&self, x: usize, y: usize) -> Option<Strain> {
        self.cells[y * self.width + x]
    }

    /// A seed of the same size with these cells, in reading order.
    pub fn with_cells(&self, cells: &[Option<Strain>]) -> Self {
        Self::from_fn(self.width, self.height, |x, y| cells[y * self.width + x])
    }

    pub fn turned(&self, orientation: Orientation) -> Self {
        let (width, height) = self.size_when_turned(orientation);
        let mut cells = vec![None; self.area()];
        let strains = self.cells.iter().flatten();
        for (point, &strain) in self.live_cells_when_turned(orientation).zip(strains) {
            cells[point.y as usize * width + point.x as usize] = Some(strain);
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
        let letter = |cell: &Option<Strain>| match cell {
            None => '.',
            Some(Strain::First) => 'O',
            Some(Strain::Second) => 'I',
        };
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
            if row.len() != width || !row.chars().all(|letter| matches!(letter, '.' | 'O' | 'I')) {
                return Err("a seed is not a rectangle of cells");
            }
        }

        let cell_at = |x: usize, y: usize| match rows[y].as_bytes()[x] {
            b'O' => Some(Strain::First),
            b'I' => Some(Strain::Second),
            _ => None,
        };
        Ok(Self::from_fn(width, rows.len(), cell_at))
    }
}
