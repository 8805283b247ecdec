//! Questions put to the user. The shell shows the fields, and the editor acts on the answer.

mod dialog;
mod position;
mod stack;

pub use dialog::{Dialog, NotesForm, PathReason, RandomForm, generation_of};
pub use position::PositionForm;
pub use stack::DialogStack;
