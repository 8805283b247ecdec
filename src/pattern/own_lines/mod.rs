//! Duolife's own `#C` lines, which hold what RLE and macrocell have no place for. Other readers see
//! comments.
//!
//! A line is `#C duolife/VERSION KEY VALUES`. Its positions count from the board's top-left cell,
//! not from its center as Golly's do. The lines that belong to one world are that world's to read
//! and write: see [`crate::world::saved`].
//!
//! Golly keeps a file's comments when it saves other cells over it. So the lines that are true only
//! of the saved cells, such as the territory, are *tied* to them by a checksum. It is the last
//! line, so it also shows that none were lost: Golly keeps only the start of long comments.

mod checksum;
mod line;
mod migrate;
mod read;
mod write;

pub(super) use migrate::{is_end_line, is_readable_line};
pub(super) use read::OwnLines;
pub(super) use write::{TerritoryForm, loses_strains, write, written_cells};

use super::Pattern;
use crate::engine::{Layer, Point};

/// Starts every line, and is followed by the format's version.
pub const TAG: &str = "duolife/";
/// The version that is written. `migrate` reads the earlier ones.
const VERSION: u32 = 2;

/// The last line of a macrocell file. Nothing else would show where one was cut.
pub const END: &str = "end";
/// Marks a macrocell shape that stays where it is.
pub const PLACED: &str = "placed";

/// A line of this version up to its values.
pub fn line_start(key: &str) -> String {
    format!("{} {key}", prefix())
}

fn prefix() -> String {
    format!("#C {TAG}{VERSION}")
}

/// The checksum of a pattern whose file has `cells`. A shape may be read back anywhere, so only a
/// board's position counts.
fn checksum_of(pattern: &Pattern, cells: &Layer) -> u64 {
    let origin = if pattern.stated.board {
        Point::default()
    } else {
        cells.bounds().unwrap_or_default().corner()
    };
    checksum::checksum(cells, origin, pattern.record.generation)
}
