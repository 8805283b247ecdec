//! Writes `.cells`, which holds the shape and not its board.

use std::io::{self, Write};

use super::read::{CommentKind, topic};
use super::{AUTHOR, LINE_LENGTH, NAME, RULE, STRAINS, fold, rule_line};
use crate::engine::{Rect, Strain};
use crate::pattern::error::MAX_FILE_BYTES;
use crate::pattern::error::{Cause, MACROCELL};
use crate::pattern::{Format, Notes, Pattern, capacity, strain_runs, suits_macrocell};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Only the name, the rules and the strains.
    Short,
    /// The author and the comments too.
    WithNotes,
    /// The Java program's own form: the two lines that it skips, and `I` for the second strain.
    Letters,
}

pub fn write(pattern: &Pattern, form: Form, output: &mut impl Write) -> io::Result<()> {
    let pattern = &pattern.to_shape();
    if !shape_fits(pattern, form) {
        return Err(too_large(pattern).into());
    }

    if form == Form::WithNotes {
        fold::write(&format!("{NAME} "), pattern.name(), output)?;
    } else {
        write_name_on_one_line(pattern.name(), output)?;
    }
    let rule = rule_line::words_for(pattern);
    if let Some(rule) = &rule {
        writeln!(output, "{RULE} {rule}")?;
    }
    if has_strain_lines(pattern, form) {
        strain_runs::write(pattern.layer(), &format!("{STRAINS} "), output)?;
    } else if rule.is_none() {
        writeln!(output, "!")?;
    }
    if form == Form::WithNotes {
        write_credit(pattern.notes(), output)?;
    }
    write_rows(pattern, form, output)
}

fn has_strain_lines(pattern: &Pattern, form: Form) -> bool {
    let [_, second_strain] = pattern.population();
    second_strain > 0 && form != Form::Letters
}

/// Whether the file would be within the size limit.
pub fn fits(pattern: &Pattern, form: Form) -> bool {
    shape_fits(&pattern.to_shape(), form)
}

fn shape_fits(pattern: &Pattern, form: Form) -> bool {
    const HEADER_BYTES: u64 = 1000;

    let Rect { width, height, .. } = capacity::written_frame(pattern, Format::Cells);
    let row_bytes = Rect::new(0, 0, width + 1, height).area();
    let mut comment_bytes = HEADER_BYTES;
    if has_strain_lines(pattern, form) {
        // At worst a letter for each cell, and the starts of their lines.
        let [first, second] = pattern.population();
        comment_bytes += (first + second).saturating_mul(5) / 4;
    }
    row_bytes.saturating_add(comment_bytes) <= MAX_FILE_BYTES
}

fn too_large(pattern: &Pattern) -> Cause {
    let Rect { width, height, .. } = pattern.bounds();
    let way_out = if suits_macrocell(pattern.layer()) {
        MACROCELL
    } else {
        ".rle"
    };
    Cause::TooLargeForCells {
        width,
        height,
        way_out,
    }
}

/// Whether a name fits on one line.
pub fn is_short_name(name: &str) -> bool {
    NAME.len() + 1 + name.len() <= LINE_LENGTH
}

fn write_name_on_one_line(name: &str, output: &mut impl Write) -> io::Result<()> {
    let line = format!("{NAME} {name}");
    let end = line.floor_char_boundary(LINE_LENGTH);
    writeln!(output, "{}", line[..end].trim_end())
}

fn write_credit(notes: &Notes, output: &mut impl Write) -> io::Result<()> {
    for author in notes.author_lines() {
        fold::write(&format!("{AUTHOR} "), author, output)?;
    }
    for comment in notes.comments() {
        // A space after the `!` makes any line an ordinary comment.
        let head = if would_be_misread(comment) { "! " } else { "!" };
        fold::write(head, comment, output)?;
    }
    Ok(())
}

/// Whether a comment would be read as something else if it came right after the `!`.
fn would_be_misread(comment: &str) -> bool {
    let line = format!("!{comment}");
    let is_remark = matches!(topic(line.as_bytes()), Ok((_, CommentKind::Remark)));
    !is_remark || fold::looks_like_continuation(comment)
}

fn write_rows(pattern: &Pattern, form: Form, output: &mut impl Write) -> io::Result<()> {
    let frame = capacity::written_frame(pattern, Format::Cells);
    let width = frame.width as usize;
    let mut runs = pattern.layer().runs().peekable();
    let mut line = vec![b'\n'; width + 1];

    for y in frame.y..frame.bottom() {
        line[..width].fill(b'.');
        while let Some(run) = runs.next_if(|run| run.start.y == y) {
            let letter = match (form, run.strain) {
                (Form::Letters, Strain::Second) => b'I',
                _ => b'O',
            };
            let start = (run.start.x - frame.x) as usize;
            line[start..start + run.length as usize].fill(letter);
        }
        output.write_all(&line)?;
    }
    Ok(())
}
