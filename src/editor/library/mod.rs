//! The shapes on offer: those opened so far, the built-in ones, and a folder of the user's.
//!
//! The [`Library`] has a [`LibrarySection`] for each of those. A [`Shape`] is one entry, named by a
//! [`ShapeId`], and a [`Query`] is a search.

mod folder;
mod miniature;
mod query;
mod sections;
mod shape;

pub use folder::{preview, read_folder};
pub use query::{Filter, Query};
pub use sections::{Library, LibrarySection, ShapeId};
pub use shape::Shape;
