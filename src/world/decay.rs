//! Cells that age and grow young again, instead of dying at once.

use std::ops::RangeInclusive;

use super::kind::KindId;
use super::{
    Automaton, Brushes, CellState, Cells, CountKind, Counts, Kind, Look, Record, World,
    step_repeatedly,
};
use crate::engine::Strain::First;
use crate::engine::{BoardError, Grid, Layer, Point, Progress, Rect};

/// A live cell's state is its age plus one.
const NEWBORN: CellState = 1;
const OLDEST: CellState = 9;
const YOUNG: RangeInclusive<CellState> = NEWBORN..=5;

pub static KIND: Kind = Kind {
    id: KindId::Decay,
    name: "decay",
    label: "Decay",
    summary: "Cells age and grow young again",
    about: "A cell has an age from 0 to 9, and 9 is dead. With three live neighbors it gets one \
            younger, with two it stays as it is, and otherwise it gets one older. A drawn cell \
            has age 0.",
    hint: "Drag to draw young cells, then press Space to watch them age.",
    legend: &[
        ("Age 0", Look::Strain(First)),
        ("Age 1", Look::Faded(First, 1)),
        ("Age 2", Look::Faded(First, 2)),
        ("Age 3", Look::Faded(First, 3)),
        ("Age 4", Look::Faded(First, 4)),
        ("Age 5", Look::Faded(First, 5)),
        ("Age 6", Look::Faded(First, 6)),
        ("Age 7", Look::Faded(First, 7)),
        ("Age 8", Look::Faded(First, 8)),
    ],
    letters: ".012345678",
    counts: &[
        CountKind {
            key: "alive",
            label: "Alive",
            // The difference between this count and the next is the old cells.
            look: Look::Faded(First, 7),
            heading: "Cells",
        },
        CountKind {
            key: "young",
            label: "Age 0 to 4",
            look: Look::Strain(First),
            heading: "Cells",
        },
    ],
    settings: &[],
    brushes: Brushes::Single,
    grid: Grid::STARTER,
    has_strains: false,
    rule: None,
    has_markers: false,
    has_selection: true,
    lettered_rule: Some("Decay"),
};

#[derive(Clone, Debug)]
struct Decay {
    ages: Automaton,
    generation: u64,
}

pub(super) fn build(record: &Record) -> Result<Box<dyn World>, BoardError> {
    let mut world = Decay {
        ages: Automaton::new(record.grid)?.rule(|age, live| Some(next_age(age, live))),
        generation: record.generation,
    };
    world.overlay(&record.cells, Point::default())?;
    world.overlay_states(&record.states, Point::default())?;
    Ok(Box::new(world))
}

fn next_age(age: u8, live_neighbors: usize) -> u8 {
    match live_neighbors {
        3 => age.saturating_sub(1),
        2 => age,
        _ => age + 1,
    }
}

/// The rule in terms of states, of which 0 is dead.
pub fn next_state(state: CellState, live_neighbors: usize) -> CellState {
    let age = state.checked_sub(NEWBORN).unwrap_or(Automaton::DEAD);
    match next_age(age, live_neighbors) {
        Automaton::DEAD.. => 0,
        age => age + NEWBORN,
    }
}

impl World for Decay {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn grid(&self) -> Grid {
        self.ages.field().grid()
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn counts(&self) -> Counts {
        let field = self.ages.field();
        let alive = field.count(|state| state != 0);
        let young = field.count(|state| YOUNG.contains(&state));
        Counts::new(&KIND, [alive, young])
    }

    fn cells(&self) -> &dyn Cells {
        self.ages.field()
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn record(&self) -> Record {
        Record {
            generation: self.generation,
            cells: self.cells().live_in(Rect::PLANE),
            states: self.states_in(Rect::PLANE),
            ..Record::new(&KIND, self.grid())
        }
    }

    fn bytes_beyond(&self, other: Option<&dyn World>) -> usize {
        let other = other.and_then(<dyn World>::downcast::<Self>);
        let other_field = other.map(|other| other.ages.field());
        self.ages.field().bytes_beyond(other_field)
    }

    fn advance(&mut self, generations: u64, progress: &Progress) -> Result<(), BoardError> {
        step_repeatedly(self.generation, generations, progress, || {
            self.ages.step(1);
            self.generation += 1;
            Ok(())
        })
    }

    fn paint(&mut self, points: &[Point], state: CellState) -> Result<(), BoardError> {
        for &point in points {
            self.ages.field_mut().set(point, state.min(OLDEST));
        }
        Ok(())
    }

    fn overlay(&mut self, cells: &Layer, offset: Point) -> Result<(), BoardError> {
        self.ages.field_mut().overlay(cells, offset, NEWBORN)
    }

    fn erase(&mut self, area: Rect) {
        self.ages.field_mut().erase(area);
    }

    fn states_in(&self, area: Rect) -> Vec<Layer> {
        let mut states = Vec::new();
        for wanted in NEWBORN..=OLDEST {
            states.push(self.ages.field().layer_of(area, |state| state == wanted));
        }
        states
    }

    fn overlay_states(&mut self, states: &[Layer], offset: Point) -> Result<(), BoardError> {
        for (state, cells) in (NEWBORN..=OLDEST).zip(states) {
            self.ages.field_mut().overlay(cells, offset, state)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Edges, Soup};

    /// A world from rows of ages joined by `/`, where 9 is dead.
    fn world_of(edges: Edges, ages: &str) -> Box<dyn World> {
        let rows: Vec<&str> = ages.split('/').collect();
        let grid = Grid::new(edges, rows[0].len() as u64, rows.len() as u64).unwrap();

        let mut world = Record::new(&KIND, grid).build().unwrap();
        for (point, digit) in grid.extent().points().zip(rows.concat().bytes()) {
            let age = digit - b'0';
            world.paint(&[point], (age + 1) % 10).unwrap();
        }
        world
    }

    fn ages_of(world: &dyn World) -> String {
        let lines = world.downcast::<Decay>().unwrap().ages.to_string();
        lines.trim().replace('\n', "/")
    }

    #[test]
    fn every_vector_ages_as_given() {
        let table = include_str!("../../tests/vectors/decay.tsv");
        let rows: Vec<&str> = table.lines().skip(1).collect();
        assert!(rows.len() > 5);

        for row in rows {
            let fields: Vec<&str> = row.split('\t').collect();
            let [generations, before, after] = fields[..] else {
                panic!("{row} does not have three fields");
            };
            let generations = generations.parse().unwrap();

            let mut world = world_of(Edges::Bounded, before);
            world.advance(generations, &Progress::default()).unwrap();

            assert_eq!(ages_of(&*world), after);
        }
    }

    #[test]
    fn sowing_across_the_seam_replaces_the_cells_on_both_sides() {
        let mut world = world_of(Edges::Wrap, "1234/1234/1234");

        world
            .fill_random(Rect::new(3, 2, 2, 2), Soup::new(0.0, 1))
            .unwrap();

        assert_eq!(ages_of(&*world), "9239/1234/9239");
    }
}
