//! What an RLE file has among and after its runs: comments, a rule file, or another pattern.

use nom::Offset;

use crate::pattern::golly_rule::{CREDIT, RULE_MARK};
use crate::pattern::post::starts_a_pattern;
use crate::pattern::{Dropped, Pattern, text};

/// `text` starts with the runs, whose `!` is at `end`.
pub fn read(text: &[u8], end: Option<usize>, pattern: &mut Pattern) {
    let (runs, after_runs) = text.split_at(end.unwrap_or(text.len()));
    read_comments_among(runs, pattern);

    let mut trailer = after_runs.strip_prefix(b"!").unwrap_or_default();
    if let Some(start) = start_of_next_pattern(trailer) {
        pattern.note_dropped(Dropped::OtherPattern);
        trailer = &trailer[..start];
    }

    for line in text::filled_lines(trailer) {
        if line.starts_with(RULE_MARK.as_bytes()) {
            check_rule_file(&trailer[trailer.offset(line)..], pattern);
            break;
        }
        read_comment(line, pattern);
    }
}

fn read_comments_among(mut runs: &[u8], pattern: &mut Pattern) {
    while let Some(start) = memchr::memchr(b'#', runs) {
        let rest = &runs[start..];
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        read_comment(&rest[..length], pattern);
        runs = &rest[length..];
    }
}

/// Here a comment needs no `#`.
fn read_comment(line: &[u8], pattern: &mut Pattern) {
    match line {
        [b'#', b'N', name @ ..] => pattern.read_name(name),
        [b'#', b'O', author @ ..] => pattern.read_author(author),
        [b'#', b'C' | b'c' | b'D', comment @ ..] | [b'#', comment @ ..] => {
            pattern.read_comment(comment)
        }
        // What is left of a post whose start was not copied.
        b"```" | b"[/code]" => {}
        _ => pattern.read_comment(line),
    }
}

/// Where another pattern starts, with the `#` lines right above it.
fn start_of_next_pattern(trailer: &[u8]) -> Option<usize> {
    let mut start_of_comments = None;
    for line in text::lines(trailer) {
        let start = trailer.offset(line);
        let line = line.trim_ascii_start();
        if starts_a_pattern(line) {
            return Some(start_of_comments.unwrap_or(start));
        }

        if line.starts_with(b"#") {
            start_of_comments.get_or_insert(start);
        } else {
            start_of_comments = None;
        }
    }
    None
}

/// Duolife writes its own rule files anew, and keeps no other.
fn check_rule_file(rule_file: &[u8], pattern: &mut Pattern) {
    let description = text::filled_lines(rule_file).nth(1).unwrap_or_default();
    if !text::words(description).contains(CREDIT) {
        pattern.note_dropped(Dropped::RuleFile);
    }
}
