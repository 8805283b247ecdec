//! Plays a run, and keeps what it reached however it ends.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::checkpoint::CheckpointFile;
use super::printer::ReportPrinter;
use super::stored::Resumption;
use crate::cli::failure::Failure;
use crate::cli::output::checks::{self, NamedOutput};
use crate::cli::output::folder::{FolderOptions, Replacing, ResultFolder, ResumedFinds};
use crate::cli::output::printing::{OutputFormat, print_message};
use crate::cli::output::progress::with_progress;
use crate::cli::signals;
use crate::engine::Progress;
use crate::lab::Shard;
use crate::lab::experiment::{Detail, Run};
use crate::lab::run_file::{Migrate, write_run};

/// Where the results go.
pub struct RunnerOutputs<'a> {
    pub format: OutputFormat,
    pub detail: Detail,
    /// If there is one, the run is printed for `--merge`.
    pub shard: Option<Shard>,
    /// For the shapes that it finds.
    pub folder: Option<&'a FolderOptions>,
    /// The files that no output may overwrite.
    pub inputs: Vec<&'a Path>,
}

pub struct Runner<E: Migrate> {
    run: Run<E>,
    checkpoint: Option<CheckpointFile>,
    folder: Option<ResultFolder>,
    /// None for a shard.
    printer: Option<ReportPrinter>,
    detail: Detail,
}

impl<E: Migrate> Runner<E> {
    /// Checks the parameters and the outputs, so that a bad path does not waste a long run.
    pub fn new(
        mut stored: Resumption<E>,
        parameters: E,
        outputs: &RunnerOutputs,
    ) -> Result<Self, Failure> {
        let mut resumed = ResumedFinds::default();
        if let (Some(checkpoint), Some(run)) = (&stored.checkpoint, &stored.run) {
            resumed.checksum = checkpoint.saved_finds;
            resumed.shapes = run.parameters().finds(run.results())?;
        }
        let run = stored.take_run(parameters, outputs.shard)?;

        let mut files = vec![NamedOutput::standard_output()];
        if let Some(checkpoint) = &stored.checkpoint {
            files.push(NamedOutput {
                flag: "--checkpoint",
                path: checkpoint.path(),
            });
        }
        checks::check(&files, &outputs.inputs)?;

        let mut folder = None;
        if let Some(options) = outputs.folder {
            folder = options.prepare(&resumed, &files, &outputs.inputs)?;
        }

        if outputs.shard.is_none() && run.shard() != Shard::WHOLE {
            print_message(format_args!(
                "warning: the checkpoint is of shard {}, so it is printed for --merge",
                run.shard()
            ));
        }
        let printer = if outputs.shard.is_some() || run.shard() != Shard::WHOLE {
            None
        } else if E::IS_SEQUENTIAL {
            Some(ReportPrinter::for_growing_table(outputs.format))
        } else {
            Some(ReportPrinter::new(outputs.format))
        };
        Ok(Self {
            run,
            checkpoint: stored.checkpoint,
            folder,
            printer,
            detail: outputs.detail,
        })
    }

    pub fn run(&self) -> &Run<E> {
        &self.run
    }

    pub fn execute(&mut self) -> Result<(), Failure> {
        let played = self.play_and_save();
        if !self.has_something_to_give() {
            return played;
        }
        Failure::all([played, self.print().map_err(Failure::from)])
    }

    fn has_something_to_give(&self) -> bool {
        self.run.has_results() || self.run.is_finished()
    }

    /// Does all but the last of the printing.
    pub fn play_and_save(&mut self) -> Result<(), Failure> {
        // On a terminal the rows show the progress, and a bar would cut into them.
        let played = if E::IS_SEQUENTIAL && io::stdout().is_terminal() {
            signals::catch();
            self.play(&signals::WORK)
        } else {
            with_progress(|progress| self.play(progress))
        };

        if !self.run.is_finished() && (self.run.has_results() || signals::WORK.is_cancelled()) {
            print_message(format_args!("stopped after {}", self.run.extent()));
        }

        let saved = self.save_finds();
        let checkpointed = match &self.checkpoint {
            Some(file) => file.write(&self.run),
            None => Ok(()),
        };
        Failure::all([played, saved, checkpointed])
    }

    fn play(&mut self, progress: &Progress) -> Result<(), Failure> {
        self.run.play(progress, |run| {
            if let Some(file) = &mut self.checkpoint {
                file.write_if_due(run)?;
            }
            if E::IS_SEQUENTIAL
                && let Some(printer) = &mut self.printer
            {
                printer.print_new_rows(&run.report(self.detail))?;
            }
            Ok(())
        })
    }

    fn save_finds(&mut self) -> Result<(), Failure> {
        let Some(folder) = self
            .folder
            .as_ref()
            .filter(|_| self.has_something_to_give())
        else {
            return Ok(());
        };
        let finds = self.run.parameters().finds(self.run.results())?;
        let replacing = if self.run.is_finished() {
            Replacing::WithWholeResults
        } else {
            Replacing::WithPartialResults
        };
        let checksum = folder.save(finds, replacing)?;
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.saved_finds = checksum.or(checkpoint.saved_finds);
        }
        Ok(())
    }

    fn print(&mut self) -> io::Result<()> {
        let is_finished = self.run.is_finished();
        let Some(printer) = &mut self.printer else {
            // Part of a shard is of no use to a merge.
            if is_finished {
                write_run(&self.run, &mut io::stdout())?;
            }
            return Ok(());
        };
        let stop_note = (!is_finished).then(|| format!("Stopped after {}", self.run.extent()));
        printer.finish(&self.run.report(self.detail), stop_note)
    }
}
