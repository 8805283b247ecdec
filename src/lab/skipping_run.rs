//! A run that leaves out whole cycles once its shape has repeated, since they only move it.

use super::period::displacement;
use crate::engine::{Board, BoardError, Progress};

/// How many generations a run steps between looks for a repeat.
const STRIDE: u64 = 256;
/// Past this age it stops looking, so that the engine can leap.
const MAX_SEARCHED_AGE: u64 = 8192;

pub struct SkippingRun {
    board: Board,
    /// The generations that have been stepped or left out.
    age: u64,
    /// The last generation that will be asked for.
    end: u64,
    /// An earlier state. They get ever further apart, so that any cycle fits between two of them.
    checkpoint: Board,
    /// A number of generations after which the shape repeats.
    cycle: Option<u64>,
}

impl SkippingRun {
    /// The board must be at generation 0.
    pub fn new(board: Board, end: u64) -> Self {
        Self {
            checkpoint: board.clone(),
            board,
            age: 0,
            end,
            cycle: None,
        }
    }

    /// The live cells of each strain at a generation, which may not be before the last one asked for.
    pub fn population_at(&mut self, age: u64, progress: &Progress) -> Result<[u64; 2], BoardError> {
        progress.check()?;
        while self.cycle.is_none() && self.age < MAX_SEARCHED_AGE {
            let next_look = (self.age + 1).next_multiple_of(STRIDE);
            if next_look > age {
                break;
            }
            self.advance_to(next_look, progress)?;
            self.look_for_repeat()?;
        }
        self.advance_to(age, progress)?;
        Ok(self.board.population())
    }

    fn advance_to(&mut self, age: u64, progress: &Progress) -> Result<(), BoardError> {
        let distance = age.saturating_sub(self.age);
        let (distance, remaining) = match self.cycle {
            Some(cycle) => (distance % cycle, 0),
            None => (distance, self.end.saturating_sub(age)),
        };
        self.board
            .advance_part_way(distance, remaining, progress, None)?;
        self.age = age;
        Ok(())
    }

    fn look_for_repeat(&mut self) -> Result<(), BoardError> {
        let distance = self.age - self.checkpoint.generation();
        if displacement(&self.checkpoint, &self.board)?.is_some() {
            self.cycle = Some(distance);
        } else if distance >= self.checkpoint.generation() {
            self.checkpoint = self.board.clone();
        }
        Ok(())
    }
}
