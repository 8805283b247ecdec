//! `duolife census`, of a board or of soups.

mod printing;
mod shard;

use std::path::{Path, PathBuf};

use clap::Args;

use self::shard::CensusParameters;
use crate::cli::failure::{Failure, UsageError};
use crate::cli::input::load;
use crate::cli::options::board::{BoardOptions, DefaultGrid};
use crate::cli::options::values;
use crate::cli::output::checks::{self, NamedOutput};
use crate::cli::output::printing::{OutputFormat, print_json, print_message};
use crate::cli::output::progress::with_progress;
use crate::cli::output::writing::write_to;
use crate::cli::shards::numbered::{self, NumberedShard};
use crate::engine::{BoardError, Rules};
use crate::lab::Shard;
use crate::lab::census::{Census, Soups, StoredCensus, USUAL_GENERATIONS};
use crate::pattern::{FileError, Format};
use crate::world::parse_generations;

/// The board options that mean something for soups.
const RULE_FLAGS: [&str; 3] = ["--rule", "--reproduction", "--kill"];

#[derive(Args)]
pub struct CensusCommand {
    /// The board; with --merge, the files that the shards printed
    #[arg(value_name = "FILE", required_unless_present_any = ["soups", "random"])]
    files: Vec<PathBuf>,

    /// Count the objects of this many random soups of 16 x 16, up to 10^12
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..),
        conflicts_with = "files"
    )]
    soups: Option<u64>,

    /// The most generations for a board or soup to settle in, up to 10^9
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        default_value_t = USUAL_GENERATIONS,
        value_parser = parse_generations
    )]
    generations: u64,

    /// Save each distinct mixed object in this folder, commonest first, as 001.rle and so on
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,

    /// Print a line of JSON for each kind of object
    #[arg(long)]
    json: bool,

    /// Print the counts as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Run only part I of N of the soups, counted from 1, and print it for --merge
    #[arg(
        long,
        value_name = "I/N",
        value_parser = values::shard,
        requires_all = ["seed", "soups"],
        conflicts_with_all = ["files", "csv", "output"]
    )]
    shard: Option<Shard>,

    /// Count from the output of every shard, instead of running
    #[arg(
        long,
        requires = "files",
        conflicts_with_all = ["soups", "generations", "seed", "rule", "reproduction", "kill"]
    )]
    merge: bool,

    #[command(flatten)]
    board: BoardOptions,
}

impl CensusCommand {
    pub fn execute(self) -> Result<(), Failure> {
        self.check_flags()?;
        if let Some(folder) = &self.output {
            self.prepare_folder(folder)?;
        }

        if self.merge {
            self.merge_shards()
        } else if let Some(count) = self.soups {
            self.count_soups(count)
        } else {
            self.count_board()
        }
    }

    fn check_flags(&self) -> Result<(), UsageError> {
        if !self.merge && self.soups.is_none() {
            if self.files.len() > 1 {
                return Err(UsageError::SeveralBoards);
            }
            return Ok(());
        }

        let mut flags = self.board.given_board_flags();
        flags.extend(self.board.given_random_flags());
        flags.retain(|flag| flag != "--seed" && !RULE_FLAGS.contains(&flag.as_str()));
        match flags.pop() {
            Some(flag) => Err(UsageError::NotForSoups(flag)),
            None => Ok(()),
        }
    }

    fn count_board(&self) -> Result<(), Failure> {
        let pattern = self.files.first().map(|path| load(path)).transpose()?;
        let world = self.board.build(pattern.as_ref(), DefaultGrid::Plane)?;
        let board = world.contest().ok_or(Failure::NothingToAnalyze)?.board();
        let census = with_progress(|progress| Census::of_board(board, self.generations, progress))?;
        self.report(&census, board.rules(), None)
    }

    fn count_soups(&self, count: u64) -> Result<(), Failure> {
        self.board.seed_and_threads.start_threads();
        let soups = Soups {
            count,
            rules: self.board.rules.applied_to(Rules::default())?,
            generations: self.generations,
            seed: self.board.seed_and_threads.choose_seed(),
        };

        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let counts = with_progress(|progress| soups.count_until_cancelled(shard, progress))?;
        let is_whole = counts.boards == shard.share_of(soups.count);

        if self.shard.is_some() {
            if !is_whole {
                return Err(BoardError::Cancelled.into());
            }
            print_json(&NumberedShard::new(
                CensusParameters::of(&soups),
                shard,
                counts,
            ))?;
            return Ok(());
        }
        if !is_whole {
            print_message(format_args!("stopped after {} soups", counts.boards));
        }
        self.report(&Census(counts), soups.rules, Some(soups.seed))
    }

    fn merge_shards(&self) -> Result<(), Failure> {
        let (parameters, shards) = numbered::merged::<CensusParameters>(&self.files)?;
        let mut counts = StoredCensus::default();
        for shard in shards {
            counts.add(shard);
        }
        let soups = parameters.soups();
        self.report(&Census(counts), soups.rules, Some(soups.seed))
    }

    fn report(&self, census: &Census, rules: Rules, seed: Option<u64>) -> Result<(), Failure> {
        let saved = match &self.output {
            Some(folder) => self.save_mixed_objects(census, rules, folder),
            None => Ok(()),
        };
        let format = OutputFormat::from_flags(self.json, self.csv);
        let printed = printing::print(census, seed, format);
        Failure::all([saved, printed.map_err(Failure::from)])
    }

    fn inputs(&self) -> Vec<&Path> {
        let mut inputs = self.board.files();
        inputs.extend(self.files.iter().map(PathBuf::as_path));
        inputs
    }

    /// Makes the folder, and checks before the census that objects can be saved in it.
    fn prepare_folder(&self, folder: &Path) -> Result<(), Failure> {
        std::fs::create_dir_all(folder).map_err(|error| FileError::new(error).in_file(folder))?;
        let first_output = NamedOutput {
            flag: "--output",
            path: &object_path(folder, 1),
        };
        checks::check(
            &[NamedOutput::standard_output(), first_output],
            &self.inputs(),
        )
    }

    fn save_mixed_objects(
        &self,
        census: &Census,
        rules: Rules,
        folder: &Path,
    ) -> Result<(), Failure> {
        let inputs = self.inputs();
        for ((shape, count), number) in census.mixed_objects().into_iter().zip(1..) {
            let path = object_path(folder, number);
            let output = NamedOutput {
                flag: "--output",
                path: &path,
            };
            checks::check_not_an_input(output, &inputs)?;

            let name = format!("{} ({count} found)", shape.name());
            let shape = shape.with_name(&name).with_rules(rules);
            write_to(&path, |file| shape.write(Format::Rle, file))?;
        }
        Ok(())
    }
}

fn object_path(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("{number:03}.rle"))
}
