//! The general ten-state world, whose behavior is an ordered list of rules.

mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use self::table::TransitionTable;
use super::{CellState, Field};
use crate::engine::{BoardError, Grid, Point};

/// One of the rules, by what it needs to know about a cell's neighbors.
#[derive(Clone)]
enum Clause {
    Counting(Arc<dyn Fn(u8, usize) -> Option<u8> + Send + Sync>),
    Looking(Arc<dyn Fn(u8, [u8; 8]) -> Option<u8> + Send + Sync>),
}

/// A board of cells in states 0 to 9, of which 9 is dead, that follows rules of your own.
///
/// Each rule looks at a cell and its neighbors, and gives a new state or passes. The first
/// answer wins, and with none the cell stays as it is. A state above 9 counts as 9.
///
/// ```
/// use duolife::{Automaton, Edges, Grid};
///
/// let mut fire = Automaton::new(Grid::new(Edges::Bounded, 5, 1)?)?
///     .rule(|state, _| (state < Automaton::DEAD).then_some(state + 1))
///     .rule(|_, live_neighbors| (live_neighbors > 0).then_some(0));
/// fire.set((0, 0), 0);
/// fire.step(2);
/// assert_eq!(fire.to_string(), "21099\n");
/// # Ok::<(), duolife::BoardError>(())
/// ```
#[derive(Clone)]
pub struct Automaton {
    /// Each state plus one, and 0 for dead, as in every other world.
    field: Field,
    clauses: Vec<Clause>,
}

/// A state as the field holds it.
fn stored(state: u8) -> CellState {
    if state < Automaton::DEAD {
        state + 1
    } else {
        0
    }
}

/// A state as rules and callers see it.
fn public(stored: CellState) -> u8 {
    stored.checked_sub(1).unwrap_or(Automaton::DEAD)
}

impl Automaton {
    /// The state of a dead cell, and of every cell off a bounded board.
    pub const DEAD: u8 = 9;

    /// A dead board with no rules.
    ///
    /// # Errors
    /// The grid is unbounded, or has more than 33,554,432 cells.
    pub fn new(grid: Grid) -> Result<Self, BoardError> {
        Ok(Self {
            field: Field::new(grid)?,
            clauses: Vec::new(),
        })
    }

    /// Adds a rule that sees a cell's state and how many of its neighbors are alive.
    ///
    /// It must give the same answer to the same question: while all rules are of this sort, their
    /// answers are put in a table and many cells are looked up at once.
    #[must_use]
    pub fn rule(mut self, rule: impl Fn(u8, usize) -> Option<u8> + Send + Sync + 'static) -> Self {
        self.clauses.push(Clause::Counting(Arc::new(rule)));
        self
    }

    /// Adds a rule that sees a cell's state and its eight neighbors' states in reading order.
    /// Such a rule is called cell by cell, which is much slower.
    #[must_use]
    pub fn neighbor_rule(
        mut self,
        rule: impl Fn(u8, [u8; 8]) -> Option<u8> + Send + Sync + 'static,
    ) -> Self {
        self.clauses.push(Clause::Looking(Arc::new(rule)));
        self
    }

    /// The state of a cell. Points wrap on a wrapping board.
    pub fn get(&self, point: impl Into<Point>) -> u8 {
        public(self.field.get(point.into()))
    }

    /// Sets the state of a cell. Off a bounded board it does nothing.
    pub fn set(&mut self, point: impl Into<Point>, state: u8) {
        self.field.set(point.into(), stored(state));
    }

    /// Steps some generations.
    pub fn step(&mut self, generations: u64) {
        let table = self.table();
        let mut next = Vec::new();
        for _ in 0..generations {
            next.resize(self.field.width() * self.field.height(), 0);
            match &table {
                Some(table) => table::step(&self.field, table, &mut next),
                None => self.ask_all(&mut next),
            }
            self.field.exchange(&mut next);
        }
    }

    pub(super) fn field(&self) -> &Field {
        &self.field
    }

    pub(super) fn field_mut(&mut self) -> &mut Field {
        &mut self.field
    }

    /// What the rules make of a cell, as the field holds it.
    fn ask(&self, state: u8, neighbors: [u8; 8]) -> CellState {
        let live_neighbors = neighbors
            .iter()
            .filter(|&&neighbor| neighbor != Self::DEAD)
            .count();

        for clause in &self.clauses {
            let answer = match clause {
                Clause::Counting(rule) => rule(state, live_neighbors),
                Clause::Looking(rule) => rule(state, neighbors),
            };
            if let Some(answer) = answer {
                return stored(answer);
            }
        }
        stored(state)
    }

    fn ask_all(&self, next: &mut [CellState]) {
        let points = self.field.grid().extent().points();
        for (point, next) in points.zip(next) {
            let neighbors = point.neighbors().map(|neighbor| self.get(neighbor));
            *next = self.ask(self.get(point), neighbors);
        }
    }

    /// Every answer that the rules can give, if all of them only count neighbors.
    fn table(&self) -> Option<TransitionTable> {
        let mut clauses = self.clauses.iter();
        if clauses.any(|clause| matches!(clause, Clause::Looking(_))) {
            return None;
        }

        let mut table = TransitionTable::default();
        for (live_neighbors, answers) in table.iter_mut().enumerate() {
            let mut neighbors = [Self::DEAD; 8];
            neighbors[..live_neighbors].fill(0);
            for stored_state in 0..=Self::DEAD {
                answers[usize::from(stored_state)] = self.ask(public(stored_state), neighbors);
            }
        }
        Some(table)
    }
}

/// One line for each row, and one digit for each cell.
impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.field.height() {
            for &state in self.field.row(y) {
                write!(f, "{}", public(state))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.field.grid();
        write!(f, "Automaton({grid}, {} rules)", self.clauses.len())
    }
}
