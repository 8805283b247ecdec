//! Counts the objects that a board or many soups settle into, by code and by strain.

mod counts;
mod experiment;
mod soups;
mod table;

pub use counts::{Census, CensusEntry, MAX_GENERATIONS, StoredCensus, USUAL_GENERATIONS};
pub use experiment::CensusOf;
pub use soups::{MAX_SOUP_SIDE, MAX_SOUPS, Soups};
pub use table::count_objects;
