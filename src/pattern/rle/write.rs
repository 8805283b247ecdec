//! Writes a shape as plain RLE, and a board with its position and notes.

use std::io::{self, Write};

use super::body::{RunLines, lettered};
use super::rule;
use crate::engine::{CellRun, Point};
use crate::pattern::own_lines::{self, TerritoryForm};
use crate::pattern::{Format, Notes, Pattern, capacity};
use crate::world::Record;

pub fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    capacity::check_fits_rle(pattern)?;

    let record = pattern.record();
    let frame = capacity::written_frame(pattern, Format::Rle);
    if capacity::has_rle_position(pattern) {
        let Point { x, y } = frame.corner().plus(capacity::rle_offset(pattern, frame));
        writeln!(output, "#CXRLE Pos={x},{y} Gen={}", record.generation)?;
    }
    write_credit(pattern.notes(), output)?;
    own_lines::write(pattern, TerritoryForm::Runs, output)?;

    let rule = rule::rule_field(pattern);
    writeln!(
        output,
        "x = {}, y = {}, rule = {rule}",
        frame.width, frame.height
    )?;

    let lines = RunLines::new("", output);
    let corner = frame.corner();
    if !record.states.is_empty() {
        lines.body(runs_of_all_states(record), corner, b'.')
    } else if rule::needs_letters(pattern) {
        lines.body(lettered(&record.cells, *b"AB"), corner, b'.')
    } else {
        lines.body(lettered(&record.cells, *b"oo"), corner, b'b')
    }
}

pub fn write_credit(credit: &Notes, output: &mut impl Write) -> io::Result<()> {
    if !credit.name().is_empty() {
        writeln!(output, "#N {}", credit.name())?;
    }
    for author in credit.author_lines() {
        writeln!(output, "#O {author}")?;
    }
    for comment in credit.comments() {
        if comment.starts_with(own_lines::TAG) {
            // `#D` is a comment too, but is never read as one of Duolife's own lines.
            writeln!(output, "#D {comment}")?;
        } else {
            writeln!(output, "#C {comment}")?;
        }
    }
    Ok(())
}

/// The runs of all states in reading order, lettered from `A`.
fn runs_of_all_states(record: &Record) -> impl Iterator<Item = (CellRun, u8)> {
    let mut states = Vec::new();
    for (cells, letter) in record.states.iter().zip(b'A'..) {
        states.push((cells.runs().peekable(), letter));
    }

    std::iter::from_fn(move || {
        let mut earliest = None;
        for (index, (runs, _)) in states.iter_mut().enumerate() {
            let Some(run) = runs.peek() else {
                continue;
            };
            let place = (run.start.y, run.start.x);
            if earliest.is_none_or(|(_, earliest_place)| place < earliest_place) {
                earliest = Some((index, place));
            }
        }
        let (index, _) = earliest?;
        let (runs, letter) = &mut states[index];
        Some((runs.next()?, *letter))
    })
}
