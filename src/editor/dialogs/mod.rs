//! Questions put to the user. The shell shows the fields, and the editor acts on the answer.

mod answers;
mod dialog;
mod position;
mod stack;

pub use answers::{Answer, answer};
pub use dialog::{Dialog, NotesForm, PathReason, RandomForm};
pub use position::PositionForm;
pub use stack::DialogStack;
