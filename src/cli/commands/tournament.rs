//! `duolife tournament`, whole or in shards.

mod explicit_options;
mod shard;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use self::explicit_options::ExplicitMatchOptions;
use self::shard::TournamentShard;
use crate::cli::failure::{Failure, UsageError};
use crate::cli::options::matches::MatchOptions;
use crate::cli::options::values;
use crate::cli::output::printing::{OutputFormat, print_json, print_table};
use crate::cli::output::progress::with_progress;
use crate::lab::Shard;
use crate::lab::ranking::{self, rank_and_counts};
use crate::lab::tournament::{self, RankingRow};
use crate::pattern::{Pattern, disk};

const MAX_SHAPES_PER_FOLDER: usize = 2000;

#[derive(Args)]
pub struct TournamentCommand {
    /// Two or more shapes, or folders of them; with --merge, the files that the shards printed
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Play only part I of N, counted from 1, and print it for --merge
    #[arg(
        long,
        value_name = "I/N",
        value_parser = values::shard,
        requires = "seed",
        conflicts_with_all = ["merge", "csv"]
    )]
    shard: Option<Shard>,

    /// Rank from the output of every shard, instead of playing
    #[arg(long)]
    merge: bool,

    // This comes first, because `MatchOptions` takes its values out of the parsed arguments.
    #[command(flatten)]
    explicit: ExplicitMatchOptions,

    #[command(flatten)]
    options: MatchOptions,
}

impl TournamentCommand {
    pub fn execute(self) -> Result<(), Failure> {
        let results = if self.merge {
            self.merge_shards()?
        } else {
            self.play()?
        };
        if self.shard.is_some() {
            print_json(&results)?;
            return Ok(());
        }

        let standings = results.standings();
        match self.options.output_format() {
            OutputFormat::Table => print_as_table(&standings, results.seed())?,
            OutputFormat::Json => print_as_json(&standings)?,
            OutputFormat::Csv => ranking::write_csv(&standings, &mut io::stdout())?,
        }
        Ok(())
    }

    fn merge_shards(&self) -> Result<TournamentShard, Failure> {
        let whole = TournamentShard::merged(&self.files)?;
        self.explicit.check(&whole)?;
        Ok(whole)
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
        Ok(files)
    }

    fn play(&self) -> Result<TournamentShard, Failure> {
        let files = self.entrants()?;
        if files.len() < 2 {
            return Err(UsageError::TooFewShapes.into());
        }
        let (parameters, shapes) = self.options.prepare(&files)?;

        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let played =
            with_progress(|progress| tournament::play(&parameters, &shapes, shard, progress))?;
        Ok(TournamentShard::new(&parameters, &shapes, played))
    }
}

fn print_as_table(standings: &[RankingRow], seed: u64) -> io::Result<()> {
    let heading = [
        "Rank",
        "Shape",
        "Wins",
        "Draws",
        "Losses",
        "Met",
        "Win rate (95% interval)",
    ];
    let mut rows = Vec::new();
    for standing in standings {
        let mut row = rank_and_counts(standing, standing.name.clone());
        row.push(standing.win_rate.to_string());
        rows.push(row);
    }
    print_table(&heading, &rows, 1)?;
    writeln!(io::stdout(), "Seed {seed}")
}

fn print_as_json(standings: &[RankingRow]) -> io::Result<()> {
    for standing in standings {
        print_json(standing)?;
    }
    Ok(())
}
