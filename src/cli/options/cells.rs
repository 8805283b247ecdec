//! The flags that say how cells are written, and the writing of a pattern by them.

use std::path::Path;

use clap::Args;

use crate::cli::failure::{Failure, UsageError};
use crate::cli::input::is_standard_stream;
use crate::cli::output::writing::write_to;
use crate::pattern::{Dropped, Format, Loss, Pattern, listed};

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

    /// Refuses `--one-strain` for a file that is neither RLE nor macrocell.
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
            losses = source.as_one_strain()?.losses(format);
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
                pattern.as_one_strain()?.write(format, file)
            } else if self.notes || !is_standard_stream(path) {
                pattern.write_with_notes(format, file)
            } else {
                pattern.write(format, file)
            }
        })
    }
}
