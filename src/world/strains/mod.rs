//! The engine's board as a world.

mod kind;

pub use kind::STRAINS;

use super::{CellState, Cells, Contest, CountKind, Counts, Kind, Record, World, cell_of};
use crate::engine::{Board, BoardError, Grid, Layer, Point, Progress, Rect, Rules, Strain};

pub fn build(record: &Record) -> Result<Box<dyn World>, BoardError> {
    let mut board = Board::new(record.grid);
    board.set_rules(record.rules);
    board.set_generation(record.generation);
    board.overlay(&record.cells, Point::default())?;
    board.set_territory(record.territory.as_ref())?;
    Ok(Box::new(board))
}

/// Where a method here seems to call itself, it calls the board's own method of that name.
impl World for Board {
    fn kind(&self) -> &'static Kind {
        STRAINS
    }

    fn grid(&self) -> Grid {
        self.grid()
    }

    fn generation(&self) -> u64 {
        self.generation()
    }

    fn counts(&self) -> Counts {
        match self.territory() {
            Some(territory) => Counts::of_contest(self.population(), territory),
            None => Counts::of_population(self.population()),
        }
    }

    fn cells(&self) -> &dyn Cells {
        self.layer()
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn record(&self) -> Record {
        Record {
            rules: self.rules(),
            generation: self.generation(),
            cells: self.layer().clone(),
            territory: self.territory_layer().cloned(),
            ..Record::new(STRAINS, self.grid())
        }
    }

    fn bytes_beyond(&self, other: Option<&dyn World>) -> usize {
        self.bytes_beyond(other.and_then(<dyn World>::downcast))
    }

    fn advance(&mut self, generations: u64, progress: &Progress) -> Result<(), BoardError> {
        self.advance(generations, progress, None)
    }

    fn paint(&mut self, points: &[Point], state: CellState) -> Result<(), BoardError> {
        for &point in points {
            self.set(point, cell_of(state))?;
        }
        Ok(())
    }

    fn overlay(&mut self, cells: &Layer, offset: Point) -> Result<(), BoardError> {
        self.overlay(cells, offset)
    }

    fn erase(&mut self, area: Rect) {
        self.erase(area);
    }

    fn rules(&self) -> Rules {
        self.rules()
    }

    fn tracked_counts(&self) -> &'static [CountKind] {
        let populations = &STRAINS.counts[..Strain::BOTH.len()];
        match self.territory_layer() {
            Some(_) => STRAINS.counts,
            None => populations,
        }
    }

    fn contest(&self) -> Option<&dyn Contest> {
        Some(self)
    }

    fn contest_mut(&mut self) -> Option<&mut dyn Contest> {
        Some(self)
    }
}

impl Contest for Board {
    fn board(&self) -> &Board {
        self
    }

    fn board_mut(&mut self) -> &mut Board {
        self
    }
}
