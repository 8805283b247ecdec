//! A census's entries as rows, for a table or a CSV.

use std::io::{self, Write};

use super::CensusEntry;
use crate::lab::spreadsheet::{self, spreadsheet_text};

/// The headings of [`row`].
pub const HEADINGS: [&str; 7] = [
    "%",
    "Count",
    "First",
    "Second",
    "Mixed",
    "Mutualists",
    "Object",
];

/// How many objects there are in all. What did not settle is none.
pub fn count_objects(entries: &[CensusEntry]) -> u64 {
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

/// An entry's line among so many objects. Its name comes last, since some codes are very long.
pub fn row(entry: &CensusEntry, objects: u64) -> Vec<String> {
    let mut share = String::new();
    if entry.code.is_some() {
        share = format!("{:.3}", 100.0 * entry.count as f64 / objects.max(1) as f64);
    }
    let mut words: Vec<&str> = entry.name.into_iter().collect();
    words.extend(entry.code.as_deref());

    let mut row = vec![share];
    row.extend(counts(entry));
    row.push(words.join(", "));
    row
}

pub fn write_csv(entries: &[CensusEntry], output: &mut dyn Write) -> io::Result<()> {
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
    spreadsheet::write_csv(&heading, rows, output)
}
