//! A world as plain data. Files store it, and resizing or switching a world goes through it.

use std::collections::BTreeMap;

use super::{Kind, Marker, STRAINS, Setting};
use crate::engine::{Board, BoardError, Grid, Layer, Point, Rules};

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub kind: &'static Kind,
    pub grid: Grid,
    pub rules: Rules,
    pub generation: u64,
    /// Every live cell.
    pub cells: Layer,
    /// In a world that shows its past, how many generations before the present one those cells are.
    pub lag: Option<u64>,
    /// For a kind with lettered states, the cells in each state from 1 up.
    pub states: Vec<Layer>,
    pub territory: Option<Layer>,
    pub markers: Vec<Marker>,
    pub settings: BTreeMap<String, f64>,
    /// With the generation, the whole of a world's random state.
    pub seed: u64,
}

impl Default for Record {
    fn default() -> Self {
        Self::new(STRAINS, Grid::UNBOUNDED)
    }
}

impl Record {
    pub fn new(kind: &'static Kind, grid: Grid) -> Self {
        Self {
            kind,
            grid,
            rules: Rules::default(),
            generation: 0,
            cells: Layer::default(),
            lag: None,
            states: Vec::new(),
            territory: None,
            markers: Vec::new(),
            settings: BTreeMap::new(),
            seed: 0,
        }
    }

    /// The value that it gives a setting, or else the setting's default.
    pub fn setting(&self, setting: &Setting) -> Result<f64, BoardError> {
        let value = self.settings.get(setting.key).unwrap_or(&setting.default);
        setting.check(*value)
    }

    /// The same world with nothing in it, at generation 0.
    pub fn emptied(self) -> Self {
        Self {
            rules: self.rules,
            settings: self.settings,
            seed: self.seed,
            ..Self::new(self.kind, self.grid)
        }
    }

    /// Moves everything by `offset` onto `grid`, and drops what is then off the board.
    pub fn cropped(mut self, grid: Grid, offset: Point) -> Result<Self, BoardError> {
        let kept = grid.extent().moved(offset.negated());

        self.cells = self.cells.within(kept);
        for layer in self.states.iter_mut().chain(&mut self.territory) {
            *layer = layer.within(kept);
        }
        self.markers.retain(|marker| kept.contains(marker.at));

        self.placed(grid, offset)
    }

    /// Moves everything by `offset` onto `grid`. It wraps on a wrapping grid, and must fit.
    pub fn placed(mut self, grid: Grid, offset: Point) -> Result<Self, BoardError> {
        self.grid = grid;
        self.cells = cells_placed(&self.cells, grid, offset)?;
        for layer in &mut self.states {
            *layer = cells_placed(layer, grid, offset)?;
        }
        if let Some(territory) = &mut self.territory {
            *territory = territory_placed(territory, grid, offset)?;
        }
        for marker in &mut self.markers {
            *marker = marker.placed(grid, offset)?;
        }
        Ok(self)
    }
}

fn cells_placed(cells: &Layer, grid: Grid, offset: Point) -> Result<Layer, BoardError> {
    let mut board = Board::new(grid);
    board.overlay(cells, offset)?;
    Ok(board.into_layer())
}

/// Territory moved by `offset` onto `grid`. Unlike cells, it is cropped if it does not fit.
pub(super) fn territory_placed(
    territory: &Layer,
    grid: Grid,
    offset: Point,
) -> Result<Layer, BoardError> {
    if let Some(bounds) = territory.bounds()
        && grid.check_fit(bounds.moved(offset)).is_err()
    {
        let kept = grid.extent().moved(offset.negated());
        return cells_placed(&territory.within(kept), grid, offset);
    }
    cells_placed(territory, grid, offset)
}
