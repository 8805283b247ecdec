//! The shapes on offer: those opened so far, the built-in ones, and a folder of the user's.

mod folder;
mod miniature;
mod query;
mod sections;
mod shape;

pub use folder::{preview, read_folder};
pub use query::{Filter, Query};
pub use sections::{Library, LibrarySection, ShapeId};
pub use shape::Shape;
