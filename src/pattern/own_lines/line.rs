//! One of Duolife's own lines, whatever version wrote it.

use nom::Parser;
use nom::bytes::complete::is_not;
use nom::character::complete::space0;
use nom::sequence::preceded;

use crate::pattern::error::{Cause, ParseError};
use crate::pattern::text::{self, Parsed};
use crate::world::saved::{self, LineError};

#[derive(Clone, Copy)]
pub struct OwnLine<'a> {
    pub key: &'a [u8],
    pub values: &'a [u8],
    /// Whether a file that has it is a board, and not a shape.
    pub makes_a_board: bool,
    /// Whether it counts only beside a matching checksum, if it is tied to the cells.
    pub needs_checksum: bool,
}

impl<'a> OwnLine<'a> {
    /// A line as it is written today.
    pub fn new(key: &'a [u8], values: &'a [u8]) -> Self {
        Self {
            key,
            values,
            makes_a_board: matches!(key, b"world" | b"grid"),
            needs_checksum: true,
        }
    }

    /// What it holds, if that is true only of the cells that it was saved with.
    pub fn tied_subject(self) -> Option<&'static str> {
        match self.key {
            b"territory-at" | b"territory" | b"territory-tree" => Some("the territory"),
            b"strains" => Some("the second strain"),
            b"recording" => Some("the history"),
            key => saved::tied_subject(key),
        }
    }

    pub fn parse_error(self, error: LineError) -> ParseError<'a> {
        match error {
            LineError::Refused(error) => Cause::Board(error).at(self.values),
            LineError::Damaged => {
                let key = text::words(self.key);
                Cause::DamagedNote { key }.at(self.values)
            }
        }
    }
}

pub fn word(input: &[u8]) -> Parsed<'_, &[u8]> {
    preceded(space0, is_not(" \t")).parse(input)
}
