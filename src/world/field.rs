//! A dense rectangle of states, a byte a cell, shared between clones until one is changed.

use std::sync::Arc;

use super::{CellState, Cells, Overview, OverviewCache, Region, RowReader};
use crate::engine::{BoardError, CellRun, Edges, Grid, Layer, LayerBuilder, Point, Rect, Strain};

/// The most cells in a world that stores every one of them.
pub const MAX_DENSE_CELLS: u64 = 1 << 25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    grid: Grid,
    width: usize,
    states: Arc<Vec<CellState>>,
}

impl Field {
    pub fn new(grid: Grid) -> Result<Self, BoardError> {
        let Some(area) = grid.rect() else {
            return Err(BoardError::NeedsEdges { world: None });
        };
        Self::check_size(area)?;

        Ok(Self {
            grid,
            width: area.width as usize,
            states: Arc::new(vec![0; area.area() as usize]),
        })
    }

    /// Checks that a field can be as large as `area`.
    pub fn check_size(area: Rect) -> Result<(), BoardError> {
        let Rect { width, height, .. } = area;
        if area.area() > MAX_DENSE_CELLS {
            return Err(BoardError::AreaLimit {
                width: width as u64,
                height: height as u64,
                limit: MAX_DENSE_CELLS,
            });
        }

        // Each side has a limit of its own.
        Grid::new(Edges::Bounded, width as u64, height as u64)?;
        Ok(())
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.states.len() / self.width
    }

    pub fn row(&self, y: usize) -> &[CellState] {
        &self.states[y * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [CellState] {
        let width = self.width;
        &mut self.states_mut()[y * width..][..width]
    }

    /// The part of row `y` that is in `area`, which is on the board.
    fn row_in(&self, area: Rect, y: i64) -> &[CellState] {
        &self.row(y as usize)[area.x as usize..area.right() as usize]
    }

    fn states_mut(&mut self) -> &mut [CellState] {
        Arc::make_mut(&mut self.states).as_mut_slice()
    }

    /// Moves every row up, and the top ones around to the bottom.
    pub fn rotate_up(&mut self, rows: usize) {
        let cells = rows * self.width;
        self.states_mut().rotate_left(cells);
    }

    /// Takes `next` as its states, and leaves the old buffer there unless a clone still reads it.
    pub fn exchange(&mut self, next: &mut Vec<CellState>) {
        let new = Arc::new(std::mem::take(next));
        let old = std::mem::replace(&mut self.states, new);
        *next = Arc::into_inner(old).unwrap_or_default();
    }

    fn index(&self, point: Point) -> Option<usize> {
        let point = self.grid.resolve(point)?;
        Some(point.y as usize * self.width + point.x as usize)
    }

    pub fn get(&self, point: Point) -> CellState {
        match self.index(point) {
            Some(index) => self.states[index],
            None => 0,
        }
    }

    pub fn set(&mut self, point: Point, state: CellState) {
        if let Some(index) = self.index(point) {
            self.states_mut()[index] = state;
        }
    }

    /// Gives a state to the live cells of a layer, moved by `offset`.
    pub fn overlay(
        &mut self,
        cells: &Layer,
        offset: Point,
        state: CellState,
    ) -> Result<(), BoardError> {
        let Some(bounds) = cells.bounds() else {
            return Ok(());
        };
        self.grid.check_fit(bounds.moved(offset))?;

        // Unlike `set`, this asks only once whether the states are shared.
        let grid = self.grid;
        let width = self.width;
        let states = self.states_mut();
        for (point, _) in cells.cells() {
            if let Some(point) = grid.resolve(point.plus(offset)) {
                states[point.y as usize * width + point.x as usize] = state;
            }
        }
        Ok(())
    }

    pub fn erase(&mut self, area: Rect) {
        let area = self.on_board(area);
        for y in area.y..area.bottom() {
            self.row_mut(y as usize)[area.x as usize..area.right() as usize].fill(0);
        }
    }

    /// How many cells have a state that is wanted.
    pub fn count(&self, is_wanted: impl Fn(CellState) -> bool) -> u64 {
        let mut total = 0;
        // A byte-wide sum vectorizes far better than a word-wide one.
        for chunk in self.states.chunks(128) {
            let mut sum: u8 = 0;
            for &state in chunk {
                sum = sum.wrapping_add(is_wanted(state).into());
            }
            total += u64::from(sum);
        }
        total
    }

    /// The cells of `area` whose state is wanted, as the first strain.
    pub fn layer_of(&self, area: Rect, is_wanted: impl Fn(CellState) -> bool) -> Layer {
        let area = self.on_board(area);
        let mut layer = LayerBuilder::default();
        for y in area.y..area.bottom() {
            let row = self.row_in(area, y);
            let mut x = area.x;
            for alike in row.chunk_by(|&a, &b| is_wanted(a) == is_wanted(b)) {
                let run = CellRun {
                    start: Point::new(x, y),
                    length: alike.len() as i64,
                    strain: Strain::First,
                };
                if is_wanted(alike[0]) {
                    // Even a board one cell wide has far fewer tiles than the limit.
                    layer.push(run).ok();
                }
                x += run.length;
            }
        }
        layer.finish()
    }

    /// The memory that dropping this field would free while `other` lives on.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        match other {
            Some(other) if Arc::ptr_eq(&self.states, &other.states) => size_of::<Self>(),
            _ => size_of::<Self>() + self.states.len(),
        }
    }

    /// The part of an area that is on the board, which may be empty.
    fn on_board(&self, area: Rect) -> Rect {
        area.intersection(self.grid.extent()).unwrap_or_default()
    }
}

impl Cells for Field {
    fn state_at(&self, point: Point) -> CellState {
        self.get(point)
    }

    fn has_life(&self) -> bool {
        self.count(|state| state != 0) > 0
    }

    fn live_in(&self, area: Rect) -> Layer {
        self.layer_of(area, |state| state != 0)
    }

    fn rows(&self, area: Rect) -> Box<dyn RowReader + '_> {
        Box::new(FieldRows { field: self, area })
    }

    /// A block has the lowest state of the live cells in it.
    fn overview(&self, region: Region, _: &mut OverviewCache) -> Overview {
        let Region { blocks, shift } = region;
        let side = 1 << shift;
        let area = self.on_board(region.cells());

        let mut states = vec![0; blocks.area() as usize];
        let mut columns = vec![0; area.width as usize];
        for top in (area.y..area.bottom()).step_by(side) {
            columns.fill(0);
            for y in top..area.bottom().min(top + side as i64) {
                for (column, &state) in columns.iter_mut().zip(self.row_in(area, y)) {
                    *column = lower_live(*column, state);
                }
            }

            let block_x = (area.x >> shift) - blocks.x;
            let block_y = (top >> shift) - blocks.y;
            let row = &mut states[(block_y * blocks.width + block_x) as usize..];
            for (block, columns) in row.iter_mut().zip(columns.chunks(side)) {
                *block = columns.iter().copied().fold(0, lower_live);
            }
        }

        Overview {
            states,
            is_behind: false,
        }
    }
}

/// The lower of two states, where an empty cell counts as the highest.
#[inline]
fn lower_live(a: CellState, b: CellState) -> CellState {
    a.wrapping_sub(1).min(b.wrapping_sub(1)).wrapping_add(1)
}

struct FieldRows<'a> {
    field: &'a Field,
    area: Rect,
}

impl RowReader for FieldRows<'_> {
    fn read(&mut self, y: i64, base: CellState, row: &mut [CellState]) {
        for (cell, &state) in row.iter_mut().zip(self.field.row_in(self.area, y)) {
            // Always storing, and no check for overflow, lets the loop be vectorized.
            *cell = if state == 0 {
                *cell
            } else {
                base.wrapping_add(state)
            };
        }
    }
}
