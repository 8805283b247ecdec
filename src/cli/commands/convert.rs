//! `duolife convert`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::{Failure, UsageError};
use crate::cli::input::load;
use crate::cli::options::cells::CellsOptions;
use crate::cli::output::checks::{self, NamedOutput};
use crate::cli::output::losses::{check_no_history_is_lost, history_of, warn_of_losses};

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
        checks::check(&[output], &[])?;

        let pattern = load(&self.input)?;
        if checks::replaces(&self.output, &self.input) {
            self.cells
                .check_may_replace(&pattern, pattern.dropped(), format, &self.output)?;
        } else {
            let kept = history_of(&pattern).filter(|_| self.cells.keeps_history(format));
            check_no_history_is_lost(&self.output, kept.as_ref())?;
        }
        self.cells.store(&pattern, format, &self.output)?;
        warn_of_losses(&pattern, format, &self.output);
        Ok(())
    }
}
