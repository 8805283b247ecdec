//! A census as a table, as JSON or as CSV.

use std::io::{self, Write};

use crate::cli::output::{print_csv, print_json, print_table, spreadsheet_text};
use crate::cli::terms::Layout;
use crate::lab::census::{Census, CensusEntry};

/// A census of soups has a seed, and one of a board has none.
pub fn print(census: &Census, seed: Option<u64>, layout: Layout) -> io::Result<()> {
    let entries = census.entries();
    match layout {
        Layout::Json => entries.iter().try_for_each(print_json),
        Layout::Csv => print_as_csv(&entries),
        Layout::Table => {
            print_as_table(&entries)?;
            let Some(seed) = seed else {
                return Ok(());
            };
            let objects = count_objects(&entries);
            let soups = census.0.boards;
            writeln!(
                io::stdout(),
                "{objects} objects in {soups} soups with seed {seed}"
            )
        }
    }
}

fn count_objects(entries: &[CensusEntry]) -> u64 {
    let objects = entries.iter().filter(|entry| entry.code.is_some());
    objects.map(|entry| entry.count).sum()
}

fn counts(entry: &CensusEntry) -> [String; 5] {
    let counts = [
        entry.count,
        entry.first,
        entry.second,
        entry.mixed,
        entry.mutualists,
    ];
    counts.map(|count| count.to_string())
}

fn print_as_csv(entries: &[CensusEntry]) -> io::Result<()> {
    let heading = [
        "code",
        "name",
        "count",
        "first",
        "second",
        "mixed",
        "mutualists",
    ];
    let mut rows = Vec::new();
    for entry in entries {
        let mut row = vec![
            spreadsheet_text(entry.code.as_deref().unwrap_or_default()),
            spreadsheet_text(entry.name.unwrap_or_default()),
        ];
        row.extend(counts(entry));
        rows.push(row);
    }
    print_csv(&heading, &rows)
}

/// The object comes last, since some codes are very long.
fn print_as_table(entries: &[CensusEntry]) -> io::Result<()> {
    let heading = [
        "%",
        "Count",
        "First",
        "Second",
        "Mixed",
        "Mutualists",
        "Object",
    ];
    let objects = count_objects(entries);

    let mut rows = Vec::new();
    for entry in entries {
        let mut share = String::new();
        if entry.code.is_some() {
            share = format!("{:.3}", 100.0 * entry.count as f64 / objects.max(1) as f64);
        }
        let words: Vec<&str> = entry
            .name
            .into_iter()
            .chain(entry.code.as_deref())
            .collect();

        let mut row = vec![share];
        row.extend(counts(entry));
        row.push(words.join(", "));
        rows.push(row);
    }
    print_table(&heading, &rows, heading.len() - 1)
}
