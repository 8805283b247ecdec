//! Cuts a post into blocks, wherever a quote or a piece of code begins or ends.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take_while_m_n};
use nom::character::complete::alpha0;
use nom::combinator::{eof, opt, recognize};

use crate::pattern::text::{self, Parsed};
use crate::pattern::{rle, signs};

/// The most bytes after a forum tag's name, as in `[quote=Ann post_id=7]`.
const MAX_ATTRIBUTE_BYTES: usize = 200;

/// The part of a line that is in one block, without the marks.
#[derive(Clone, Copy)]
pub struct PostPiece<'a> {
    pub text: &'a [u8],
    pub line_index: usize,
    line: &'a [u8],
    /// Where `text` starts in `line`.
    start: usize,
}

/// Its pieces are not blank, and each is on a later line than the one before.
pub type PostBlock<'a> = Vec<PostPiece<'a>>;

impl PostPiece<'_> {
    pub fn split_at(self, middle: usize) -> (Self, Self) {
        let (before, after) = self.text.split_at(middle);
        let first = Self {
            text: before,
            ..self
        };
        let second = Self {
            text: after,
            start: self.start + middle,
            ..self
        };
        (first, second)
    }

    fn skip(self, length: usize) -> Self {
        self.split_at(length).1
    }

    pub fn is_blank(self) -> bool {
        self.text.trim_ascii().is_empty()
    }

    pub fn is_comment(self) -> bool {
        matches!(self.text.trim_ascii_start(), [b'#' | b'!', ..])
    }

    /// Whether this is cells that are unfinished, and `next` is more of them on the next line.
    fn leads_to(self, next: Self) -> bool {
        let line = self.text.trim_ascii();
        let next_line = next.text.trim_ascii();
        let is_rle = rle::is_bare_body(line) || rle::starts_with_size(line);
        let are_runs = is_rle && !line.contains(&b'!') && rle::is_bare_body(next_line);
        let are_rows = is_row(line) && is_row(next_line);
        next.line_index == self.line_index + 1 && (are_runs || are_rows)
    }

    pub fn characters_before(self) -> usize {
        String::from_utf8_lossy(&self.line[..self.start])
            .chars()
            .count()
    }
}

/// Whether a line has only the letters of a `.cells` picture.
pub fn is_row(line: &[u8]) -> bool {
    line.iter().all(|byte| b".O*I".contains(byte))
}

/// The first block is what comes before any mark, and may be empty.
pub fn split(text: &[u8]) -> Vec<PostBlock<'_>> {
    let mut blocks = Vec::new();
    let mut block = PostBlock::new();
    let mut quote_depth = 0;

    for (line_index, line) in text::lines(text).enumerate() {
        let whole = PostPiece {
            text: line,
            line_index,
            line,
            start: 0,
        };
        let (depth, mut rest) = unquoted(whole);
        if rest.is_blank() {
            continue;
        }
        // A mail program may wrap a quoted line, and leave the rest of it without the mark.
        let is_wrapped =
            depth < quote_depth && block.last().is_some_and(|last| last.leads_to(rest));
        if depth != quote_depth && !is_wrapped {
            quote_depth = depth;
            end_block(&mut block, &mut blocks);
        }

        while let Some((before, after)) = split_at_code_mark(rest) {
            if !before.is_blank() {
                block.push(before);
            }
            end_block(&mut block, &mut blocks);
            rest = after;
        }
        if !rest.is_blank() {
            block.push(rest);
        }
    }
    blocks.push(block);
    blocks
}

fn end_block<'a>(block: &mut PostBlock<'a>, blocks: &mut Vec<PostBlock<'a>>) {
    if blocks.is_empty() || !block.is_empty() {
        blocks.push(std::mem::take(block));
    }
}

/// How many `>` a line starts with, and what follows them and their space.
fn unquoted(mut line: PostPiece<'_>) -> (usize, PostPiece<'_>) {
    let mut depth = 0;
    while let Some(rest) = line.text.trim_ascii_start().strip_prefix(b">") {
        let rest = rest.strip_prefix(b" ").unwrap_or(rest);
        line = line.skip(line.text.len() - rest.len());
        depth += 1;
    }
    (depth, line)
}

/// What comes before and after the first mark of code, or a forum's tag for a quote.
fn split_at_code_mark(piece: PostPiece<'_>) -> Option<(PostPiece<'_>, PostPiece<'_>)> {
    let is_comment = piece.is_comment();
    for start in memchr::memchr3_iter(b'[', b'`', b'~', piece.text) {
        let (before, from_mark) = piece.split_at(start);
        // A comment may quote a word in backticks.
        if let Ok((_, mark)) = code_mark(from_mark.text)
            && !(is_comment && mark == b"`")
        {
            return Some((before, from_mark.skip(mark.len())));
        }
    }
    None
}

fn code_mark(input: &[u8]) -> Parsed<'_, &[u8]> {
    let name = alt((tag_no_case("code"), tag_no_case("quote")));
    let attributes = take_while_m_n(0, MAX_ATTRIBUTE_BYTES, |byte| byte != b']');
    let forum_tag = recognize((tag("["), opt(tag("/")), name, attributes, tag("]")));
    let fence_with_language = recognize((alt((tag("```"), tag("~~~"))), alpha0, eof));
    alt((forum_tag, fence_with_language, is_a("`"))).parse(input)
}

/// The pieces as one text, each on the line that it had in the post.
pub fn joined(pieces: &[PostPiece<'_>]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut line_index = 0;
    for piece in pieces {
        text.resize(text.len() + piece.line_index - line_index, b'\n');
        text.extend_from_slice(piece.text);
        line_index = piece.line_index;
    }
    text
}

/// Whether a line is the first of a pattern, once any marks of a quote or of code are taken off.
pub fn starts_a_pattern(line: &[u8]) -> bool {
    let start = &line[..line.len().min(text::MAX_LINE_BYTES)];
    let pieces = split(start).concat();
    pieces
        .iter()
        .any(|piece| signs::starts_a_pattern(piece.text.trim_ascii()))
}
