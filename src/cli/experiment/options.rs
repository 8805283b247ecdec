//! The flags of every experiment.

use std::path::PathBuf;

use clap::Args;

use crate::cli::options::values;
use crate::cli::output::printing::OutputFormat;
use crate::lab::Shard;

#[derive(Args)]
pub struct ExperimentOptions {
    /// Keep the run in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    /// Print the results as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl ExperimentOptions {
    pub fn format(&self) -> OutputFormat {
        OutputFormat::from_flags(self.json, self.csv)
    }
}

#[derive(Args)]
pub struct ShardOptions {
    /// Run only part I of N, counted from 1, and print it for --merge
    #[arg(
        long,
        value_name = "I/N",
        value_parser = values::shard,
        requires = "seed",
        conflicts_with_all = ["merge", "csv"]
    )]
    pub shard: Option<Shard>,

    /// Give the results from the output of every shard, instead of running
    #[arg(long, requires = "files", conflicts_with = "checkpoint")]
    pub merge: bool,
}
