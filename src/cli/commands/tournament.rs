//! `duolife tournament`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::experiment::{
    ExperimentOptions, ReportPrinter, Resumption, Runner, RunnerOutputs, ShardFile, ShardOptions,
};
use crate::cli::failure::{Failure, ResumeError, UsageError};
use crate::cli::options::matches::MatchOptions;
use crate::cli::output::printing::print_message;
use crate::lab::experiment::{Detail, Difference};
use crate::lab::run_file::PairingShards;
use crate::lab::tournament::{Competition, Tournament};
use crate::pattern::{Pattern, disk};

const COMMAND: &str = "tournament";
const MAX_SHAPES_PER_FOLDER: usize = 2000;

#[derive(Args)]
pub struct TournamentCommand {
    /// Two or more shapes, or folders of them; with --merge, the files that the shards printed
    #[arg(value_name = "FILE", required_unless_present = "checkpoint")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    experiment: ExperimentOptions,

    #[command(flatten)]
    sharding: ShardOptions,

    #[command(flatten)]
    options: MatchOptions,
}

impl TournamentCommand {
    pub fn execute(self) -> Result<(), Failure> {
        if !self.sharding.merge {
            let entrants = self.entrants()?;
            let stored = Resumption::from_checkpoint(COMMAND, &self.experiment)?;
            return self.run(stored, &entrants);
        }

        let files = ShardFile::read_all(&self.files)?;
        if files.iter().any(|file| PairingShards::begin(&file.text)) {
            return self.merge_pairing_shards(&files);
        }
        self.run(Resumption::from_shards(COMMAND, &files)?, &[])
    }

    fn run(&self, stored: Resumption<Tournament>, entrants: &[PathBuf]) -> Result<(), Failure> {
        let competition = Competition::Tournament;
        let parameters = self
            .options
            .tournament(competition, entrants, stored.parameters())?;

        let mut inputs = self.options.files();
        inputs.extend(entrants.iter().map(PathBuf::as_path));
        let outputs = RunnerOutputs {
            format: self.experiment.format(),
            detail: self.options.detail(),
            shard: self.sharding.shard,
            folder: None,
            inputs,
        };
        Runner::new(stored, parameters, &outputs)?.execute()
    }

    /// The arguments, with each folder's shapes in its place.
    fn entrants(&self) -> Result<Vec<PathBuf>, Failure> {
        let mut files = Vec::new();
        for path in &self.files {
            let is_built_in = path.to_str().and_then(Pattern::built_in).is_some();
            if is_built_in || !path.is_dir() {
                files.push(path.clone());
                continue;
            }

            let shapes = disk::shapes_in(path)?;
            if !(1..=MAX_SHAPES_PER_FOLDER).contains(&shapes.len()) {
                return Err(Failure::FolderOfShapes {
                    folder: path.clone(),
                    found: shapes.len(),
                    limit: MAX_SHAPES_PER_FOLDER,
                });
            }
            files.extend(shapes);
        }
        if files.len() == 1 {
            return Err(UsageError::TooFewShapes.into());
        }
        Ok(files)
    }

    fn merge_pairing_shards(&self, files: &[ShardFile]) -> Result<(), Failure> {
        let mut shards = PairingShards::default();
        for ShardFile { path, text } in files {
            shards
                .add_all(text)
                .map_err(|cause| ResumeError::BadPairingShard {
                    file: path.clone(),
                    cause,
                })?;
        }
        let report = shards.ranking().map_err(ResumeError::PairingMerge)?;

        let trials = self
            .options
            .trials
            .map(|trials| trials.saturating_add(trials % 2));
        check_flag(
            "--seed",
            self.options.seed_and_threads.given_seed(),
            shards.seed(),
        )?;
        check_flag("--trials", trials, shards.trials())?;
        if self.options.detail() == Detail::Games {
            let flag = "--each";
            return Err(ResumeError::ShardsDiffer(Difference::Flag { flag, stored: None }).into());
        }
        if self.options.describes_games() {
            print_message(
                "warning: these shards do not record their rules, so only --seed and --trials are checked",
            );
        }
        Ok(ReportPrinter::new(self.experiment.format()).finish(&report, None)?)
    }
}

fn check_flag(flag: &'static str, given: Option<u64>, played: u64) -> Result<(), ResumeError> {
    if given.is_none_or(|given| given == played) {
        return Ok(());
    }
    let stored = Some(played.to_string());
    Err(ResumeError::ShardsDiffer(Difference::Flag { flag, stored }))
}
