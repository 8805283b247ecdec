//! The shapes on offer: those opened so far, the built-in ones, and a folder of the user's.

mod folder;
mod miniature;
mod query;
mod shape;
mod shelves;
mod stocking;

pub use query::{Filter, Query};
pub use shape::Shape;
pub use shelves::{Library, LibrarySection, ShapeId};
pub use stocking::{choose_folder, restock, shelve, use_shape};
