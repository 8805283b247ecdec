//! Writes a shape as plain RLE, and a board with its position and notes.

use std::io::{self, Write};

use super::body::{RunLines, lettered};
use super::rule;
use crate::engine::Run;
use crate::pattern::{Notes, Pattern, capacity, own_lines};
use crate::world::Record;

pub fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    capacity::check_fits_rle(pattern)?;

    let record = pattern.record();
    if pattern.states_position() || record.generation > 0 {
        write_position(pattern, output)?;
    }
    write_credit(pattern.notes(), output)?;
    if pattern.stated.board {
        own_lines::write_own_lines(pattern, output)?;
        if let Some(territory) = &record.territory {
            own_lines::write_territory(territory, output)?;
        }
    }

    let bounds = if pattern.stated.frame {
        pattern.frame()
    } else {
        pattern.bounds()
    };
    let rule = rule::rule_field(pattern);
    writeln!(
        output,
        "x = {}, y = {}, rule = {rule}",
        bounds.width, bounds.height
    )?;

    let lines = RunLines::new("", output);
    let corner = bounds.corner();
    if !record.states.is_empty() {
        lines.body(runs_of_all_states(record), corner, b'.')
    } else if rule::needs_letters(pattern) {
        lines.body(lettered(&record.cells, *b"AB"), corner, b'.')
    } else {
        lines.body(lettered(&record.cells, *b"oo"), corner, b'b')
    }
}

/// Golly counts from a board's center.
fn write_position(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    let center = pattern.grid().rect().unwrap_or_default().center();
    let position = pattern.bounds().corner().minus(center);
    let generation = pattern.record().generation;
    writeln!(
        output,
        "#CXRLE Pos={},{} Gen={generation}",
        position.x, position.y
    )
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
fn runs_of_all_states(record: &Record) -> impl Iterator<Item = (Run, u8)> {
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
