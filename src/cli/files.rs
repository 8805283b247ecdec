//! Reading and writing the patterns that arguments name, and `duolife convert`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::destinations::{self, NamedOutput, write_to};
use super::failure::{Failure, UsageError};
use super::history::{check_spares_history, history_of};
use super::output::remark;
use crate::pattern::{Dropped, FileError, Format, Loss, Pattern, listed};

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a pattern, and passes its warnings on.
pub fn load(path: &Path) -> Result<Pattern, FileError> {
    tracing::debug!(?path, "reading a pattern");
    let pattern = Pattern::find(path)?;
    for warning in pattern.warnings() {
        remark(format_args!("warning: {}: {warning}", path.display()));
    }
    Ok(pattern)
}

pub fn load_optional(path: Option<&PathBuf>) -> Result<Option<Pattern>, FileError> {
    match path {
        Some(path) => Ok(Some(load(path)?)),
        None => Ok(None),
    }
}

/// Says what a file that was just written does not hold of `pattern`.
pub fn warn_of_losses(pattern: &Pattern, format: Format, path: &Path) {
    if let Some(warning) = loss_warning(pattern, format, path) {
        remark(warning);
    }
}

pub fn loss_warning(pattern: &Pattern, format: Format, path: &Path) -> Option<String> {
    // Taking the cells off their board is what `.cells` is chosen for, and `--letters` has no notes.
    let mut losses = pattern.losses(format);
    losses.retain(|loss| {
        !matches!(
            loss,
            Loss::Grid(_) | Loss::Generation | Loss::Colors | Loss::Notes
        )
    });
    if losses.is_empty() {
        return None;
    }

    let file = if is_standard_stream(path) {
        Path::new("standard output")
    } else {
        path
    };
    Some(format!(
        "warning: {}: {} cannot hold {}; an .rle file can",
        file.display(),
        format.suffix(),
        Loss::list(&losses)
    ))
}

// The flags that say how cells are written. A doc comment here would become a command's help.
#[derive(Args)]
pub struct CellsOptions {
    /// Write the second strain as I, as the Java Multiplayer Game of Life does
    #[arg(long)]
    letters: bool,

    /// Print the author and comments too, as a .cells file has them, unless --letters is given
    #[arg(long)]
    notes: bool,

    /// Write plain RLE or macrocell that any Life program reads, with both strains as one
    #[arg(long, conflicts_with = "letters")]
    one_strain: bool,
}

impl CellsOptions {
    /// The format of standard output: `.cells` in the form that was asked for, or plain RLE.
    pub fn format(&self) -> Format {
        if self.one_strain {
            Format::Rle
        } else if self.letters {
            Format::Letters
        } else {
            Format::Cells
        }
    }

    /// Refuses a file whose name promises something other than the flags ask for.
    pub fn check_extension(&self, path: &Path) -> Result<(), UsageError> {
        let takes_a_board = Format::for_path(path).is_some_and(Format::holds_boards);
        if self.one_strain && !takes_a_board && !is_standard_stream(path) {
            return Err(UsageError::OneStrainExtension);
        }
        Ok(())
    }

    /// The format that a file's extension asks for.
    pub fn format_for(&self, path: &Path) -> Option<Format> {
        if is_standard_stream(path) {
            return Some(self.format());
        }
        match Format::for_path(path) {
            Some(Format::Cells) => Some(self.format()),
            other => other,
        }
    }

    /// Whether a file of this format would get a board's history.
    pub fn keeps_history(&self, format: Format) -> bool {
        format.holds_boards() && !self.one_strain
    }

    /// Refuses to write over the file that `source` came from, if it would then hold less.
    pub fn check_may_replace(
        &self,
        source: &Pattern,
        dropped: &[Dropped],
        format: Format,
        path: &Path,
    ) -> Result<(), Failure> {
        let mut losses = source.losses(format);
        if self.one_strain {
            losses = source.as_one_strain().losses(format);
            losses.extend(source.one_strain_losses());
        }

        let mut lost: Vec<String> = dropped.iter().map(Dropped::to_string).collect();
        lost.extend(losses.iter().map(Loss::to_string));
        if lost.is_empty() {
            return Ok(());
        }
        Err(Failure::WouldLose {
            path: path.to_owned(),
            lost: listed(&lost, "and"),
        })
    }

    pub fn store(&self, pattern: &Pattern, format: Format, path: &Path) -> Result<(), Failure> {
        write_to(path, |file| {
            if self.one_strain {
                pattern.as_one_strain().write(format, file)
            } else if self.notes || !is_standard_stream(path) {
                pattern.write_with_notes(format, file)
            } else {
                pattern.write(format, file)
            }
        })
    }
}

#[derive(Args)]
pub struct ConvertCommand {
    /// A pattern in any format
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// A .cells, .rle, .mc or .mc.gz file, or - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,

    #[command(flatten)]
    cells: CellsOptions,
}

impl ConvertCommand {
    pub fn execute(self) -> Result<(), Failure> {
        self.cells.check_extension(&self.output)?;
        let Some(format) = self.cells.format_for(&self.output) else {
            return Err(UsageError::ConvertExtension.into());
        };
        let output = NamedOutput {
            flag: "OUT",
            path: &self.output,
        };
        destinations::check(&[output], &[])?;

        let pattern = load(&self.input)?;
        if destinations::replaces(&self.output, &self.input) {
            self.cells
                .check_may_replace(&pattern, pattern.dropped(), format, &self.output)?;
        } else {
            let kept = history_of(&pattern).filter(|_| self.cells.keeps_history(format));
            check_spares_history(&self.output, kept.as_ref())?;
        }
        self.cells.store(&pattern, format, &self.output)?;
        warn_of_losses(&pattern, format, &self.output);
        Ok(())
    }
}
