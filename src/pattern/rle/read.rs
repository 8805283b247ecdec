//! The lines of an RLE file that come before its runs.

use nom::bytes::complete::tag;
use nom::character::complete::u64 as number;
use nom::sequence::separated_pair;
use nom::{Offset, Parser};

use super::header::{self, RleHeader, is_header};
use super::{Alphabet, adopt_rule, body, trailer};
use crate::engine::{Layer, Point, Rect};
use crate::pattern::error::{Cause, ParseError};
use crate::pattern::own_lines::{self, OwnLines};
use crate::pattern::text::{self, Parsed, integer};
use crate::pattern::{Dropped, Pattern, ReadLimits};

/// All that comes before the runs.
#[derive(Default)]
struct Preamble<'a> {
    pattern: Pattern,
    header: Option<RleHeader<'a>>,
    /// The field of the first `#r` line.
    commented_rule: Option<&'a [u8]>,
    position: Option<Point>,
    own_lines: OwnLines<'a>,
}

impl<'a> Preamble<'a> {
    /// Reads up to the runs, and gives them too.
    fn read(text: &'a [u8]) -> Result<(Self, &'a [u8]), ParseError<'a>> {
        let mut preamble = Self::default();
        for line in text::filled_lines(text) {
            let is_before_header = preamble.header.is_none();
            match line {
                [b'#', comment @ ..] => preamble.read_comment(comment)?,
                [b'!', comment @ ..] if is_before_header => preamble.pattern.read_comment(comment),
                _ if is_before_header && is_header(line) => {
                    let header = header::without_runs(line)?;
                    preamble.header = Some(header::read(header)?);
                    if header.len() < line.len() {
                        return Ok((preamble, &text[text.offset(line) + header.len()..]));
                    }
                }
                _ => return Ok((preamble, &text[text.offset(line)..])),
            }
        }
        Ok((preamble, &text[text.len()..]))
    }

    /// Reads what follows a `#`.
    fn read_comment(&mut self, line: &'a [u8]) -> Result<(), ParseError<'a>> {
        if let Some(fields) = line.strip_prefix(b"CXRLE") {
            return self.read_extension(fields);
        }
        match line {
            [b'N', name @ ..] => self.pattern.read_name(name),
            [b'O', author @ ..] => self.pattern.read_author(author),
            [b'r', rule @ ..] if self.commented_rule.is_none() => self.commented_rule = Some(rule),
            [b'C', words @ ..] => self.own_lines.read_comment(words, &mut self.pattern)?,
            [b'c' | b'D', words @ ..] => self.pattern.read_comment(words),
            _ => self.pattern.read_other_line(line),
        }
        Ok(())
    }

    /// Reads the `Pos=` and `Gen=` of a `#CXRLE` line.
    fn read_extension(&mut self, fields: &'a [u8]) -> Result<(), ParseError<'a>> {
        for field in fields.split(u8::is_ascii_whitespace) {
            if let Some(value) = field.strip_prefix(b"Pos=") {
                let parsed = separated_pair(integer, tag(","), integer).parse(value);
                let (_, position) = parsed.map_err(|_| Cause::BadNumber.at(field))?;
                self.position = Some(position.into());
            } else if let Some(value) = field.strip_prefix(b"Gen=") {
                let parsed: Parsed<'_, u64> = number(value);
                let (_, generation) = parsed.map_err(|_| Cause::BadNumber.at(field))?;
                self.pattern.record.generation = generation;
            }
        }
        Ok(())
    }

    fn apply_rule(&mut self) -> Result<Alphabet, ParseError<'a>> {
        let header_rule = self.header.as_ref().and_then(|header| header.rule);
        match header_rule.or(self.commented_rule) {
            Some(rule) => adopt_rule(rule, &mut self.pattern),
            None => Ok(Alphabet::Unstated),
        }
    }

    /// Where on its board the file puts the first run, if it says.
    fn stated_corner(&self) -> Option<Point> {
        // Golly counts from a board's center, and centers a pattern that has no position.
        let position = match (self.position, &self.header) {
            (Some(position), _) => position,
            (None, Some(header)) if self.pattern.stated.board => {
                Point::new(-(header.width / 2), -(header.height / 2))
            }
            (None, _) => return None,
        };
        let center = self.pattern.grid().rect().unwrap_or_default().center();
        Some(position.plus(center))
    }
}

/// Whether Duolife saved this text as a board.
pub fn is_saved_board(text: &[u8]) -> bool {
    for line in text::filled_lines(text) {
        match line {
            [b'#', b'C', comment @ ..] if own_lines::is_readable_line(comment) => return true,
            [b'#', ..] => {}
            _ => break,
        }
    }
    false
}

/// A saved board always ends in `!`. Without it, whatever else is wrong follows from the cut.
pub fn read_saved_board(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    if !has_end(text) {
        return Err(Cause::CutShort.at(&text[text.len()..]));
    }
    read(text, limits)
}

/// Whether there is a `!` outside the comments. It is looked for from the back, where it belongs.
fn has_end(mut text: &[u8]) -> bool {
    while let Some(mark) = memchr::memrchr(b'!', text) {
        match memchr::memrchr3(b'#', b'\n', b'\r', &text[..mark]) {
            Some(start) if text[start] == b'#' => text = &text[..start],
            _ => return true,
        }
    }
    false
}

fn ends_in_count(runs: &[u8]) -> bool {
    let uncommented = text::filled_lines(runs).filter(|line| !line.contains(&b'#'));
    let last_byte = uncommented.last().and_then(<[u8]>::last);
    last_byte.is_some_and(u8::is_ascii_digit)
}

fn warn_of_header(header: &RleHeader<'_>, has_end: bool, pattern: &mut Pattern) {
    if let Some(name) = header.unknown_field {
        pattern.note_dropped(Dropped::HeaderField(text::excerpt(name)));
    }
    if !has_end {
        let warning = "it does not end in !, so it may have been cut short";
        pattern.warnings.push(warning.to_owned());
    }
}

/// Rows that end in a line break and not in `$` are read as one.
fn warn_of_joined_rows(header: &RleHeader<'_>, cells: &Layer, pattern: &mut Pattern) {
    let bounds = cells.bounds().unwrap_or_default();
    if header.height > 1 && bounds.height == 1 && bounds.width > header.width {
        let warning = "its cells make one row, wider than its header says; RLE ends a row with $";
        pattern.warnings.push(warning.to_owned());
    }
}

pub fn read(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    let (mut preamble, runs) = Preamble::read(text)?;
    let alphabet = preamble.apply_rule()?;
    preamble.own_lines.read_untied(&mut preamble.pattern)?;

    let stated_corner = preamble.stated_corner();
    let corner = stated_corner.unwrap_or_default();
    let body = body::read(runs, corner, &alphabet, limits)?;

    let frame = match &preamble.header {
        Some(header) => {
            Rect::new(corner.x, corner.y, header.width, header.height).intersection(Rect::PLANE)
        }
        None if body.cells.is_empty() => return Err(Cause::NoPattern.at(runs)),
        None if body.end.is_none() && ends_in_count(runs) => {
            return Err(Cause::EndsInCount.at(&runs[runs.len()..]));
        }
        None => None,
    };

    let mut pattern = preamble.pattern;
    if let Some(header) = &preamble.header {
        warn_of_header(header, body.end.is_some(), &mut pattern);
        warn_of_joined_rows(header, &body.cells, &mut pattern);
    }
    body.marks.report(&mut pattern);
    trailer::read(runs, body.end, &mut pattern);
    pattern.stated.position = stated_corner.is_some();
    pattern.record.states = body.states;
    pattern.set_cells(body.cells, frame);
    preamble.own_lines.read_tied(&mut pattern, limits)?;
    Ok(pattern)
}
