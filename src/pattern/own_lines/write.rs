//! Writes Duolife's own lines.

use std::io::{self, Write};

use super::{checksum_of, line_start, prefix};
use crate::engine::Layer;
use crate::pattern::error::Cause;
use crate::pattern::rle::body::{self, RunLines};
use crate::pattern::{Pattern, Rgb, macrocell, text};
use crate::world::saved;

/// Territory is written as the file's cells are.
#[derive(Clone, Copy)]
pub enum TerritoryForm {
    Runs,
    Tree,
}

/// Writes the lines that a pattern needs. A plain shape needs none.
pub fn write(pattern: &Pattern, form: TerritoryForm, output: &mut impl Write) -> io::Result<()> {
    write_untied(pattern, output)?;
    saved::write_lines(&pattern.record, &prefix(), output)?;

    if let Some(territory) = &pattern.record.territory {
        match form {
            TerritoryForm::Runs => write_territory_runs(territory, output)?,
            TerritoryForm::Tree => {
                let start = line_start("territory-tree");
                macrocell::write_territory(territory, pattern.grid(), &start, output)?;
            }
        }
    }
    write_recording(pattern.recording_lines(), output)?;

    if pattern.stated.board || !pattern.recording_lines().is_empty() {
        let checksum = checksum_of(pattern, pattern.layer());
        writeln!(output, "{} {checksum:016x}", line_start("checksum"))?;
    }
    Ok(())
}

fn write_untied(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    let prefix = prefix();
    let record = &pattern.record;

    if pattern.stated.board {
        writeln!(output, "{prefix} world {}", record.kind.name)?;
    }
    if !record.rules.reproduction && pattern.stated.board {
        writeln!(output, "{prefix} reproduction off")?;
    }
    if let Some(colors) = pattern.colors {
        let [first, second] = colors.map(digits_of_color);
        writeln!(output, "{prefix} colors {first} {second}")?;
    }
    Ok(())
}

fn digits_of_color([red, green, blue]: Rgb) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}

fn write_territory_runs(territory: &Layer, output: &mut impl Write) -> io::Result<()> {
    let prefix = prefix();
    let corner = territory.bounds().unwrap_or_default().corner();
    writeln!(output, "{prefix} territory-at {} {}", corner.x, corner.y)?;

    let lines = RunLines::new(&format!("{prefix} territory "), output);
    lines.body(body::lettered(territory, *b"AB"), corner, b'.')
}

fn write_recording(lines: &[String], output: &mut impl Write) -> io::Result<()> {
    let start = line_start("recording");
    for line in lines {
        if !text::is_printable_ascii(line.as_bytes()) {
            let key = "recording".to_owned();
            return Err(Cause::DamagedNote { key }.into());
        }
        writeln!(output, "{start} {line}")?;
    }
    Ok(())
}
