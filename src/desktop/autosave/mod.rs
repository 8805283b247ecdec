//! Keeps every unsaved tab on disk, as it changes.
//!
//! The [`Autosaver`] runs on the event loop, and gives each such tab a `TabWriter`: a thread that writes
//! its `AutosaveFile`.

mod autosaver;
mod file;
mod tab_writer;
#[cfg(test)]
mod tests;

pub use autosaver::Autosaver;
