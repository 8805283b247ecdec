//! The line `x = 3, y = 3, rule = B3/S23`, and how to know a file that lacks it.

use nom::Parser;
use nom::bytes::complete::{tag, tag_no_case, take_till};
use nom::character::complete::{alpha1, digit1, space0};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;

use crate::engine::Rect;
use crate::pattern::error::{Cause, Expected, ParseError};
use crate::pattern::text::{Parsed, integer};

#[derive(Default)]
pub struct RleHeader<'a> {
    pub width: i64,
    pub height: i64,
    pub rule: Option<&'a [u8]>,
    /// The name of a field that was skipped, and may be a misspelled rule. Those that hold a
    /// number, such as the `h` and `v` that some programs scroll by, get no warning.
    pub unknown_field: Option<&'a [u8]>,
}

pub fn is_header(line: &[u8]) -> bool {
    key("x", line).is_ok()
}

/// A header's line without any runs that follow on it, as they do once line breaks are lost.
pub fn without_runs(line: &[u8]) -> Result<&[u8], ParseError<'_>> {
    let Some(mark) = memchr::memchr2(b'$', b'!', line) else {
        return Ok(without_last_word_of_runs(line));
    };

    // The runs start at a word from which there is nothing else up to that mark.
    let last_other = line[..mark]
        .iter()
        .rposition(|&byte| !is_part_of_runs(byte));
    for start in last_other.map_or(0, |other| other + 1)..=mark {
        let (before, after) = line.split_at(start);
        let starts_word =
            before.last().is_some_and(u8::is_ascii_whitespace) && !after[0].is_ascii_whitespace();
        if starts_word && !is_value_of_field(before, after) {
            return Ok(before.trim_ascii_end());
        }
    }
    Err(Cause::RunsInHeader.at(&line[mark..]))
}

/// Runs that begin on the header's line may have no mark before the next line.
fn without_last_word_of_runs(line: &[u8]) -> &[u8] {
    let Some(space) = memchr::memrchr(b' ', line.trim_ascii_end()) else {
        return line;
    };
    let (before, word) = line.trim_ascii_end().split_at(space + 1);
    let is_runs = word.iter().all(|byte| b"0123456789bo".contains(byte)) && word.contains(&b'o');
    if is_runs && !is_value_of_field(before, word) {
        return before.trim_ascii_end();
    }
    line
}

fn is_part_of_runs(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'b' | b'.' | b'o'..=b'z' | b'A'..=b'X' | b' ' | b'\t')
}

/// Whether the word that `after` starts with still belongs to the header `before` it.
fn is_value_of_field(before: &[u8], after: &[u8]) -> bool {
    let mut word = after.iter().take_while(|byte| !byte.is_ascii_whitespace());
    before.trim_ascii_end().ends_with(b"=") || word.all(u8::is_ascii_digit)
}

pub fn read(line: &[u8]) -> Result<RleHeader<'_>, ParseError<'_>> {
    match header(line) {
        Ok((_, header)) => Ok(header),
        Err(nom::Err::Error(error)) => Err(ParseError::unexpected(error.input, Expected::Header)),
        Err(_) => Err(ParseError::unexpected(line, Expected::Header)),
    }
}

/// Whether a line has both sides of a header, which a sentence hardly does.
pub fn starts_with_size(line: &[u8]) -> bool {
    size(line).is_ok()
}

fn size(line: &[u8]) -> Parsed<'_, (i64, i64)> {
    let (line, ()) = key("x", line)?;
    let (line, width) = side(line)?;
    let (line, ()) = key("y", line)?;
    let (line, height) = side(line)?;
    Ok((line, (width, height)))
}

fn header(line: &[u8]) -> Parsed<'_, RleHeader<'_>> {
    let (mut line, (width, height)) = size(line)?;
    let mut header = RleHeader {
        width,
        height,
        ..RleHeader::default()
    };

    while let Ok((after_key, name)) = any_key(line) {
        if name.eq_ignore_ascii_case(b"rule") {
            let (rule, rest) = after_key.split_at(rule_length(after_key));
            header.rule = Some(rule);
            line = rest;
            continue;
        }

        let (rest, value) = take_till(|byte| b", \t".contains(&byte)).parse(after_key)?;
        if all_consuming(integer).parse(value).is_err() {
            header.unknown_field = Some(name);
        }
        line = rest;
    }

    let (line, ()) = all_consuming(separator).parse(line)?;
    Ok((line, header))
}

/// A rule may hold commas and spaces, so it goes on up to the next field's name.
fn rule_length(rest: &[u8]) -> usize {
    let Some(equals) = memchr::memchr(b'=', rest) else {
        return rest.len();
    };
    let before = rest[..equals].trim_ascii_end();
    match memchr::memrchr3(b',', b' ', b'\t', before) {
        Some(end) if any_key(&rest[end..]).is_ok() => end,
        // The `=` is the rule's own, as at the end of a MAP rule.
        _ => rest.len(),
    }
}

fn separator(input: &[u8]) -> Parsed<'_, ()> {
    (space0, opt(tag(",")), space0).map(|_| ()).parse(input)
}

fn equals(input: &[u8]) -> Parsed<'_, ()> {
    (space0, tag("="), space0).map(|_| ()).parse(input)
}

/// The given field's name and its `=`, with any comma before it.
fn key<'a>(name: &str, input: &'a [u8]) -> Parsed<'a, ()> {
    preceded((separator, tag_no_case(name)), equals).parse(input)
}

/// As [`key`], but for any field. Gives its name.
fn any_key(input: &[u8]) -> Parsed<'_, &[u8]> {
    let (rest, ((), name, ())) = (separator, alpha1, equals).parse(input)?;
    Ok((rest, name))
}

/// A declared width or height. It is only a hint, so one that is out of range is 0.
fn side(input: &[u8]) -> Parsed<'_, i64> {
    let (after, digits) = digit1(input)?;
    match integer(digits) {
        Ok((_, side)) if side <= Rect::PLANE.width => Ok((after, side)),
        _ => Ok((after, 0)),
    }
}

/// Whether a line can only be the runs of a file that has no header.
pub fn is_bare_body(line: &[u8]) -> bool {
    let end = memchr::memchr(b'!', line);
    let runs = &line[..end.unwrap_or(line.len())];
    let consists_of = |letters: &[u8]| {
        let is_allowed = |byte: &u8| byte.is_ascii_digit() || letters.contains(byte);
        runs.iter().all(is_allowed)
    };
    if !consists_of(b"bo$xyz.AB \t") {
        // Letters of many states could as well be a word, so they need a count and an end.
        let has_count = runs.iter().any(u8::is_ascii_digit);
        let has_end = end.is_some() || runs.contains(&b'$');
        return has_count && has_end && consists_of(b"$.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy");
    }
    // Without any of these it could be a row of `.cells`.
    end.is_some() || runs.iter().any(|byte| b"0123456789b$".contains(byte))
}
