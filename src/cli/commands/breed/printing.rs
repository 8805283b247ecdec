//! Prints each generation of a run as it ends.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::failure::Failure;
use crate::cli::output::printing::{OutputFormat, print_json};
use crate::lab::spreadsheet::write_csv;
use crate::lab::{Breeder, EliteReport};
use crate::pattern::Format;

const TABLE_HEADING: &str = "Generation         Games   Area  Density  Fitness";

#[derive(Serialize)]
struct GenerationLine {
    #[serde(flatten)]
    report: EliteReport,
    seed: u64,
}

pub struct GenerationPrinter {
    format: OutputFormat,
    seed: u64,
}

impl GenerationPrinter {
    pub fn new(format: OutputFormat, seed: u64) -> Self {
        Self { format, seed }
    }

    pub fn start(&self) -> io::Result<()> {
        match self.format {
            OutputFormat::Table => writeln!(io::stdout(), "{TABLE_HEADING}"),
            OutputFormat::Json => Ok(()),
            OutputFormat::Csv => {
                let no_rows: [Vec<String>; 0] = [];
                write_csv(&EliteReport::CSV_HEADING, no_rows, &mut io::stdout())
            }
        }
    }

    pub fn print(&self, &report: &EliteReport) -> io::Result<()> {
        let seed = self.seed;
        let EliteReport {
            generation,
            games,
            area,
            density,
            fitness,
        } = report;

        match self.format {
            OutputFormat::Table => writeln!(
                io::stdout(),
                "{generation:10}  {games:12}  {area:5.1}  {density:7.3}  {fitness:7.3}"
            ),
            OutputFormat::Json => print_json(&GenerationLine { report, seed }),
            OutputFormat::Csv => writeln!(io::stdout(), "{}", report.csv_row(seed).join(",")),
        }
    }

    /// Ends a table with the best seed so far, which a run without `--output` would lose.
    pub fn finish(&self, breeder: &Breeder) -> Result<(), Failure> {
        if let OutputFormat::Table = self.format
            && let Some(champion) = breeder.elite()?.first()
        {
            writeln!(io::stdout())?;
            champion.write(Format::Rle, io::stdout())?;
        }
        Ok(())
    }
}
