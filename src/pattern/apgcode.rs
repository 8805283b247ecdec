//! Catagolue's apgcodes, such as `xq4_153` for the glider.
//!
//! The body after the `_` is the shape in strips of five rows, joined by `z`. Each column of a
//! strip is one digit, with the top cell as its lowest bit, and `w`, `x` and `y` skip columns.

use std::collections::BTreeMap;

use super::error::{Cause, Expected, ParseError};
use super::{Pattern, ReadLimits, rle, text};
use crate::engine::{CellRun, LayerBuilder, Point, Strain};

const STRIP_ROWS: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// `y0` skips this many columns, and `yz` the longest.
const SHORTEST_Y_GAP: i64 = 4;
const LONGEST_Y_GAP: i64 = 39;

/// In a link to an object's page, its code follows this, and then its rule.
const LINK_MARK: &[u8] = b"/object/";

/// The starts of Catagolue's codes for what is too large or too irregular to spell out.
const SHAPELESS_STARTS: [&str; 6] = [
    "zz_",
    "ov_",
    "methuselah_",
    "messless_",
    "megasized_",
    "PATHOLOGICAL",
];

/// The number before the `_` and the body after it, if `text` starts as a code does.
fn number_and_body(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let [b'x', b's' | b'p' | b'q', rest @ ..] = text else {
        return None;
    };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (number, rest) = rest.split_at(digits);
    let body = rest.strip_prefix(b"_")?;
    (digits > 0).then_some((number, body))
}

fn is_shapeless(code: &[u8]) -> bool {
    let is_linear_growth = matches!(code, [b'y', b'l', b'0'..=b'9', ..]) && code.contains(&b'_');
    is_linear_growth
        || SHAPELESS_STARTS
            .iter()
            .any(|start| code.starts_with(start.as_bytes()))
}

pub(super) fn starts_like_one(text: &[u8]) -> bool {
    number_and_body(text).is_some() || is_shapeless(text)
}

/// What follows `/object/` in a link.
fn object_path(link: &[u8]) -> Option<&[u8]> {
    let start = memchr::memmem::find(link, LINK_MARK)?;
    Some(&link[start + LINK_MARK.len()..])
}

/// Whether a text is only a link to an object on Catagolue.
pub(super) fn is_link(text: &[u8]) -> bool {
    !text.iter().any(u8::is_ascii_whitespace) && object_path(text).is_some_and(starts_like_one)
}

/// Reads a link like `https://catagolue.hatsya.com/object/xq4_153/b3s23`.
pub(super) fn read_link(link: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    let path = object_path(link).unwrap_or(link);
    let (code, rest) = split_name(path);
    let mut pattern = read_code(code, limits)?;

    if let Some(rest) = rest.strip_prefix(b"/") {
        let (rule, _) = split_name(rest);
        rle::adopt_rule(rule, &mut pattern)?;
    }
    Ok(pattern)
}

/// Splits a code or a rule from what follows it in a link, or in the sentence around that.
fn split_name(path: &[u8]) -> (&[u8], &[u8]) {
    let end = path
        .iter()
        .position(|byte| b"/?#.,;:!)[]>\"'".contains(byte));
    path.split_at(end.unwrap_or(path.len()))
}

/// Reads a text that holds one code and nothing else.
pub(super) fn read(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    let mut lines = text::filled_lines(text);
    let pattern = read_code(lines.next().unwrap_or(text), limits)?;
    match lines.next() {
        Some(line) => Err(Cause::TextAfterApgcode.at(line)),
        None => Ok(pattern),
    }
}

fn read_code(code: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    if is_shapeless(code) {
        return Err(Cause::CodeWithoutShape(text::excerpt(code)).at(code));
    }
    let Some((number, body)) = number_and_body(code) else {
        return Err(ParseError::unexpected(code, Expected::Apgcode));
    };
    if body.is_empty() {
        return Err(ParseError::unexpected(body, Expected::Apgcode));
    }

    let (cells, ()) = limits.gather(code, |cells| read_body(body, cells))?;
    let [population, _] = cells.population();
    if code.starts_with(b"xs") && number != population.to_string().as_bytes() {
        return Err(Cause::ApgcodePopulation(population).at(number));
    }

    let mut pattern = Pattern::from_layer(cells);
    pattern.read_name(code);
    Ok(pattern)
}

fn read_body<'a>(body: &'a [u8], cells: &mut LayerBuilder) -> Result<(), ParseError<'a>> {
    let mut top = Point::default();
    let mut rest = body;
    while let [letter, after @ ..] = rest {
        let mut next = after;
        match letter {
            b'w' => top.x += 2,
            b'x' => top.x += 3,
            b'y' => {
                top.x += SHORTEST_Y_GAP + first_digit(after)?;
                next = &after[1..];
            }
            b'z' => top = Point::new(0, top.y + STRIP_ROWS),
            _ => {
                let column = first_digit(rest)?;
                for row in (0..STRIP_ROWS).filter(|row| column >> row & 1 == 1) {
                    let run = CellRun {
                        start: Point::new(top.x, top.y + row),
                        length: 1,
                        strain: Strain::First,
                    };
                    cells
                        .push(run)
                        .map_err(|error| Cause::from(error).at(rest))?;
                }
                top.x += 1;
            }
        }
        rest = next;
    }
    Ok(())
}

fn first_digit(text: &[u8]) -> Result<i64, ParseError<'_>> {
    match DIGITS.iter().position(|digit| Some(digit) == text.first()) {
        Some(value) => Ok(value as i64),
        None => Err(ParseError::unexpected(text, Expected::Apgcode)),
    }
}

/// The body for cells as they lie, counted from their top-left corner.
pub fn body(cells: impl IntoIterator<Item = Point>) -> String {
    let mut columns: BTreeMap<(i64, i64), usize> = BTreeMap::new();
    for cell in cells {
        let strip = cell.y / STRIP_ROWS;
        *columns.entry((strip, cell.x)).or_default() |= 1 << (cell.y % STRIP_ROWS);
    }

    let mut body = String::new();
    let mut strips_ended = 0;
    let mut next_x = 0;
    for ((strip, x), bits) in columns {
        while strips_ended < strip {
            body.push('z');
            strips_ended += 1;
            next_x = 0;
        }
        push_gap(&mut body, x - next_x);
        body.push(DIGITS[bits].into());
        next_x = x + 1;
    }
    body
}

fn push_gap(body: &mut String, mut columns: i64) {
    while columns >= SHORTEST_Y_GAP {
        let skipped = columns.min(LONGEST_Y_GAP);
        body.push('y');
        body.push(DIGITS[(skipped - SHORTEST_Y_GAP) as usize].into());
        columns -= skipped;
    }
    body.push_str(["", "0", "w", "x"][columns as usize]);
}
