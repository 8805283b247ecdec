//! Life 1.05 (blocks of rows) and Life 1.06 (a list of coordinates).

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::space1;
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, separated_pair};

use super::error::{Cause, ParseError};
use super::text::{self, Parsed, integer};
use super::{Pattern, ReadLimits, cells, rle};
use crate::engine::{CellRun, LayerBuilder, Point, Strain};

fn coordinates(line: &[u8]) -> Parsed<'_, Point> {
    let point = separated_pair(integer, space1, integer).map(Point::from);
    all_consuming(point).parse(line)
}

/// A `#P` line. A bare one means the origin.
fn block_corner(line: &[u8]) -> Parsed<'_, Point> {
    let corner = preceded(tag("#P"), opt(coordinates)).map(Option::unwrap_or_default);
    all_consuming(corner).parse(line)
}

pub fn is_coordinates(line: &[u8]) -> bool {
    coordinates(line).is_ok()
}

pub fn is_block_marker(line: &[u8]) -> bool {
    line.starts_with(b"#Life 1.05") || block_corner(line).is_ok()
}

/// Reads a line that starts with `#` or `!`.
fn read_remark<'a>(line: &'a [u8], pattern: &mut Pattern) -> Result<(), ParseError<'a>> {
    match line {
        // Alone, it stands for "normal rules".
        b"#N" => pattern.stated.rule = true,
        [b'#', b'N', name @ ..] => pattern.read_name(name),
        [b'#', b'R', rule @ ..] if !is_coordinates(rule) => {
            rle::adopt_rule(rule, pattern)?;
        }
        [b'#', b'O', author @ ..] => pattern.read_author(author),
        [b'#', b'D' | b'C', comment @ ..] => pattern.read_comment(comment),
        _ if line.starts_with(b"#Life") => {}
        [b'!', comment @ ..] => pattern.read_comment(comment),
        _ => pattern.read_other_line(&line[1..]),
    }
    Ok(())
}

/// Reads Life 1.05.
pub fn read_blocks(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    let (cells, mut pattern) = limits.gather(text, |cells| push_blocks(text, cells))?;
    pattern.set_cells(cells, None);
    Ok(pattern)
}

fn push_blocks<'a>(text: &'a [u8], cells: &mut LayerBuilder) -> Result<Pattern, ParseError<'a>> {
    let mut pattern = Pattern::default();
    let mut corner = Point::default();
    let mut row = 0;
    for line in text::filled_lines(text) {
        if line.starts_with(b"#P") {
            (_, corner) = block_corner(line).map_err(|_| Cause::BadBlockCorner.at(line))?;
            row = 0;
        } else if line.starts_with(b"#") {
            read_remark(line, &mut pattern)?;
        } else {
            cells::read_row(line, corner.plus(Point::new(0, row)), cells)?;
            row += 1;
        }
    }
    Ok(pattern)
}

/// Reads Life 1.06.
pub fn read_coordinates(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    let (cells, mut pattern) = limits.gather(text, |cells| push_points(text, cells))?;
    pattern.set_cells(cells, None);
    Ok(pattern)
}

fn push_points<'a>(text: &'a [u8], cells: &mut LayerBuilder) -> Result<Pattern, ParseError<'a>> {
    let mut pattern = Pattern::default();
    for line in text::filled_lines(text) {
        if matches!(line, [b'#' | b'!', ..]) {
            read_remark(line, &mut pattern)?;
            continue;
        }

        let (_, start) = coordinates(line).map_err(|_| Cause::BadCoordinates.at(line))?;
        let cell = CellRun {
            start,
            length: 1,
            strain: Strain::First,
        };
        cells
            .push(cell)
            .map_err(|error| Cause::Board(error).at(line))?;
    }
    Ok(pattern)
}
