//! `duolife census`, of a board or of soups.

use std::path::PathBuf;

use clap::Args;

use crate::cli::experiment::{ExperimentOptions, Resumption, Runner, RunnerOutputs, ShardOptions};
use crate::cli::failure::{Failure, UsageError};
use crate::cli::input::load_optional;
use crate::cli::options::board::{BoardOptions, DefaultGrid};
use crate::cli::options::values;
use crate::cli::output::folder::FolderOptions;
use crate::lab::census::{CensusOf, Soups, USUAL_GENERATIONS};
use crate::lab::experiment::{Detail, InputPattern};
use crate::world::parse_generations;

const OUTPUT_HELP: &str =
    "Save each distinct mixed object in this folder, commonest first, as 001.rle and so on";
/// The board options that mean something for soups.
const SOUP_FLAGS: [&str; 9] = [
    "--size",
    "--random",
    "--share",
    "--seed",
    "--rule",
    "--second-rule",
    "--reproduction",
    "--kill",
    "--conversion",
];

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(OUTPUT_HELP)))]
pub struct CensusCommand {
    /// The board; with --merge, the files that the shards printed
    #[arg(value_name = "FILE", required_unless_present_any = ["soups", "random", "checkpoint"])]
    files: Vec<PathBuf>,

    /// Count the objects of this many random soups, up to 10^12. They are 16x16 and 50% alive,
    /// unless --size and --random say otherwise
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with = "files")]
    soups: Option<u64>,

    /// The most generations for a board or soup to settle in, up to 10^9 (default: 100000)
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_generations)]
    generations: Option<u64>,

    #[command(flatten)]
    folder: FolderOptions,

    #[command(flatten)]
    experiment: ExperimentOptions,

    #[command(flatten)]
    sharding: ShardOptions,

    #[command(flatten)]
    board: BoardOptions,
}

impl CensusCommand {
    pub fn execute(self) -> Result<(), Failure> {
        if !self.sharding.merge && self.files.len() > 1 {
            return Err(UsageError::SeveralBoards.into());
        }
        if self.sharding.shard.is_some() && self.folder.output.is_some() {
            return Err(UsageError::FolderForShard.into());
        }
        self.board.seed_and_threads.start_threads();

        let stored = Resumption::find("census", &self.experiment, &self.sharding, &self.files)?;
        let parameters = self.parameters(stored.parameters())?;
        if self.sharding.shard.is_some() && parameters.soups().is_none() {
            return Err(UsageError::ShardWithoutSoups.into());
        }

        let mut inputs = self.board.files();
        inputs.extend(self.files.iter().map(PathBuf::as_path));
        let outputs = RunnerOutputs {
            format: self.experiment.format(),
            detail: Detail::Totals,
            shard: self.sharding.shard,
            folder: Some(&self.folder),
            inputs,
        };
        Runner::new(stored, parameters, &outputs)?.execute()
    }

    fn parameters(&self, stored: Option<&CensusOf>) -> Result<CensusOf, Failure> {
        let names_board = !self.sharding.merge && !self.files.is_empty();
        let stored_soups = stored.and_then(CensusOf::soups).filter(|_| !names_board);
        if let Some(&soups) = stored_soups {
            return self.soups_after(soups);
        }
        if let Some(count) = self.soups {
            self.check_soup_flags()?;
            let seed = self.board.seed_and_threads.choose_seed();
            return self.soups_after(Soups::new(count, seed));
        }

        if names_board || self.board.has_random_flag() {
            return self.board();
        }
        let stored = stored.ok_or(UsageError::NothingToResume("a FILE or --soups"))?;
        Ok(stored.clone())
    }

    fn check_soup_flags(&self) -> Result<(), UsageError> {
        let mut flags = self.board.given_board_flags();
        flags.extend(self.board.given_random_flags());
        flags.retain(|flag| !SOUP_FLAGS.contains(&flag.as_str()));
        match flags.pop() {
            Some(flag) => Err(UsageError::NotForSoups(flag)),
            None => Ok(()),
        }
    }

    fn soups_after(&self, defaults: Soups) -> Result<CensusOf, Failure> {
        self.check_soup_flags()?;
        let board = &self.board;
        Ok(CensusOf::Soups(Soups {
            count: self.soups.unwrap_or(defaults.count),
            seed: board
                .seed_and_threads
                .choose_seed_after(Some(defaults.seed)),
            rules: board.rules.applied_to(defaults.rules)?,
            generations: self.generations.unwrap_or(defaults.generations),
            size: board.size.unwrap_or(defaults.size),
            density: board.random.unwrap_or(defaults.density),
            share: board.share.unwrap_or(defaults.share),
        }))
    }

    fn board(&self) -> Result<CensusOf, Failure> {
        let pattern = load_optional(self.files.first())?;
        let world = self.board.build(pattern.as_ref(), DefaultGrid::Plane)?;
        let board = world.contest().ok_or(Failure::NothingToAnalyze)?.board();
        Ok(CensusOf::Board {
            board: InputPattern::board(board, "")?,
            generations: self.generations.unwrap_or(USUAL_GENERATIONS),
        })
    }
}
