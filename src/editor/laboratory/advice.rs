//! What to try when a run cannot be made or played.

use crate::editor::error::{EditorError, sentence};
use crate::engine::BoardError;

/// An error, and what to try instead if there is something.
pub(super) fn with_advice(error: &EditorError) -> String {
    let advice = match error {
        EditorError::Board(BoardError::EmptyShape { .. }) => {
            "Select some live cells, or choose another shape."
        }
        EditorError::Board(BoardError::NoRoom { .. }) => "Choose a larger size, or Automatic.",
        EditorError::Board(BoardError::SeedTooLarge { .. }) => "Choose a smaller shape.",
        EditorError::Board(BoardError::ExperimentLimit { .. }) => {
            "Ask for less, or select a smaller part of the board."
        }
        _ => return error.message(),
    };
    format!("{} {advice}", sentence(&error.to_string()))
}
