//! A pattern's name, author and comments.

use super::text::{MAX_LINE_BYTES, plain};

/// Only so many lines are kept, so that a file of comments costs little.
pub(super) const MAX_LINES: usize = 10_000;

/// Who made a pattern and what they said about it. Every part is one line of plain text, and is
/// short enough to be read back whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    name: String,
    /// All of `author_lines` in one line.
    author: String,
    /// A file may credit several people, each on a line of their own.
    author_lines: Vec<String>,
    comments: Vec<String>,
}

impl Notes {
    /// Notes as a user typed them. Each line of `comments` that is not blank is one comment.
    pub fn new(name: &str, author: &str, comments: &str) -> Self {
        let mut notes = Self::default();
        notes.set_name(&name[..name.floor_char_boundary(MAX_LINE_BYTES)]);
        for line in readable_lines(author) {
            notes.add_author(line);
        }
        for comment in comments.split(['\n', '\r']) {
            for line in readable_lines(comment) {
                notes.add_comment(line);
            }
        }
        notes
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn author(&self) -> &str {
        &self.author
    }

    /// The comment lines, without the author's.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Whether the comments have a LifeViewer script, between `[[` and `]]`, that adds cells.
    pub(super) fn has_viewer_paste(&self) -> bool {
        let mut is_in_script = false;
        for word in self.comments.iter().flat_map(|line| line.split(' ')) {
            match word {
                "[[" => is_in_script = true,
                "]]" => is_in_script = false,
                "PASTE" if is_in_script => return true,
                _ => {}
            }
        }
        false
    }

    pub(super) fn author_lines(&self) -> &[String] {
        &self.author_lines
    }

    pub(super) fn set_name(&mut self, name: &str) {
        self.name = plain(name).trim().to_owned();
    }

    /// `line` is plain text already.
    pub(super) fn add_author(&mut self, line: String) {
        if line.is_empty() || self.author_lines.len() == MAX_LINES {
            return;
        }
        if !self.author.is_empty() {
            self.author.push_str("; ");
        }
        self.author.push_str(&line);
        self.author_lines.push(line);
    }

    /// `line` is plain text already.
    pub(super) fn add_comment(&mut self, line: String) {
        if !line.is_empty() && self.comments.len() < MAX_LINES {
            self.comments.push(line);
        }
    }
}

/// `text` as plain lines, none so long that a reader would cut it.
fn readable_lines(text: &str) -> Vec<String> {
    let text = plain(text);
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let (line, after) = split_line(rest, MAX_LINE_BYTES);
        lines.push(line.trim_end().to_owned());
        rest = after.trim_start();
    }
    lines
}

/// Splits off at most `width` bytes: before a space if there is one, and else inside a word.
pub(super) fn split_line(text: &str, width: usize) -> (&str, &str) {
    if text.len() <= width {
        return (text, "");
    }
    let last_space = memchr::memrchr(b' ', &text.as_bytes()[..=width]);
    match last_space {
        Some(space) if space > 0 => text.split_at(space),
        _ => text.split_at(text.floor_char_boundary(width)),
    }
}
