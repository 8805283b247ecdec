//! `duolife match`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use crate::cli::failure::{Failure, UsageError};
use crate::cli::options::matches::MatchOptions;
use crate::cli::output::checks::{self, NamedOutput};
use crate::cli::output::losses::check_spares_history;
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
    terms: MatchOptions,
}

impl MatchCommand {
    pub fn execute(self) -> Result<(), Failure> {
        self.check_outputs()?;

        let (terms, shapes) = self.terms.prepare(&[&self.first, &self.second])?;
        let shapes = [&shapes[0], &shapes[1]];
        if let Some(trial) = self.save_trial
            && let Some(path) = &self.output
        {
            save_trial(&terms, shapes, trial, path)?;
        }

        let results = Results {
            names: distinct_names(&shapes.map(Pattern::name)),
            tally: with_progress(|progress| terms.play(shapes, progress))?,
            seed: terms.seed,
        };
        match self.terms.layout() {
            OutputFormat::Table => results.print_as_table()?,
            OutputFormat::Json => results.print_as_json()?,
            OutputFormat::Csv => results.print_as_csv()?,
        }
        Ok(())
    }

    /// A trial has neither the notes nor the frame of a shape, so it may not replace one.
    fn check_outputs(&self) -> Result<(), Failure> {
        let Some(path) = &self.output else {
            return Ok(());
        };
        let trial = NamedOutput {
            flag: "--output",
            path,
        };
        let mut inputs = self.terms.files();
        inputs.extend([self.first.as_path(), self.second.as_path()]);
        checks::check(&[NamedOutput::standard_output(), trial], &inputs)?;
        check_spares_history(path, None)
    }
}

/// `trial` counts from 1.
fn save_trial(
    terms: &Match,
    shapes: [&Pattern; 2],
    trial: u64,
    path: &Path,
) -> Result<(), Failure> {
    let games = terms.games();
    if trial > games || Format::for_path(path) != Some(Format::Rle) {
        return Err(UsageError::BadTrial { games }.into());
    }

    let board = terms.trial(shapes, trial - 1)?;
    let [first, second] = shapes.map(Pattern::name);
    let seed = terms.seed;
    let name = format!("{first} against {second}, trial {trial} of seed {seed}");
    let start = Pattern::from_board(&board).with_name(&name);
    write_to(path, |file| start.write(Format::Rle, file))
}

struct Results {
    names: Vec<String>,
    tally: Tally,
    seed: u64,
}

impl Results {
    fn print_as_table(&self) -> io::Result<()> {
        let mut rows = Vec::new();
        for (side, rate) in self.tally.rates().into_iter().enumerate() {
            rows.push(vec![
                self.names[side].clone(),
                self.tally.wins[side].to_string(),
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
