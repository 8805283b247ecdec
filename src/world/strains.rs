//! The engine's board as a world.

use super::{Brushes, Cells, Contest, CountKind, Counts, Kind, Look, Record, State, World};
use crate::engine::Strain::{First, Second};
use crate::engine::{Board, BoardError, Grid, Layer, Point, Progress, Rect, Rule, Rules, Strain};

pub static KIND: Kind = Kind {
    name: "strains",
    label: "Two Strains",
    summary: "Life with two species",
    about: "A dead cell with three live neighbors is born, and a live cell with two or three \
            survives. Both strains count as neighbors. A newborn takes the strain of most of its \
            parents. A cell is the territory of the strain that last lived on it.",
    hint: "Click or drag to draw, right-click for shapes, then press Space to start.",
    legend: &[
        ("User 1", Look::Strain(First)),
        ("User 2", Look::Strain(Second)),
    ],
    letters: ".OI",
    counts: &[
        CountKind {
            key: "first",
            label: "User 1",
            look: Look::Strain(First),
            heading: "Population",
        },
        CountKind {
            key: "second",
            label: "User 2",
            look: Look::Strain(Second),
            heading: "Population",
        },
        CountKind {
            key: "first_territory",
            label: "User 1",
            look: Look::Strain(First),
            heading: "Territory",
        },
        CountKind {
            key: "second_territory",
            label: "User 2",
            look: Look::Strain(Second),
            heading: "Territory",
        },
    ],
    settings: &[],
    brushes: Brushes::Strains,
    grid: Grid::STARTER,
    has_strains: true,
    rule: Some(Rule::LIFE),
    has_markers: false,
    has_selection: true,
    lettered_rule: None,
    build,
};

pub fn state_of(cell: Option<Strain>) -> State {
    match cell {
        None => 0,
        Some(First) => 1,
        Some(Second) => 2,
    }
}

pub fn cell_of(state: State) -> Option<Strain> {
    match state {
        1 => Some(First),
        2 => Some(Second),
        _ => None,
    }
}

fn build(record: &Record) -> Result<Box<dyn World>, BoardError> {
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
        &KIND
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
            ..Record::new(&KIND, self.grid())
        }
    }

    fn bytes_beyond(&self, other: Option<&dyn World>) -> usize {
        self.bytes_beyond(other.and_then(<dyn World>::downcast))
    }

    fn advance(&mut self, generations: u64, progress: &Progress) -> Result<(), BoardError> {
        self.advance(generations, progress, None)
    }

    fn paint(&mut self, points: &[Point], state: State) -> Result<(), BoardError> {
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
        let populations = &KIND.counts[..Strain::BOTH.len()];
        match self.territory_layer() {
            Some(_) => KIND.counts,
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
