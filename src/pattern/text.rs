//! Helpers for decoded text: its lines, numbers and words.

use std::fmt::Display;

use nom::character::complete::space0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// The most that is kept of a name or a comment.
pub(super) const MAX_LINE_BYTES: usize = 4000;

pub type Parsed<'a, T> = IResult<&'a [u8], T>;

/// The lines of a text, without their LF, CRLF or CR and without trailing spaces.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    untrimmed_lines(text).map(<[u8]>::trim_ascii_end)
}

/// The lines of a text, without their LF, CRLF or CR.
pub fn untrimmed_lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        let (line, rest) = text.split_at(end);
        text = match rest {
            [b'\r', b'\n', after @ ..] | [_, after @ ..] => after,
            [] => rest,
        };
        Some(line)
    })
}

/// The lines that hold something, without their indentation.
pub fn filled_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    lines(text)
        .map(<[u8]>::trim_ascii_start)
        .filter(|line| !line.is_empty())
}

/// An integer, after any spaces.
pub fn integer(input: &[u8]) -> Parsed<'_, i64> {
    preceded(space0, nom::character::complete::i64).parse(input)
}

/// A name or comment from a decoded file, as plain text of a sane length.
pub fn words(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes.trim_ascii());
    let end = text.floor_char_boundary(MAX_LINE_BYTES);
    plain(&text[..end]).trim().to_owned()
}

/// As much of a field as a message quotes.
pub fn excerpt(field: &[u8]) -> String {
    words(field).chars().take(30).collect()
}

/// As much of a rule's name as a message quotes. A MAP rule has room.
pub fn shortened(name: &str) -> &str {
    &name[..name.floor_char_boundary(108)]
}

/// Several things as one phrase, like "the ages, the animals and the territory".
pub fn listed(things: &[impl Display], conjunction: &str) -> String {
    let phrases: Vec<String> = things.iter().map(ToString::to_string).collect();
    match phrases.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// Text that can do nothing but be read: no line breaks, terminal escapes or direction overrides.
pub fn plain(text: &str) -> String {
    text.replace(is_layout_control, " ")
}

pub fn is_printable_ascii(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| (b' '..=b'~').contains(byte))
}

fn is_layout_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
