//! Gliders that have left a soup are taken off its board, since stepping them costs as much as
//! stepping the rest. Their places are worked out instead, and one goes back on the board before
//! anything can reach it, so no result depends on this.

use std::sync::Arc;

use super::catalog::{Catalog, CatalogEntry};
use super::cycle::{StrainCell, bounds, cropped, list_cells};
use super::groups::INFLUENCE;
use crate::engine::{Board, BoardError, Edges, Layer, PASS, Point, Progress, Rect, Strain};

/// The most generations between two calls of [`EscapedGliders::update`]. It is a number of whole passes,
/// and a multiple of most objects' periods.
pub const STRIDE: u64 = 3 * PASS as u64;

const GLIDER_CELLS: u32 = 5;
const GLIDER_ROWS: usize = 3;
const GLIDER_PERIOD: i64 = 4;
/// Nothing further from a glider than this can affect it within a stride.
const SAFE_DISTANCE: i64 = STRIDE as i64 + STRIDE as i64 / GLIDER_PERIOD + INFLUENCE;
/// Each is checked against all others, so a gun's further gliders stay on the board.
const MAX_ESCAPEES: usize = 32;

struct EscapedGlider {
    entry: Arc<CatalogEntry>,
    /// Where it was when it was taken off, and at what generation.
    corner: Point,
    generation: u64,
}

impl EscapedGlider {
    fn age(&self, board: &Board) -> i64 {
        (board.generation() - self.generation) as i64
    }

    fn cells(&self, board: &Board) -> impl Iterator<Item = StrainCell> {
        let cells = self.entry.cycle.cells_at(self.age(board));
        cells.map(|(at, strain)| (at.plus(self.corner), strain))
    }

    /// A rectangle around all phases of its present period.
    fn area(&self, board: &Board) -> Rect {
        let laps = self.age(board) / GLIDER_PERIOD;
        let Point { x, y } = self.entry.cycle.displacement;
        let traveled = Point::new(x * laps, y * laps);
        self.entry.reach.moved(self.corner.plus(traveled))
    }

    fn put_back(&self, board: &mut Board) -> Result<(), BoardError> {
        let cells = Layer::from_cells(self.cells(board))?;
        board.overlay(&cells, Point::default())
    }
}

#[derive(Default)]
pub struct EscapedGliders(Vec<EscapedGlider>);

impl EscapedGliders {
    /// Takes lone gliders off the board, and puts back those that are no longer alone.
    pub fn update(&mut self, board: &mut Board, catalog: &mut Catalog) -> Result<(), BoardError> {
        if board.grid().edges() != Edges::Unbounded || board.layer().tree().is_some() {
            return Ok(());
        }
        while let Some(index) = self.first_in_danger(board)? {
            self.0.swap_remove(index).put_back(board)?;
        }

        for cells in glider_sized_tiles(board)? {
            if self.0.len() == MAX_ESCAPEES {
                break;
            }
            let Some(entry) = catalog.look_up(&cropped(&cells), GLIDER_PERIOD as u64)? else {
                continue;
            };
            let Point { x, y } = entry.cycle.displacement;
            if entry.cycle.period() != GLIDER_PERIOD || x.abs().max(y.abs()) != 1 {
                continue;
            }

            let escapee = EscapedGlider {
                entry,
                corner: bounds(&cells).corner(),
                generation: board.generation(),
            };
            // The others are at a safe distance from it, as from all that is on the board.
            let surroundings = escapee.area(board).grown(SAFE_DISTANCE + GLIDER_PERIOD);
            if cells_within(board, surroundings)? == GLIDER_CELLS {
                board.erase(bounds(&cells));
                self.0.push(escapee);
            }
        }
        Ok(())
    }

    fn first_in_danger(&self, board: &Board) -> Result<Option<usize>, BoardError> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let occupied = occupied_area(board)?;
        let areas: Vec<Rect> = self.0.iter().map(|escapee| escapee.area(board)).collect();
        for (index, area) in areas.iter().enumerate() {
            let surroundings = area.grown(SAFE_DISTANCE);
            let is_near = |other: &Rect| surroundings.intersection(*other).is_some();
            if areas[index + 1..].iter().any(is_near) {
                return Ok(Some(index));
            }
            if is_near(&occupied) && cells_within(board, surroundings)? > 0 {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub fn have(&self, strain: Strain) -> bool {
        self.0.iter().any(|escapee| escapee.entry.cycle.has(strain))
    }

    /// Where their cells would be on the board.
    pub fn cells(&self, board: &Board) -> impl Iterator<Item = StrainCell> {
        self.0.iter().flat_map(|escapee| escapee.cells(board))
    }

    pub fn put_back(&self, board: &mut Board) -> Result<(), BoardError> {
        self.0
            .iter()
            .try_for_each(|escapee| escapee.put_back(board))
    }
}

/// A rectangle around the tiles that have life. Most escapees are far outside it.
fn occupied_area(board: &Board) -> Result<Rect, BoardError> {
    let layer = board.layer().tiled(&Progress::default())?;
    let mut keys = layer.tiles().map(|(key, _)| key);
    let Some(mut least) = keys.next() else {
        return Ok(Rect::default());
    };
    let mut greatest = least;
    for key in keys {
        least.x = least.x.min(key.x);
        least.y = least.y.min(key.y);
        greatest.x = greatest.x.max(key.x);
        greatest.y = greatest.y.max(key.y);
    }
    Ok(least.rect().union(greatest.rect()))
}

/// It copies nothing, since it is asked of every escapee in every stride.
fn cells_within(board: &Board, area: Rect) -> Result<u32, BoardError> {
    let mut count = 0;
    for (key, tile) in board.layer().tiled_in(area)?.tiles_in(area) {
        let Some(part) = key.rect().intersection(area) else {
            continue;
        };
        let part = part.moved(key.rect().corner().negated());
        let columns = ((1 << part.width) - 1) << part.x;
        for row in &tile.alive[part.y as usize..part.bottom() as usize] {
            count += (row & columns).count_ones();
        }
    }
    Ok(count)
}

/// The cells of each tile that may hold just a glider.
fn glider_sized_tiles(board: &Board) -> Result<Vec<Vec<StrainCell>>, BoardError> {
    let mut found = Vec::new();
    let layer = board.layer().tiled(&Progress::default())?;
    for (key, tile) in layer.tiles_of_population(GLIDER_CELLS) {
        let live_rows = tile.alive.iter().filter(|&&row| row != 0);
        if live_rows.count() != GLIDER_ROWS {
            continue;
        }
        let mut cells = Vec::with_capacity(GLIDER_CELLS as usize);
        list_cells(key, tile, &mut cells);
        found.push(cells);
    }
    Ok(found)
}
