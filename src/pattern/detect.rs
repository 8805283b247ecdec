//! Tells a file's format from its content, or else what it seems to be.

use super::error::{Cause, ParseError};
use super::{Pattern, ReadLimits, apgcode, cells, course, life, macrocell, mcell, rle, text};

/// How many lines of titles may stand above a world that is still recognized.
const MAX_TITLE_LINES: usize = 10;

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

pub fn read(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    let Some(first_line) = text::filled_lines(text).next() else {
        return Err(Cause::NoPattern.at(text));
    };
    if first_line.starts_with(b"[M2]") {
        return macrocell::read(text, limits);
    }
    if apgcode::starts_like_one(first_line) {
        return apgcode::read(text, limits);
    }
    if apgcode::is_link(text.trim_ascii()) {
        return apgcode::read_link(text.trim_ascii(), limits);
    }
    if first_line.starts_with(b"<") {
        return Err(Cause::WebPage.at(first_line));
    }
    if text.starts_with(ZIP_MAGIC) {
        return Err(Cause::Zip.at(text));
    }
    if is_binary(text) {
        return Err(Cause::Binary.at(first_line));
    }
    if first_line.starts_with(mcell::SIGNATURE) {
        return mcell::read(text, limits);
    }
    if rle::is_saved_board(text) {
        return rle::read_saved_board(text, limits);
    }
    if has_only_hashes(text) {
        return Err(Cause::OnlyHashLines.at(first_line));
    }

    let Some(line) = data_lines(text).next() else {
        return cells::read(text, limits);
    };
    if rle::is_header(line) {
        return rle::read(text, limits);
    }
    if course::is_sheet_of_ones(text) {
        return course::read_world(text, limits);
    }
    if life::is_coordinates(line) {
        return life::read_coordinates(text, limits);
    }
    if course::is_world_row(line) {
        return course::read_world(text, limits);
    }
    if !rle::is_bare_body(line) && starts_with_block_marker(text) {
        return life::read_blocks(text, limits);
    }

    match read_unmarked(text, line, limits) {
        Err(_) if has_world_below_title(text) => Err(Cause::TitleAboveWorld.at(line)),
        outcome => outcome,
    }
}

/// Whether a text that could not be read is a known kind of file, and so is not searched as a post.
pub fn is_other_kind_of_file(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"<") || is_binary(text) || rle::is_saved_board(text)
}

/// Reads a file that has nothing but its cells to tell its format by. They start with `line`.
fn read_unmarked<'a>(
    text: &'a [u8],
    line: &'a [u8],
    limits: ReadLimits,
) -> Result<Pattern, ParseError<'a>> {
    if !is_rle_without_header(text) {
        return cells::read(text, limits);
    }
    // Either of these marks is found only in RLE.
    let has_row_ends = data_lines(text).any(|line| line.contains(&b'$'));
    let has_end = data_lines(text).any(|line| line.contains(&b'!'));
    if has_row_ends {
        return rle::read(text, limits);
    }

    if !has_end && is_only_numbers(line) {
        return Err(cause_of_numbers(text).at(line));
    }
    // RLE ignores line breaks, so it would join the rows of a picture into one.
    let has_counts = data_lines(text).any(|line| line.iter().any(u8::is_ascii_digit));
    let is_surely_rle = has_end && has_counts;
    let is_one_line = line.contains(&b'!') || data_lines(text).nth(1).is_none();
    if !is_surely_rle && !is_one_line {
        return Err(Cause::RowsWithoutEnds.at(line));
    }
    rle::read(text, limits)
}

/// What is wrong with a file that starts with a line of numbers, but is no list of cells.
fn cause_of_numbers(text: &[u8]) -> Cause {
    if data_lines(text).all(|line| consists_of(line, b"01 ")) {
        Cause::DigitsWithoutSeparators
    } else if data_lines(text).nth(1).is_some() {
        Cause::StrayNumbers
    } else {
        Cause::NoPattern
    }
}

fn consists_of(line: &[u8], bytes: &[u8]) -> bool {
    line.iter().all(|byte| bytes.contains(byte))
}

fn is_only_numbers(line: &[u8]) -> bool {
    consists_of(line, b"0123456789 \t")
}

fn is_binary(text: &[u8]) -> bool {
    let start = &text[..text.len().min(256)];
    start.contains(&0)
}

fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'!' | b'#', ..])
}

fn data_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text::filled_lines(text).filter(|line| !is_comment(line))
}

/// Whether all that a file holds would be skipped as `#` comments. It is some other format, or a
/// picture drawn with `#`.
fn has_only_hashes(text: &[u8]) -> bool {
    let mut lines = text::filled_lines(text);
    if lines.clone().all(|line| line.starts_with(b"#")) {
        return true;
    }
    let is_picture = lines.clone().all(|line| consists_of(line, b"#.- "));
    is_picture && lines.any(|line| line.contains(&b'#'))
}

fn has_world_below_title(text: &[u8]) -> bool {
    let mut lines = data_lines(text).skip(1).take(MAX_TITLE_LINES);
    lines.any(course::is_row_of_cells)
}

/// Whether one of the comments at the top is Life 1.05's.
fn starts_with_block_marker(text: &[u8]) -> bool {
    text::filled_lines(text)
        .take_while(|line| is_comment(line))
        .any(life::is_block_marker)
}

/// A row of `o` alone could be RLE or `.cells`, so the first line that is not such a row decides.
fn is_rle_without_header(text: &[u8]) -> bool {
    for line in data_lines(text) {
        if line.iter().any(|&byte| byte != b'o') {
            return rle::is_bare_body(line);
        }
    }
    false
}
