//! The phases of cells that come back, alone on the plane.

use crate::engine::{
    Board, BoardError, Engine, Grid, Layer, PASS, Point, Progress, Rect, Rules, Strain, Tile,
    TileKey,
};

/// The most cells in all phases together, which bounds both the search and its result.
const MAX_CELLS: u64 = 2_000_000;

pub type StrainCell = (Point, Strain);

#[derive(Debug)]
pub struct Cycle {
    /// One period, strains included. Each phase is in reading order.
    pub phases: Vec<Vec<StrainCell>>,
    pub displacement: Point,
}

impl Cycle {
    /// The cycle that `cells` are in from the start, if it takes at most `limit` generations.
    /// They must be in reading order.
    pub fn find(
        cells: &[StrainCell],
        rules: Rules,
        limit: u64,
    ) -> Result<Option<Self>, BoardError> {
        let start = alone(cells, rules)?;
        let area = bounds(cells);

        // `ahead` runs in whole passes and reports its populations. `board` follows it only to the
        // generations that have the population of the start.
        let mut ahead = start.clone();
        let mut board = start.clone();
        let mut samples = Vec::new();
        let mut cells_seen = 0;
        for period in 1..=limit {
            if samples.is_empty() {
                ahead.advance(PASS as u64, &Progress::default(), Some(&mut samples))?;
            }
            let counts = samples.remove(0).population();
            cells_seen += counts[0] + counts[1];
            if counts == [0, 0] || cells_seen > MAX_CELLS {
                break;
            }
            if counts != start.population() {
                continue;
            }

            board.step(period - board.generation())?;
            let later = board.bounds().unwrap_or_default();
            if (later.width, later.height) != (area.width, area.height) {
                continue;
            }
            let displacement = later.corner().minus(area.corner());
            if board.cells().eq(moved(cells, displacement)) {
                return Ok(Some(Self {
                    phases: phases(start, period)?,
                    displacement,
                }));
            }
        }
        Ok(None)
    }

    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub fn is_moving(&self) -> bool {
        self.displacement != Point::default()
    }

    /// Whether a strain lives in any phase.
    pub fn has(&self, strain: Strain) -> bool {
        self.phases.iter().flatten().any(|cell| cell.1 == strain)
    }

    /// In cells a generation, along x and y. Equal speeds are equal fractions, so they round alike.
    pub fn velocity(&self) -> [f64; 2] {
        let Point { x, y } = self.displacement;
        [x, y].map(|distance| distance as f64 / self.period() as f64)
    }

    /// The cells so many generations after the first phase, or before it.
    pub fn cells_at(&self, age: i64) -> impl Iterator<Item = StrainCell> {
        let laps = age.div_euclid(self.period());
        let offset = Point::new(self.displacement.x * laps, self.displacement.y * laps);
        moved(&self.phases[age.rem_euclid(self.period()) as usize], offset)
    }

    /// The smallest rectangle around all phases.
    pub fn reach(&self) -> Rect {
        let all = self.phases.iter().map(|phase| bounds(phase));
        all.reduce(Rect::union).unwrap_or_default()
    }
}

fn phases(mut board: Board, period: u64) -> Result<Vec<Vec<StrainCell>>, BoardError> {
    let mut phases = vec![board.cells().collect()];
    for _ in 1..period {
        board.step(1)?;
        phases.push(board.cells().collect());
    }
    Ok(phases)
}

/// The plane, with nothing but these cells on it.
pub fn alone(cells: &[StrainCell], rules: Rules) -> Result<Board, BoardError> {
    let mut board = plane_with(&Layer::from_cells(cells.iter().copied())?, rules)?;
    board.set_engine(Engine::Tiles);
    Ok(board)
}

/// The same for a layer, on whichever engine suits it.
pub fn plane_with(cells: &Layer, rules: Rules) -> Result<Board, BoardError> {
    let mut board = Board::new(Grid::UNBOUNDED);
    board.set_rules(rules);
    board.overlay(cells, Point::default())?;
    Ok(board)
}

pub fn population(board: &Board) -> u64 {
    let [first, second] = board.population();
    first.saturating_add(second)
}

pub fn bounds(cells: &[StrainCell]) -> Rect {
    let Some(&(first, _)) = cells.first() else {
        return Rect::default();
    };
    let mut least = first;
    let mut greatest = first;
    for (at, _) in cells {
        least = Point::new(least.x.min(at.x), least.y.min(at.y));
        greatest = Point::new(greatest.x.max(at.x), greatest.y.max(at.y));
    }
    Rect::spanning(least, greatest)
}

/// Adds the cells of a tile to a list, in reading order.
pub fn list_cells(key: TileKey, tile: &Tile, cells: &mut Vec<StrainCell>) {
    let corner = key.rect().corner();
    for (y, (&alive, &second)) in (corner.y..).zip(tile.alive.iter().zip(&tile.second)) {
        let mut unlisted = alive;
        while unlisted != 0 {
            let x = unlisted.trailing_zeros();
            let strain = Strain::BOTH[(second >> x & 1) as usize];
            cells.push((Point::new(corner.x + i64::from(x), y), strain));
            unlisted &= unlisted - 1;
        }
    }
}

pub fn moved(cells: &[StrainCell], offset: Point) -> impl Iterator<Item = StrainCell> {
    cells
        .iter()
        .map(move |&(at, strain)| (at.plus(offset), strain))
}

/// The same cells in reading order, counted from their top-left corner.
pub fn cropped(cells: &[StrainCell]) -> Vec<StrainCell> {
    let mut cells: Vec<StrainCell> = moved(cells, bounds(cells).corner().negated()).collect();
    cells.sort_unstable_by_key(|(at, _)| (at.y, at.x));
    cells
}
