//! A sweep's results on standard output.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::cli::output::printing::{OutputFormat, print_json, print_table};
use crate::engine::Rules;
use crate::lab::sweep::{Combination, Summary, SweepRow, table};

const SETTINGS: [&str; 5] = ["Density", "Share", "Kill", "Reproduction", "Rule"];
const RULE_COLUMN: usize = 4;
/// A table is held in memory to align its columns, so a long list is printed as several.
const ROWS_PER_TABLE: usize = 10_000;

#[derive(Serialize)]
struct CombinationFields {
    density: f64,
    share: f64,
    #[serde(flatten)]
    rules: Rules,
}

impl CombinationFields {
    fn of(combination: Combination) -> Self {
        Self {
            density: combination.density,
            share: combination.share,
            rules: combination.rules,
        }
    }
}

#[derive(Serialize)]
struct RowLine {
    #[serde(flatten)]
    settings: CombinationFields,
    #[serde(flatten)]
    summary: Summary,
    seed: u64,
}

#[derive(Serialize)]
struct SoupLine<'a> {
    #[serde(flatten)]
    settings: &'a CombinationFields,
    seed: u64,
    generation: u64,
    population: [u64; 2],
    winner: Option<usize>,
}

/// Prints a line for each combination.
pub fn print_rows(rows: &[SweepRow], seed: u64, format: OutputFormat) -> io::Result<()> {
    match format {
        OutputFormat::Table => print_rows_as_table(rows, seed),
        OutputFormat::Json => print_rows_as_json(rows, seed),
        OutputFormat::Csv => table::write_rows(rows, &mut io::stdout()),
    }
}

/// Prints a line for each soup.
pub fn print_soups(rows: &[SweepRow], format: OutputFormat) -> io::Result<()> {
    match format {
        OutputFormat::Table => print_soups_as_table(rows),
        OutputFormat::Json => print_soups_as_json(rows),
        OutputFormat::Csv => table::write_soups(rows, &mut io::stdout()),
    }
}

fn print_rows_as_table(rows: &[SweepRow], seed: u64) -> io::Result<()> {
    let results = ["Trials", "First wins", "Draws", "Coexist", "Median end"];
    let mut lines = Vec::new();
    for row in rows {
        let summary = row.summary();
        let mut line = table::settings(row.combination);
        line.push(summary.trials.to_string());
        line.push(summary.win_rates[0].to_string());
        line.push(summary.draws.to_string());
        line.push(summary.coexist_rate.to_string());
        line.push(summary.median_generation.to_string());
        lines.push(line);
    }
    print_table(&[SETTINGS, results].concat(), &lines, RULE_COLUMN)?;
    writeln!(io::stdout(), "Seed {seed}, with 95% intervals")
}

fn print_rows_as_json(rows: &[SweepRow], seed: u64) -> io::Result<()> {
    for row in rows {
        print_json(&RowLine {
            settings: CombinationFields::of(row.combination),
            summary: row.summary(),
            seed,
        })?;
    }
    Ok(())
}

fn print_soups_as_table(rows: &[SweepRow]) -> io::Result<()> {
    let results = ["Seed", "Generation", "First", "Second", "Winner"];
    let heading = [SETTINGS, results].concat();

    let mut lines = table::soup_lines(rows).peekable();
    while lines.peek().is_some() {
        let page: Vec<Vec<String>> = lines.by_ref().take(ROWS_PER_TABLE).collect();
        print_table(&heading, &page, RULE_COLUMN)?;
    }
    Ok(())
}

fn print_soups_as_json(rows: &[SweepRow]) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout());
    for row in rows {
        let settings = CombinationFields::of(row.combination);
        for soup in &row.soups {
            let line = serde_json::to_string(&SoupLine {
                settings: &settings,
                seed: soup.seed,
                generation: soup.generation,
                population: soup.population,
                winner: soup.winner().map(|strain| strain.index() + 1),
            })?;
            writeln!(output, "{line}")?;
        }
    }
    output.flush()
}
