//! The CSV files of the sheep-and-wolves course: a world, a rule, and agents.

use nom::Parser;
use nom::combinator::all_consuming;
use nom::number::complete::double;

use super::error::{Cause, ParseError};
use super::text::{self, Parsed, excerpt};
use super::{FileError, Pattern, ReadLimits, decode};
use crate::engine::{CellRun, Edges, Grid, LayerBuilder, Point, Rect, Rule, Strain};
use crate::world::pasture::{MAX_ANIMALS, SHEEP, WOLF};
use crate::world::{CellState, Marker};

/// Starts the line that tells Excel the separator.
const SEPARATOR_HINT: &[u8] = b"sep=";

/// A line's fields, without the spaces and quotes that spreadsheets add. Some may be empty.
///
/// The fields are only ever numbers and two words, and `"3,4"` is two of them, so a CSV reader's
/// handling of quotes would be wrong here.
fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b";,\t".contains(byte)).map(unquoted)
}

fn unquoted(mut field: &[u8]) -> &[u8] {
    while let [b'"' | b' ', rest @ ..] = field {
        field = rest;
    }
    while let [rest @ .., b'"' | b' '] = field {
        field = rest;
    }
    field
}

fn filled_fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    fields(line).filter(|field| !field.is_empty())
}

fn is_filled(line: &[u8]) -> bool {
    filled_fields(line).next().is_some()
}

fn rows(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text::lines(text).filter(|line| !line.starts_with(SEPARATOR_HINT))
}

/// The rows of a file whose first two lines have a meaning each. An empty one among them means
/// none of something, unless there are two filled ones without it.
fn meaningful_rows(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let has_two_filled = rows(text).filter(|line| is_filled(line)).nth(1).is_some();
    rows(text).filter(move |line| !has_two_filled || is_filled(line))
}

/// A whole number, which a spreadsheet may have written as `1.0` or `1E+00`.
fn number(field: &[u8]) -> Result<i64, ParseError<'_>> {
    let parsed: Parsed<'_, f64> = all_consuming(double).parse(field);
    match parsed {
        Ok((_, number)) if number.fract() == 0.0 => Ok(number as i64),
        _ => Err(Cause::NotWholeNumber(excerpt(field)).at(field)),
    }
}

fn is_number(field: &[u8]) -> bool {
    number(field).is_ok()
}

fn has_several_fields(line: &[u8]) -> bool {
    fields(line).nth(1).is_some()
}

/// Whether a file that starts with this line is meant as a world.
pub(super) fn is_world_row(line: &[u8]) -> bool {
    if line.starts_with(SEPARATOR_HINT) {
        return true;
    }
    has_several_fields(line) && (!is_filled(line) || fields(line).take(9).any(is_number))
}

/// Whether a line is a sound row of a world.
pub(super) fn is_row_of_cells(line: &[u8]) -> bool {
    has_several_fields(line) && filled_fields(line).all(|field| is_alive(field).is_ok())
}

/// Whether a file is a spreadsheet of ones and blanks. With tabs between them, its first line
/// alone could pass for a count or for coordinates.
pub(super) fn is_sheet_of_ones(text: &[u8]) -> bool {
    for line in sheet_rows(text) {
        let is_wider_than_coordinates = fields(line).nth(2).is_some();
        if !is_wider_than_coordinates || filled_fields(line).any(|field| field != b"1") {
            return false;
        }
    }
    true
}

/// The rows of a world with all their tabs, each of which may end a blank cell.
fn sheet_rows(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text::untrimmed_lines(text)
        .filter(|line| !line.starts_with(SEPARATOR_HINT))
        .filter(|line| has_several_fields(line) || is_filled(line))
}

/// Whether a world leaves its dead cells blank, so that blanks at its right and bottom are part of
/// it. In a world that has a 0, they are only trailing separators.
fn has_blanks_for_zeros(text: &[u8]) -> bool {
    let mut has_blank_cell = false;
    for line in sheet_rows(text) {
        let mut is_after_blank = false;
        for field in fields(line) {
            // One blank at a row's end proves nothing.
            has_blank_cell |= is_after_blank;
            is_after_blank = field.is_empty();
            if !field.is_empty() && matches!(number(field), Ok(0)) {
                return false;
            }
        }
    }
    has_blank_cell
}

pub(super) fn read_world(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    let (cells, frame) = limits.gather(text, |cells| push_grass(text, cells))?;
    let grid = Grid::new(Edges::Bounded, frame.width as u64, frame.height as u64)
        .map_err(|error| Cause::Board(error).at(text))?;

    // A course world is a whole board, so that its agents file can count from the same corner.
    let mut pattern = Pattern::default();
    pattern.record.grid = grid;
    pattern.stated.board = true;
    pattern.stated.position = true;
    pattern.set_cells(cells, Some(frame));
    Ok(pattern)
}

/// Pushes rows of 0 and 1, and gives their frame. An empty field is a 0, as in a spreadsheet.
fn push_grass<'a>(text: &'a [u8], cells: &mut LayerBuilder) -> Result<Rect, ParseError<'a>> {
    let blanks_are_cells = has_blanks_for_zeros(text);
    let rows = sheet_rows(text).filter(|line| blanks_are_cells || !line.trim_ascii().is_empty());

    let mut frame = Rect::default();
    for (y, line) in (0..).zip(rows) {
        for (x, field) in (0..).zip(fields(line)) {
            if field.is_empty() && !blanks_are_cells {
                continue;
            }
            frame.width = frame.width.max(x + 1);
            frame.height = y + 1;

            if !field.is_empty() && is_alive(field)? {
                let cell = CellRun {
                    start: Point::new(x, y),
                    length: 1,
                    strain: Strain::First,
                };
                cells
                    .push(cell)
                    .map_err(|error| Cause::Board(error).at(field))?;
            }
        }
    }
    Ok(frame)
}

fn is_alive(field: &[u8]) -> Result<bool, ParseError<'_>> {
    match number(field) {
        Ok(0) => Ok(false),
        Ok(1) => Ok(true),
        _ => Err(Cause::NotZeroOrOne(excerpt(field)).at(field)),
    }
}

/// Survival counts on the first line and birth counts on the second.
pub fn read_rule(bytes: &[u8]) -> Result<Rule, FileError> {
    Ok(decode::parse(bytes, ReadLimits::WIDEST, rule_in)?.value)
}

fn rule_in(text: &[u8]) -> Result<Rule, ParseError<'_>> {
    let mut lines = meaningful_rows(text);
    let missing_line = || Cause::MissingRuleLine.at(&text[text.len()..]);

    let survival_line = lines.next().ok_or_else(missing_line)?;
    let survival = neighbor_counts(survival_line)?;
    let birth_line = lines.next().ok_or_else(missing_line)?;
    let birth = neighbor_counts(birth_line)?;
    if let Some(extra) = lines.flat_map(filled_fields).next() {
        return Err(Cause::ExtraRuleLine.at(extra));
    }

    let rule = format!("B{birth}/S{survival}");
    rule.parse()
        .map_err(|error| Cause::Rule(error).at(birth_line))
}

/// A line of counts as the digits of a rule.
fn neighbor_counts(line: &[u8]) -> Result<String, ParseError<'_>> {
    let mut digits = String::new();
    for field in filled_fields(line) {
        let count = number(field)?;
        if !(0..=8).contains(&count) {
            return Err(Cause::BadNeighborCount(count).at(field));
        }
        digits.push(char::from(b'0' + count as u8));
    }
    Ok(digits)
}

/// Sheep on the first line and wolves on the second, or one named animal to a line.
pub fn read_agents(bytes: &[u8], board: Rect) -> Result<Vec<Marker>, FileError> {
    Ok(decode::parse(bytes, ReadLimits::WIDEST, |text| agents_in(text, board))?.value)
}

fn agents_in(text: &[u8], board: Rect) -> Result<Vec<Marker>, ParseError<'_>> {
    let mut animals = Vec::new();
    for (index, line) in meaningful_rows(text).enumerate() {
        let Some(first) = filled_fields(line).next() else {
            continue;
        };

        if let Some(species) = species_named(first) {
            push_animals(filled_fields(line).skip(1), species, board, &mut animals)?;
        } else if index > 0 || !is_heading(line) {
            let species = species_of_line(index, first)?;
            push_animals(filled_fields(line), species, board, &mut animals)?;
        }
    }

    if animals.is_empty() {
        return Err(Cause::NoAnimals.at(text));
    }
    Ok(animals)
}

fn species_named(field: &[u8]) -> Option<CellState> {
    if field.eq_ignore_ascii_case(b"sheep") {
        Some(SHEEP)
    } else if field.eq_ignore_ascii_case(b"wolf") {
        Some(WOLF)
    } else {
        None
    }
}

/// The species of a line that names none, and starts with the field `first`.
fn species_of_line(index: usize, first: &[u8]) -> Result<CellState, ParseError<'_>> {
    let Some(&species) = [SHEEP, WOLF].get(index) else {
        return Err(Cause::MissingSpecies.at(first));
    };
    if !is_number(first) {
        return Err(Cause::BadSpecies(excerpt(first)).at(first));
    }
    Ok(species)
}

/// Column titles such as `Type,x,y`.
fn is_heading(line: &[u8]) -> bool {
    let titles = filled_fields(line).skip(1).map(<[u8]>::to_ascii_lowercase);
    titles.eq([b"x", b"y"])
}

/// Adds an animal for each pair of fields.
fn push_animals<'a>(
    mut fields: impl Iterator<Item = &'a [u8]>,
    species: CellState,
    board: Rect,
    animals: &mut Vec<Marker>,
) -> Result<(), ParseError<'a>> {
    while let Some(x) = fields.next() {
        let Some(y) = fields.next() else {
            return Err(Cause::MissingY.at(x));
        };
        let at = Point::new(number(x)?, number(y)?);
        if !board.contains(at) {
            return Err(Cause::OffBoard { at, board }.at(x));
        }
        if animals.len() == MAX_ANIMALS {
            return Err(Cause::TooManyAnimals.at(x));
        }

        animals.push(Marker {
            at,
            state: species,
            value: 0,
        });
    }
    Ok(())
}
