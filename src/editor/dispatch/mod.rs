//! Turns commands and answers into calls on the parts of the editor.

mod answers;
mod commands;

pub use answers::{Answer, answer};
pub use commands::perform;
