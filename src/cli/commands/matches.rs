//! `duolife match`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use crate::cli::failure::{Failure, UsageError};
use crate::cli::options::matches::MatchOptions;
use crate::cli::output::checks::{self, NamedOutput};
use crate::cli::output::losses::check_no_history_is_lost;
use crate::cli::output::printing::{OutputFormat, print_json, print_table};
use crate::cli::output::progress::with_progress;
use crate::cli::output::writing::write_to;
use crate::lab::{Match, Tally, distinct_names};
use crate::pattern::{Format, Pattern};

#[derive(Args)]
pub struct MatchCommand {
    /// One shape
    first: PathBuf,

    /// The other shape
    second: PathBuf,

    /// Save the start of this trial, counted from 1, as a board to watch
    #[arg(
        long,
        value_name = "N",
        requires = "output",
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    save_trial: Option<u64>,

    /// The .rle file for --save-trial
    #[arg(short, long, value_name = "OUT.rle", requires = "save_trial")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: MatchOptions,
}

impl MatchCommand {
    pub fn execute(self) -> Result<(), Failure> {
        self.check_outputs()?;

        let (parameters, shapes) = self.options.prepare(&[&self.first, &self.second])?;
        let shapes = [&shapes[0], &shapes[1]];
        if let Some(trial) = self.save_trial
            && let Some(path) = &self.output
        {
            save_trial(&parameters, shapes, trial, path)?;
        }

        let results = MatchResults {
            names: distinct_names(&shapes.map(Pattern::name)),
            tally: with_progress(|progress| parameters.play(shapes, progress))?,
            seed: parameters.seed,
        };
        match self.options.output_format() {
            OutputFormat::Table => results.print_as_table()?,
            OutputFormat::Json => results.print_as_json()?,
            OutputFormat::Csv => results.print_as_csv()?,
        }
        Ok(())
    }

    /// A saved trial may not overwrite an input, since it lacks that shape's notes and frame.
    fn check_outputs(&self) -> Result<(), Failure> {
        let Some(path) = &self.output else {
            return Ok(());
        };
        let trial = NamedOutput {
            flag: "--output",
            path,
        };
        let mut inputs = self.options.files();
        inputs.extend([self.first.as_path(), self.second.as_path()]);
        checks::check(&[NamedOutput::standard_output(), trial], &inputs)?;
        check_no_history_is_lost(path, None)
    }
}

/// `trial` counts from 1.
fn save_trial(
    parameters: &Match,
    shapes: [&Pattern; 2],
    trial: u64,
    path: &Path,
) -> Result<(), Failure> {
    let games = parameters.games();
    if trial > games || Format::for_path(path) != Some(Format::Rle) {
        return Err(UsageError::BadTrial { games }.into());
    }

    let board = parameters.trial(shapes, trial - 1)?;
    let [first, second] = shapes.map(Pattern::name);
    let seed = parameters.seed;
    let name = format!("{first} against {second}, trial {trial} of seed {seed}");
    let start = Pattern::from_board(&board).with_name(&name);
    write_to(path, |file| start.write(Format::Rle, file))
}

struct MatchResults {
    names: Vec<String>,
    tally: Tally,
    seed: u64,
}

impl MatchResults {
    fn print_as_table(&self) -> io::Result<()> {
        let mut rows = Vec::new();
        for (shape, rate) in self.tally.rates().into_iter().enumerate() {
            rows.push(vec![
                self.names[shape].clone(),
                self.tally.wins[shape].to_string(),
                rate.to_string(),
            ]);
        }
        print_table(&["Shape", "Wins", "Win rate (95% interval)"], &rows, 0)?;
        writeln!(io::stdout(), "{}", self.tally.footnote(self.seed))
    }

    fn print_as_json(&self) -> io::Result<()> {
        print_json(&json!({
            "shapes": self.names,
            "trials": self.tally.trials(),
            "wins": self.tally.wins,
            "draws": self.tally.draws,
            "met": self.tally.met,
            "win_rates": self.tally.rates(),
            "seed": self.seed,
        }))
    }

    fn print_as_csv(&self) -> io::Result<()> {
        self.tally
            .write_csv(&self.names, self.seed, &mut io::stdout())
    }
}
