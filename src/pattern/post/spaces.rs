//! The spaces that web pages and chat programs put into text.

use std::borrow::Cow;

/// `text` with an ordinary space for each of another sort, and without those of no width.
pub fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    let is_odd = |character| is_other_space(character) || has_no_width(character);
    if text.is_ascii() || !text.contains(is_odd) {
        return Cow::Borrowed(text);
    }

    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if is_other_space(character) {
            plain.push(' ');
        } else if !has_no_width(character) || is_part_of_word(&plain) {
            plain.push(character);
        }
    }
    Cow::Owned(plain)
}

fn is_other_space(character: char) -> bool {
    character.is_whitespace() && !character.is_ascii()
}

fn has_no_width(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

/// Some scripts, and emoji, are spelled with such characters. No cell is written in those.
fn is_part_of_word(before: &str) -> bool {
    before
        .chars()
        .next_back()
        .is_some_and(|last| !last.is_ascii())
}
