//! Where a spaceship is in any generation.
//!
//! Its period and displacement are found once, from a copy that flies alone. After that, a jump
//! of any length costs a multiplication, and a look at a few cells says whether it is still there.

use crate::engine::{Board, Grid, Layer, Point, Progress, Rect, Strain};
use crate::lab::{Period, period};
use crate::session::BoardView;

/// The search runs between two frames, and these keep it short.
const LONGEST_PERIOD: u64 = 128;
const MOST_CELLS: u64 = 2000;
const LONGEST_SHIP: i64 = 256;
const LONGEST_SELECTION: i64 = 2048;
/// A selection with more separate objects was not meant to pick one of them.
const MOST_OBJECTS: usize = 8;
/// How many cells of each phase are looked for on the board.
const PROBES: usize = 64;

pub struct Trajectory {
    period: Period,
    /// The generation of the first phase.
    start: u64,
    /// Some live cells of each phase, less the distance that the ship has come.
    phases: Vec<Vec<Point>>,
    /// A rectangle that holds every phase, if it moves along at an even pace.
    envelope: Rect,
}

impl Trajectory {
    /// The trajectory of all that is selected, or else of one of the few objects that are.
    pub fn find(board: &BoardView, selection: Rect) -> Option<Self> {
        if selection.width.max(selection.height) > LONGEST_SELECTION {
            return None;
        }
        let cells = board.strain_cells()?.within(selection);
        let bounds = cells.bounds()?;
        let population: u64 = cells.population().iter().sum();
        if population > MOST_CELLS || bounds.width.max(bounds.height) > LONGEST_SHIP {
            return None;
        }

        if let Some(trajectory) = Self::of(&cells, board) {
            return Some(trajectory);
        }
        let objects = objects_of(&cells)?;
        objects.iter().find_map(|object| Self::of(object, board))
    }

    fn of(cells: &Layer, board: &BoardView) -> Option<Self> {
        let mut ship = Board::new(Grid::UNBOUNDED);
        ship.set_rules(board.rules());
        ship.overlay(cells, Point::default()).ok()?;

        let period = period(&ship, LONGEST_PERIOD, &Progress::default()).ok()??;
        if period.displacement == Point::default() {
            return None;
        }

        // A ship of two strains may take a while to settle on its colors.
        ship.step(period.lead_in).ok()?;
        let mut trajectory = Self {
            period,
            start: board.generation().checked_add(period.lead_in)?,
            phases: Vec::new(),
            envelope: ship.bounds()?,
        };
        for _ in 0..period.generations {
            trajectory.add_phase(&ship)?;
            ship.step(1).ok()?;
        }

        // What only turns into a ship later is not one yet.
        trajectory.is_on(board).then_some(trajectory)
    }

    fn add_phase(&mut self, ship: &Board) -> Option<()> {
        let offset = self.offset(self.phases.len() as i128);
        self.envelope = self.envelope.union(ship.bounds()?.moved(offset.negated()));

        let cells: Vec<Point> = ship.cells().map(|(cell, _)| cell.minus(offset)).collect();
        let stride = cells.len().div_ceil(PROBES);
        self.phases
            .push(cells.into_iter().step_by(stride).collect());
        Some(())
    }

    pub fn period(&self) -> Period {
        self.period
    }

    /// The generations since the first phase, which are negative before it.
    fn age_on(&self, board: &BoardView) -> i128 {
        i128::from(board.generation()) - i128::from(self.start)
    }

    /// How far the ship has come at an age. A distance that would overflow ends far off the plane.
    fn offset(&self, age: i128) -> Point {
        const FURTHEST: i128 = 1 << 62;

        let Point { x, y } = self.period.displacement;
        let generations = i128::from(self.period.generations);
        let along = |cells: i64| {
            let offset = (i128::from(cells) * age).div_euclid(generations);
            offset.clamp(-FURTHEST, FURTHEST) as i64
        };
        Point::new(along(x), along(y))
    }

    /// Where the ship is due. On a torus the middle of this is on the board, and the rest may
    /// hang over an edge.
    pub fn area_on(&self, board: &BoardView) -> Rect {
        let area = self.envelope.moved(self.offset(self.age_on(board)));
        match board.grid().resolve(area.center()) {
            Some(middle) => area.moved(middle.minus(area.center())),
            None => area,
        }
    }

    /// Whether the ship is where it is due, as far as the board is known.
    pub fn is_on(&self, board: &BoardView) -> bool {
        let age = self.age_on(board);
        let offset = self.offset(age);
        let phase = age.rem_euclid(self.phases.len() as i128) as usize;

        self.phases[phase].iter().all(|probe| {
            let cell = board.grid().resolve(probe.plus(offset));
            cell.is_some_and(|cell| board.may_be_alive(cell))
        })
    }
}

/// The groups of cells that are too far apart to share a neighbor, unless there are too many.
fn objects_of(cells: &Layer) -> Option<Vec<Layer>> {
    let mut rest = cells.clone();
    let mut objects = Vec::new();
    while !rest.is_empty() {
        if objects.len() == MOST_OBJECTS {
            return None;
        }
        objects.push(take_object(&mut rest)?);
    }
    Some(objects)
}

fn take_object(cells: &mut Layer) -> Option<Layer> {
    let mut object: Vec<(Point, Strain)> = Vec::new();
    let (first, _) = cells.cells().next()?;

    let mut candidates = vec![first];
    while let Some(cell) = candidates.pop() {
        if let Some(strain) = cells.get(cell) {
            cells.set(cell, None).ok()?;
            object.push((cell, strain));
            candidates.extend(Rect::spanning(cell, cell).grown(2).points());
        }
    }
    Layer::from_cells(object).ok()
}
