//! `duolife match`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::experiment::{ExperimentOptions, Resumption, Runner, RunnerOutputs, ShardOptions};
use crate::cli::failure::{Failure, UsageError};
use crate::cli::options::matches::MatchOptions;
use crate::cli::options::values;
use crate::cli::output::checks::{self, NamedOutput};
use crate::cli::output::losses::check_no_history_is_lost;
use crate::cli::output::writing::write_to;
use crate::lab::tournament::{Competition, Pairing, Tournament};
use crate::pattern::{Format, Pattern};

#[derive(Args)]
pub struct MatchCommand {
    /// The two shapes; with --merge, the files that the shards printed
    #[arg(value_name = "FILE", required_unless_present = "checkpoint")]
    files: Vec<PathBuf>,

    /// Save the start of this trial, counted from 1, as a board to watch
    #[arg(long, value_name = "N", requires = "output", value_parser = values::count)]
    save_trial: Option<u64>,

    /// The .rle file for --save-trial
    #[arg(short, long, value_name = "OUT.rle", requires = "save_trial")]
    output: Option<PathBuf>,

    #[command(flatten)]
    experiment: ExperimentOptions,

    #[command(flatten)]
    sharding: ShardOptions,

    #[command(flatten)]
    options: MatchOptions,
}

impl MatchCommand {
    pub fn execute(self) -> Result<(), Failure> {
        let shapes: &[PathBuf] = if self.sharding.merge {
            &[]
        } else {
            &self.files
        };
        if ![0, 2].contains(&shapes.len()) {
            return Err(UsageError::NotTwoShapes.into());
        }
        self.check_trial_output()?;

        let stored = Resumption::find("match", &self.experiment, &self.sharding, &self.files)?;
        let parameters =
            self.options
                .tournament(Competition::Match, shapes, stored.parameters())?;
        let outputs = RunnerOutputs {
            format: self.experiment.format(),
            detail: self.options.detail(),
            shard: self.sharding.shard,
            folder: None,
            inputs: self.inputs(),
        };
        let mut runner = Runner::new(stored, parameters, &outputs)?;

        if let Some(trial) = self.save_trial
            && let Some(path) = &self.output
        {
            save_trial(runner.run().parameters(), trial, path)?;
        }
        runner.execute()
    }

    fn inputs(&self) -> Vec<&Path> {
        let mut inputs = self.options.files();
        inputs.extend(self.files.iter().map(PathBuf::as_path));
        inputs
    }

    /// A saved trial may not overwrite an input, since it lacks that shape's notes and frame.
    fn check_trial_output(&self) -> Result<(), Failure> {
        let Some(path) = &self.output else {
            return Ok(());
        };
        let flag = "--output";
        let mut outputs = vec![NamedOutput::standard_output(), NamedOutput { flag, path }];
        if let Some(path) = &self.experiment.checkpoint {
            let flag = "--checkpoint";
            outputs.push(NamedOutput { flag, path });
        }
        checks::check(&outputs, &self.inputs())?;
        check_no_history_is_lost(path, None)
    }
}

/// `trial` counts from 1.
fn save_trial(parameters: &Tournament, trial: u64, path: &Path) -> Result<(), Failure> {
    let games = parameters.matches.games();
    if trial > games || Format::for_path(path) != Some(Format::Rle) {
        return Err(UsageError::BadTrial { games }.into());
    }

    let board = parameters.trial(Pairing::FIRST, trial - 1)?;
    let shapes = parameters.names().join(" against ");
    let seed = parameters.matches.seed;
    let name = format!("{shapes}, trial {trial} of seed {seed}");
    let start = Pattern::from_board(&board).with_name(&name);
    write_to(path, |file| start.write(Format::Rle, file))
}
