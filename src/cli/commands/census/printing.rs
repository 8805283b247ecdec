//! A census as a table, as JSON or as CSV.

use std::io::{self, Write};

use crate::cli::output::printing::{OutputFormat, print_json, print_table};
use crate::lab::census::Census;
use crate::lab::census::table::{HEADINGS, count_objects, row, write_csv};

/// A census of soups has a seed, and one of a board has none.
pub fn print(census: &Census, seed: Option<u64>, format: OutputFormat) -> io::Result<()> {
    match format {
        OutputFormat::Json => census.entries().iter().try_for_each(print_json),
        OutputFormat::Csv => write_csv(&census.entries(), &mut io::stdout()),
        OutputFormat::Table => print_as_table(census, seed),
    }
}

fn print_as_table(census: &Census, seed: Option<u64>) -> io::Result<()> {
    let entries = census.entries();
    let objects = count_objects(&entries);
    let rows: Vec<Vec<String>> = entries.iter().map(|entry| row(entry, objects)).collect();
    print_table(&HEADINGS, &rows, HEADINGS.len() - 1)?;

    if let Some(seed) = seed {
        let soups = census.0.boards;
        writeln!(
            io::stdout(),
            "{objects} objects in {soups} soups with seed {seed}"
        )?;
    }
    Ok(())
}
