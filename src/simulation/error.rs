//! What a simulation says when it cannot do something.

use crate::engine::BoardError;
use crate::game::DuelError;

/// Why an action was refused, or why a run had to stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SimulationError {
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The duel's rules forbid it. This never holds a [`DuelError::Board`].
    #[error(transparent)]
    Duel(DuelError),
    #[error("the board is in use by a duel")]
    BoardInUse,
    #[error("this board has room for {mebibytes} MiB of cells and territory, and no more")]
    Full { mebibytes: usize },
    #[error("only a board with no edges can leap, and not while it is shared or has a duel")]
    CannotLeap,
    #[error("those cells are too many, or too far out, for a shared board")]
    TooVastToShare,
    #[error("no duel is being played")]
    NoDuel,
    #[error("the duel is over; leave it to get back to the board")]
    DuelOver,
    #[error("you have no edit that can still be undone")]
    NothingToUndo,
}

impl SimulationError {
    /// Whether the work was only interrupted, and can be taken up again.
    pub fn is_cancelled(&self) -> bool {
        matches!(self, Self::Board(BoardError::Cancelled))
    }
}

impl From<DuelError> for SimulationError {
    fn from(error: DuelError) -> Self {
        match error {
            DuelError::Board(error) => Self::Board(error),
            refusal => Self::Duel(refusal),
        }
    }
}
