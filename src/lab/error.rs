//! The questions that the lab refuses to work on.

use crate::engine::BoardError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LabError {
    #[error("a match has a limit of {limit} trials")]
    TooManyTrials { limit: u64 },
    #[error("the shape {name:?} has no live cells")]
    EmptyShape { name: String },
    #[error("the two shapes do not fit apart on a board of {width} x {height}")]
    NoRoom { width: u64, height: u64 },
    #[error("the shape {name:?} is past the arena's limit of {limit} cells a side")]
    SeedTooLarge { name: String, limit: usize },
    #[error("a population is of {least} to {most} seeds")]
    PopulationOutOfRange { least: u64, most: u64 },
    #[error("breeding has a limit of {limit} generations")]
    TooLongToBreed { limit: u64 },
    #[error("an answer can be bred to at most {limit} shapes")]
    TooManyOpponents { limit: usize },
    #[error("a search of colorings has a limit of {limit} cells")]
    TooManyCells { limit: u64 },
}

impl LabError {
    /// The public API promises a [`BoardError`], which carries the cause as text. This is no
    /// `From`, since another one of those would break type inference in code that uses the API.
    pub fn into_board_error(self) -> BoardError {
        BoardError::Unsuitable(self.to_string())
    }
}
