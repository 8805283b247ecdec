//! MCell's files. Every line starts with a keyword, and the `#L` lines hold the runs.

use nom::Parser;
use nom::character::complete::{one_of, space0, u64 as number};
use nom::combinator::all_consuming;

use super::error::{Cause, Expected, ParseError};
use super::text::{self, Parsed};
use super::{Dropped, Pattern, ReadLimits, Unsupported, rle};
use crate::engine::{CellRun, Edges, Grid, LayerBuilder, Point, Rect, Strain};

pub const SIGNATURE: &[u8] = b"#MCell";

/// The keywords of the lines that are read for the cells, their rule and their board.
const KEYWORDS: [&[u8]; 8] = [
    SIGNATURE, b"#GAME", b"#GOLLY", b"#RULE", b"#BOARD", b"#WRAP", b"#DIV", b"#L",
];

pub fn read(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    check_game(text)?;

    let mut pattern = Pattern::default();
    read_remarks(text, &mut pattern)?;
    // Golly's own line overrides MCell's.
    if let Some(rule) = values(text, b"#GOLLY").chain(values(text, b"#RULE")).next() {
        rle::adopt_rule(rule, &mut pattern)?;
    }
    if let Some(grid) = read_grid(text)? {
        pattern.record.grid = grid;
        pattern.stated.board = true;
        pattern.stated.unsupported = pattern.unsupported().and_then(Unsupported::without_grid);
    }

    if values(text, b"#L").next().is_none() {
        return Err(Cause::NoPattern.at(text));
    }
    let (cells, ()) = limits.gather(text, |cells| push_runs(text, cells))?;
    pattern.set_cells(cells, None);
    if let Some(board) = pattern.grid().rect() {
        let offset = centering_offset(pattern.bounds(), board);
        pattern
            .place_cells(offset)
            .map_err(|error| Cause::Board(error).at(text))?;
    }
    Ok(pattern)
}

/// How far the cells move from the top-left corner of their board. As in Golly, an odd margin's
/// larger half comes first, and dead cells at the start of the runs push the rest along.
fn centering_offset(cells: Rect, board: Rect) -> Point {
    let x = (board.width + 1 - cells.width) / 2;
    let y = (board.height + 1 - cells.height) / 2;
    let offset = Point::new(x, y);
    if board.encloses(cells.moved(offset)) {
        offset
    } else {
        offset.minus(cells.corner())
    }
}

fn keyword_and_value(line: &[u8]) -> (&[u8], &[u8]) {
    let length = line.iter().position(u8::is_ascii_whitespace);
    let (keyword, value) = line.split_at(length.unwrap_or(line.len()));
    (keyword, value.trim_ascii_start())
}

/// What follows `wanted` on each line that starts with it.
fn values<'a>(text: &'a [u8], wanted: &'static [u8]) -> impl Iterator<Item = &'a [u8]> {
    text::filled_lines(text)
        .map(keyword_and_value)
        .filter(move |(keyword, _)| *keyword == wanted)
        .map(|(_, value)| value)
}

fn check_game(text: &[u8]) -> Result<(), ParseError<'_>> {
    for game in values(text, b"#GAME") {
        if !game.eq_ignore_ascii_case(b"Life") {
            return Err(Cause::OtherGame(text::excerpt(game)).at(game));
        }
    }
    Ok(())
}

fn read_remarks<'a>(text: &'a [u8], pattern: &mut Pattern) -> Result<(), ParseError<'a>> {
    for line in text::filled_lines(text) {
        match keyword_and_value(line) {
            (b"#N", name) => pattern.read_name(name),
            (b"#D", comment) => pattern.read_comment(comment),
            (b"#DIV", fields) if is_active(fields) => pattern.note_dropped(Dropped::Diversities),
            (b"#L", runs) if has_ages(runs) => pattern.note_dropped(Dropped::Ages),
            (keyword, _) if KEYWORDS.contains(&keyword) => {}
            // Runs that touch their keyword would be lost as an unknown one.
            ([b'#', b'L', _, ..], _) => {
                return Err(ParseError::unexpected(&line[2..], Expected::Keyword));
            }
            ([b'#', ..], _) => pattern.note_dropped(Dropped::UnknownLines),
            _ => return Err(ParseError::unexpected(line, Expected::Keyword)),
        }
    }
    Ok(())
}

/// Whether runs have a live state other than the first.
fn has_ages(runs: &[u8]) -> bool {
    runs.iter()
        .any(|&byte| byte.is_ascii_alphabetic() && byte != b'A')
}

fn is_active(diversity: &[u8]) -> bool {
    memchr::memmem::find(diversity, b"act=1").is_some()
}

/// A size like `80x60`.
fn board_size(value: &[u8]) -> Parsed<'_, (u64, u64)> {
    let times = (space0, one_of("xX"), space0);
    let (rest, (width, _, height)) = all_consuming((number, times, number)).parse(value)?;
    Ok((rest, (width, height)))
}

fn read_grid(text: &[u8]) -> Result<Option<Grid>, ParseError<'_>> {
    let Some(size) = values(text, b"#BOARD").next() else {
        return Ok(None);
    };
    let (_, (width, height)) = board_size(size).map_err(|_| Cause::BadBoardSize.at(size))?;

    let edges = match values(text, b"#WRAP").next() {
        None | Some(b"0") => Edges::Bounded,
        Some(b"1") => Edges::Wrap,
        Some(other) => return Err(Cause::BadWrap.at(other)),
    };
    match Grid::new(edges, width, height) {
        Ok(grid) => Ok(Some(grid)),
        Err(error) => Err(Cause::Board(error).at(size)),
    }
}

fn push_runs<'a>(text: &'a [u8], cells: &mut LayerBuilder) -> Result<(), ParseError<'a>> {
    let mut cursor = RunPosition::default();
    for line in values(text, b"#L") {
        for index in 0..line.len() {
            cursor.read_byte(&line[index..], cells)?;
        }
    }
    if cursor.count > 0 {
        return Err(Cause::EndsInCount.at(&text[text.len()..]));
    }
    Ok(())
}

/// Where the next run goes. Its count may be on the line before it.
#[derive(Default)]
struct RunPosition {
    at: Point,
    count: i64,
}

impl RunPosition {
    /// Takes in the first byte of `here`.
    fn read_byte<'a>(
        &mut self,
        here: &'a [u8],
        cells: &mut LayerBuilder,
    ) -> Result<(), ParseError<'a>> {
        match here[0] {
            b'0'..=b'9' => self.count = rle::with_digit(self.count, here)?,
            b'$' => {
                let rows = self.take_count();
                self.at = Point::new(0, self.at.y.saturating_add(rows));
            }
            b'.' => {
                let length = self.take_count();
                self.at.x = self.at.x.saturating_add(length);
            }
            // In Life, the state only colors a live cell by its age.
            b'A'..=b'X' => {
                let run = CellRun {
                    start: self.at,
                    length: self.take_count(),
                    strain: Strain::First,
                };
                cells
                    .push(run)
                    .map_err(|error| Cause::Board(error).at(here))?;
                self.at.x += run.length;
            }
            // A small letter makes the capital after it a higher state.
            b'a'..=b'j' | b' ' | b'\t' => {}
            _ => return Err(ParseError::unexpected(here, Expected::MCellRuns)),
        }
        Ok(())
    }

    fn take_count(&mut self) -> i64 {
        std::mem::take(&mut self.count).max(1)
    }
}
