//! What a side can do on its turn.

use super::error::DuelError;
use crate::engine::{Board, Point, Strain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Pass,
    Kill(Point),
    /// Brings a dead cell to life, at the price of two of the mover's own.
    Birth(Point, [Point; 2]),
}

/// A move that a side has committed itself to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedMove {
    pub by: Strain,
    pub chosen: Move,
    /// Whose cell a kill took.
    pub victim: Option<Strain>,
}

/// What a move would lead to.
pub struct MoveForecast {
    /// The board with the move made.
    pub moved: Board,
    /// The board after the step that follows.
    pub next: Board,
}

impl Move {
    pub fn forecast(self, board: &Board, by: Strain) -> Result<MoveForecast, DuelError> {
        let mut moved = board.clone();
        self.make(&mut moved, by)?;

        let mut next = moved.clone();
        next.step(1)?;
        Ok(MoveForecast { moved, next })
    }

    /// Each cell that the move touches, with what it becomes.
    pub fn changes(self, by: Strain) -> Vec<(Point, Option<Strain>)> {
        match self {
            Self::Pass => Vec::new(),
            Self::Kill(cell) => vec![(cell, None)],
            Self::Birth(cell, [one, other]) => vec![(cell, Some(by)), (one, None), (other, None)],
        }
    }

    /// Makes the move on a board, without the step that follows it.
    pub fn make(self, board: &mut Board, by: Strain) -> Result<(), DuelError> {
        match self {
            Self::Pass => Ok(()),
            Self::Kill(cell) => kill(board, cell),
            Self::Birth(cell, price) => give_birth(board, by, cell, price),
        }
    }
}

fn kill(board: &mut Board, cell: Point) -> Result<(), DuelError> {
    if board.get(cell).is_none() {
        return Err(DuelError::NothingToKill);
    }
    board.set(cell, None)?;
    Ok(())
}

fn give_birth(
    board: &mut Board,
    by: Strain,
    cell: Point,
    [one, other]: [Point; 2],
) -> Result<(), DuelError> {
    if board.get(cell).is_some() {
        return Err(DuelError::AlreadyAlive);
    }
    let owns_both = board.get(one) == Some(by) && board.get(other) == Some(by);
    if one == other || !owns_both {
        return Err(DuelError::BirthNotPaidFor);
    }

    // The birth comes first, since it is the one that may be off the board.
    board.set(cell, Some(by))?;
    board.set(one, None)?;
    board.set(other, None)?;
    Ok(())
}
