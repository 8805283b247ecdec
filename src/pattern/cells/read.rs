//! Reads `.cells`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case};
use nom::character::complete::{one_of, space0};
use nom::combinator::value;
use nom::sequence::preceded;

use super::{AUTHOR, NAME, RULE, STRAINS, fold, rule_line};
use crate::engine::{CellRun, LayerBuilder, Point, Rect, Strain};
use crate::pattern::error::{Cause, Expected, ParseError};
use crate::pattern::text::{self, MAX_LINE_BYTES, Parsed};
use crate::pattern::{Pattern, ReadLimits, strain_runs};

/// What a comment line holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CommentKind {
    Name,
    Author,
    Strains,
    Rule,
    Remark,
}

/// Reads the start of a comment line, and leaves its text.
pub(super) fn topic(line: &[u8]) -> Parsed<'_, CommentKind> {
    let start = alt((
        value(CommentKind::Name, tag_no_case(NAME)),
        value(CommentKind::Author, tag_no_case(AUTHOR)),
        value(CommentKind::Strains, tag(STRAINS)),
        value(CommentKind::Rule, tag(RULE)),
        value(CommentKind::Remark, one_of("!#")),
    ));
    preceded(space0, start).parse(line)
}

/// A comment that the next line may go on with.
struct OpenComment<'a> {
    topic: CommentKind,
    text: Vec<u8>,
    last_line: &'a [u8],
}

/// Everything in a file but its live cells.
#[derive(Default)]
struct CellsReader<'a> {
    pattern: Pattern,
    open_comment: Option<OpenComment<'a>>,
    /// The text of all `!Strains:` lines, without spaces.
    strains: Vec<u8>,
    frame: Rect,
    next_row: i64,
    has_rule: bool,
    has_row_like_comment: bool,
}

impl<'a> CellsReader<'a> {
    fn read_all(text: &'a [u8], cells: &mut LayerBuilder) -> Result<Self, ParseError<'a>> {
        let mut reader = Self::default();
        for line in text::lines(text) {
            reader.read_line(line, cells)?;
        }
        reader.close_comment();
        Ok(reader)
    }

    fn read_line(
        &mut self,
        line: &'a [u8],
        cells: &mut LayerBuilder,
    ) -> Result<(), ParseError<'a>> {
        if self.continue_comment(line) {
            return Ok(());
        }
        self.close_comment();

        if let Ok((words, topic)) = topic(line) {
            self.has_row_like_comment |= is_row_drawn_with_hashes(line);
            if topic == CommentKind::Rule {
                self.read_rule(words, line)?;
            } else {
                self.begin_comment(topic, words, line);
            }
        } else if !line.is_empty() {
            let width = read_row(line, Point::new(0, self.next_row), cells)?;
            self.next_row += 1;
            self.frame.width = self.frame.width.max(width);
            self.frame.height = self.next_row;
        } else if self.next_row > 0 {
            // A blank line is an empty row, but only once the grid has begun.
            self.next_row += 1;
        }
        Ok(())
    }

    /// Only the first line that names a rule counts. Any other is a remark.
    fn read_rule(&mut self, words: &'a [u8], line: &'a [u8]) -> Result<(), ParseError<'a>> {
        if !self.has_rule && rule_line::read(words, &mut self.pattern)? {
            self.has_rule = true;
        } else {
            self.begin_comment(CommentKind::Remark, after_mark(line), line);
        }
        Ok(())
    }

    fn begin_comment(&mut self, mut topic: CommentKind, words: &[u8], line: &'a [u8]) {
        if topic == CommentKind::Name && !self.pattern.name().is_empty() {
            topic = CommentKind::Remark;
        }
        match topic {
            CommentKind::Name => self.pattern.check_length(words),
            CommentKind::Author => self.pattern.keep_comment_line(after_mark(line)),
            CommentKind::Remark | CommentKind::Rule => self.pattern.keep_comment_line(words),
            CommentKind::Strains => {
                let runs = words.iter().filter(|byte| !byte.is_ascii_whitespace());
                self.strains.extend(runs);
                return;
            }
        }

        // Twice what is kept, so that a character that is split here is past the cut.
        let words = words.trim_ascii_start();
        let kept = &words[..words.len().min(2 * MAX_LINE_BYTES)];
        self.open_comment = Some(OpenComment {
            topic,
            text: kept.to_vec(),
            last_line: line,
        });
    }

    /// Adds `line` to the open comment if it goes on with it, and says whether it does.
    fn continue_comment(&mut self, line: &'a [u8]) -> bool {
        let Some(comment) = &mut self.open_comment else {
            return false;
        };
        let Some(more) = fold::continuation(comment.last_line, line) else {
            return false;
        };
        if comment.text.len() + more.len() > MAX_LINE_BYTES {
            return false;
        }

        comment.text.extend_from_slice(more);
        comment.last_line = line;
        if comment.topic != CommentKind::Name {
            self.pattern.keep_comment_line(after_mark(line));
        }
        true
    }

    fn close_comment(&mut self) {
        let Some(comment) = self.open_comment.take() else {
            return;
        };
        let words = text::words(&comment.text);
        let notes = &mut self.pattern.notes;
        match comment.topic {
            CommentKind::Name => notes.set_name(&words),
            CommentKind::Author => notes.add_author(words),
            CommentKind::Remark | CommentKind::Strains | CommentKind::Rule => {
                notes.add_comment(words)
            }
        }
    }
}

/// Whether a comment could as well be a row whose first cell is drawn as `#`.
fn is_row_drawn_with_hashes(line: &[u8]) -> bool {
    let [b'#', rest @ ..] = line.trim_ascii() else {
        return false;
    };
    !rest.is_empty() && rest.iter().all(|byte| b"#.Oo*XxI".contains(byte))
}

/// A comment line without its indent and its `!`.
fn after_mark(line: &[u8]) -> &[u8] {
    line.trim_ascii_start().get(1..).unwrap_or_default()
}

pub fn read(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    let (cells, reader) = limits.gather(text, |cells| CellsReader::read_all(text, cells))?;
    let mut pattern = reader.pattern;

    if reader.has_row_like_comment {
        let warning = "a line that looks like a row starts with #, and was taken as a comment";
        pattern.warnings.push(warning.to_owned());
    }
    pattern.set_cells(cells, Some(reader.frame));
    if !reader.strains.is_empty() {
        strain_runs::read(&reader.strains, &mut pattern);
    }
    Ok(pattern)
}

/// Like cells side by side, and how many.
fn stretch(input: &[u8]) -> Parsed<'_, (Option<Strain>, i64)> {
    let dead = is_a(".- ").map(|run: &[u8]| (None, run.len() as i64));
    let first = is_a("Oo*Xx").map(|run: &[u8]| (Some(Strain::First), run.len() as i64));
    let second = is_a("I").map(|run: &[u8]| (Some(Strain::Second), run.len() as i64));
    alt((dead, first, second)).parse(input)
}

/// A row without its indentation, which ends at the last tab. Spaces after that are dead cells.
fn without_indent(line: &[u8]) -> &[u8] {
    let blank_length = line.len() - line.trim_ascii_start().len();
    match memchr::memrchr(b'\t', &line[..blank_length]) {
        Some(tab) => &line[tab + 1..],
        None => line,
    }
}

/// Adds a row's cells from `start` on, and gives its width. Life 1.05 has the same rows.
pub fn read_row<'a>(
    line: &'a [u8],
    start: Point,
    cells: &mut LayerBuilder,
) -> Result<i64, ParseError<'a>> {
    let mut rest = without_indent(line);
    let mut width = 0;
    while !rest.is_empty() {
        let Ok((after, (cell, length))) = stretch(rest) else {
            return Err(ParseError::unexpected(rest, Expected::Row));
        };
        if let Some(strain) = cell {
            let run = CellRun {
                start: start.plus(Point::new(width, 0)),
                length,
                strain,
            };
            cells
                .push(run)
                .map_err(|error| Cause::Board(error).at(rest))?;
        }
        rest = after;
        width += length;
    }
    Ok(width)
}
