//! `duolife breed`.
//!
//! A *seed* is a shape that is being bred, the *elite* are the fittest quarter, and a *checkpoint*
//! is a file from which a run can resume.

mod checkpoint;
mod options;
mod printing;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use self::checkpoint::CheckpointFile;
use self::options::BreedingOptions;
use self::printing::GenerationPrinter;
use crate::cli::failure::Failure;
use crate::cli::output::checks::{self, NamedOutput};
use crate::cli::output::printing::OutputFormat;
use crate::cli::output::progress::with_progress;
use crate::cli::output::writing::write_to;
use crate::cli::signals;
use crate::engine::Progress;
use crate::lab::Breeder;
use crate::pattern::{Format, disk};

#[derive(Args)]
pub struct BreedCommand {
    #[command(flatten)]
    options: BreedingOptions,

    /// Save the fittest quarter in this folder, best first, as 001.rle and so on
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,

    /// Keep the run in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Print each generation as JSON
    #[arg(long)]
    json: bool,

    /// Print each generation as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl BreedCommand {
    pub fn execute(self) -> Result<(), Failure> {
        let mut checkpoint = self.checkpoint.as_deref().map(CheckpointFile::new);
        let stored = match &checkpoint {
            Some(file) => file.read()?,
            None => None,
        };
        let mut breeder = self.options.prepare(stored)?;
        self.check_outputs(&breeder)?;

        let format = OutputFormat::from_flags(self.json, self.csv);
        let printer = GenerationPrinter::new(format, breeder.parameters().seed);
        let mut work =
            |progress: &Progress| breed(&mut breeder, &printer, checkpoint.as_mut(), progress);
        // On a terminal the lines show the progress, and a bar would cut into them.
        let outcome = if io::stdout().is_terminal() {
            signals::catch();
            work(&signals::WORK)
        } else {
            with_progress(work)
        };

        // However the run ended, what it reached is kept.
        let checkpointed = match &mut checkpoint {
            Some(file) => file.write(&breeder),
            None => Ok(()),
        };
        let saved = self.save_elite(&breeder);
        let shown = printer.finish(&breeder);
        Failure::all([outcome, checkpointed, saved, shown])
    }

    /// Checks the outputs first, so that a bad path does not waste a long run.
    fn check_outputs(&self, breeder: &Breeder) -> Result<(), Failure> {
        let mut others = vec![NamedOutput::standard_output()];
        if let Some(path) = &self.checkpoint {
            let flag = "--checkpoint";
            others.push(NamedOutput { flag, path });
        }
        let inputs = self.options.files();

        let Some(folder) = &self.output else {
            return checks::check(&others, &inputs);
        };
        disk::make_folder(folder)?;
        for rank in 1..=breeder.elite_size() {
            let champion = NamedOutput {
                flag: "--output",
                path: &champion_path(folder, rank),
            };
            checks::check(&[&others[..], &[champion]].concat(), &inputs)?;
        }
        Ok(())
    }

    fn save_elite(&self, breeder: &Breeder) -> Result<(), Failure> {
        let Some(folder) = &self.output else {
            return Ok(());
        };
        for (rank, shape) in (1..).zip(breeder.elite()?) {
            let path = champion_path(folder, rank);
            write_to(&path, |file| shape.write(Format::Rle, file))?;
        }
        Ok(())
    }
}

fn champion_path(folder: &Path, rank: usize) -> PathBuf {
    folder.join(format!("{rank:03}.rle"))
}

/// A resumed run prints its earlier generations again, so that its output is that of a whole one.
fn breed(
    breeder: &mut Breeder,
    printer: &GenerationPrinter,
    mut checkpoint: Option<&mut CheckpointFile>,
    progress: &Progress,
) -> Result<(), Failure> {
    printer.start()?;
    for report in breeder.state().reports() {
        printer.print(report)?;
    }

    while let Some(report) = breeder.next_generation(progress)? {
        if let Some(file) = &mut checkpoint {
            file.write_if_due(breeder)?;
        }
        printer.print(&report)?;
    }
    Ok(())
}
