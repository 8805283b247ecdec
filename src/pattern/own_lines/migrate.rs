//! Turns the own lines of every released version into today's. No other code reads a version.
//!
//! RLE and macrocell files have the same lines, so this serves both.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{space0, space1, u32 as number};

use super::line::{OwnLine, word};
use super::{END, PLACED, TAG, VERSION};

/// A line as its file has it.
pub struct StoredLine<'a> {
    version: u32,
    key: &'a [u8],
    values: &'a [u8],
}

impl<'a> StoredLine<'a> {
    /// Parses what follows a `#C`. Gives nothing for an ordinary comment.
    pub fn parse(comment: &'a [u8]) -> Option<Self> {
        let mut start = (space0, tag(TAG), number, space1, word);
        let (values, (_, _, version, _, key)) = start.parse(comment).ok()?;
        Some(Self {
            version,
            key,
            values: values.trim_ascii(),
        })
    }

    /// Gives nothing for a version that has not been released.
    pub fn migrate(self) -> Option<OwnLine<'a>> {
        let line = OwnLine::new(self.key, self.values);
        match self.version {
            1 => Some(from_version_1(line)),
            VERSION => Some(line),
            _ => None,
        }
    }
}

/// Version 1 had no checksum, and only two of its lines could be in a shape.
fn from_version_1(line: OwnLine<'_>) -> OwnLine<'_> {
    let is_for_shapes = line.key == END.as_bytes() || line.key == PLACED.as_bytes();
    OwnLine {
        makes_a_board: !is_for_shapes,
        needs_checksum: false,
        ..line
    }
}

/// Whether a comment is one of Duolife's own, in a version that this Duolife reads.
pub fn is_readable_line(comment: &[u8]) -> bool {
    let line = StoredLine::parse(comment).and_then(StoredLine::migrate);
    line.is_some()
}

/// Whether a whole line is the one that ends a macrocell file. Any version counts, so that a newer
/// file is reported as newer, and not as cut short.
pub fn is_end_line(line: &[u8]) -> bool {
    let version = line
        .strip_prefix(b"#C ")
        .and_then(|rest| rest.strip_prefix(TAG.as_bytes()))
        .and_then(|rest| rest.strip_suffix(END.as_bytes()))
        .and_then(|rest| rest.strip_suffix(b" "));
    version.is_some_and(|version| version.iter().all(u8::is_ascii_digit))
}
