//! Writes Duolife's own lines.

use std::io::{self, Write};

use super::{checksum_of, line_start, prefix};
use crate::engine::{Layer, Strain};
use crate::pattern::error::Cause;
use crate::pattern::rle::body::{self, RunLines};
use crate::pattern::{Pattern, Rgb, macrocell, rle, strain_runs, text};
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
    let has_strain_lines = needs_strain_lines(pattern) && !loses_strains(pattern);
    if has_strain_lines {
        strain_runs::write(
            pattern.layer(),
            &format!("{} ", line_start("strains")),
            output,
        )?;
    }
    write_recording(pattern.recording_lines(), output)?;

    if pattern.stated.board || has_strain_lines || !pattern.recording_lines().is_empty() {
        let checksum = checksum_of(pattern, &written_cells(pattern));
        writeln!(output, "{} {checksum:016x}", line_start("checksum"))?;
    }
    Ok(())
}

/// The cells as the body of a file has them.
pub fn written_cells(pattern: &Pattern) -> Layer {
    if needs_strain_lines(pattern) {
        pattern.layer().given_to(Strain::First)
    } else {
        pattern.layer().clone()
    }
}

/// Whether there is a second strain, under a rule that has no state for it.
fn needs_strain_lines(pattern: &Pattern) -> bool {
    let [_, second_strain] = pattern.population();
    second_strain > 0 && rle::passed_on_rule(pattern).is_some()
}

/// Whether such strains are of too many cells to be counted out.
pub fn loses_strains(pattern: &Pattern) -> bool {
    needs_strain_lines(pattern) && pattern.layer().check_expandable().is_err()
}

fn write_untied(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    let prefix = prefix();
    let record = &pattern.record;

    if pattern.stated.board {
        writeln!(output, "{prefix} world {}", record.kind.name)?;
    }
    if pattern.unsupported_grid().is_some()
        && let Some(grid) = rle::grid_name(record.grid)
    {
        writeln!(output, "{prefix} grid {grid}")?;
    }

    let has_passed_on_rule = rle::passed_on_rule(pattern).is_some();
    if !record.rules.reproduction && (pattern.stated.board || has_passed_on_rule) {
        writeln!(output, "{prefix} reproduction off")?;
    }
    if record.rules.kill && has_passed_on_rule {
        writeln!(output, "{prefix} kill on")?;
    }
    if record.rules.conversion && has_passed_on_rule {
        writeln!(output, "{prefix} conversion on")?;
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
