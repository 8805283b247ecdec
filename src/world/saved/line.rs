//! What a world needs to define a line of its own.

use std::io::{self, Write};

use nom::Parser;
use nom::character::complete::space0;
use nom::combinator::all_consuming;
use nom::sequence::preceded;

use crate::engine::BoardError;
use crate::world::Record;

/// One sort of line.
pub(in crate::world) struct SavedLine {
    pub key: &'static str,
    /// What it holds, as a noun phrase, if that is true only of the cells that it was saved with.
    pub tied_subject: Option<&'static str>,
    /// Writes as many lines as the record needs, each beginning with the given text.
    pub write: fn(&Record, &str, &mut dyn Write) -> io::Result<()>,
    /// Takes in what follows the key on one line.
    pub read: fn(&mut Record, &[u8]) -> Result<(), LineError>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    #[error("the line is damaged")]
    Damaged,
    /// The line is sound, but the world cannot have what it says.
    #[error(transparent)]
    Refused(BoardError),
}

/// Parses all of a line's values, which may have spaces before them.
pub fn parse_values<'a, T>(
    parser: impl Parser<&'a [u8], Output = T, Error = nom::error::Error<&'a [u8]>>,
    values: &'a [u8],
) -> Result<T, LineError> {
    match all_consuming(preceded(space0, parser)).parse(values) {
        Ok((_, parsed)) => Ok(parsed),
        Err(_) => Err(LineError::Damaged),
    }
}
