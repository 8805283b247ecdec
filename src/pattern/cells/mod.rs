//! `.cells`: rows of dots and letters, with the strains in a comment.

mod fold;
mod read;
mod write;

pub(super) use read::{read, read_row};
pub(super) use write::{Form, fits, write};

/// The most bytes in a comment line.
const LINE_LENGTH: usize = 70;

const NAME: &str = "!Name:";
const AUTHOR: &str = "!Author:";
const STRAINS: &str = "!Strains:";
