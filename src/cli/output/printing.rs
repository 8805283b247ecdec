//! Printing warnings, JSON lines and tables.

use std::fmt::Display;
use std::io::{self, Write};

use crate::pattern::plain;

/// How results are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputFormat {
    Table,
    Json,
    Csv,
}

impl OutputFormat {
    /// What `--json` and `--csv` ask for.
    pub fn from_flags(json: bool, csv: bool) -> Self {
        if json {
            Self::Json
        } else if csv {
            Self::Csv
        } else {
            Self::Table
        }
    }
}

/// Writes a line to standard error.
pub fn print_message(line: impl Display) {
    let line = plain(&line.to_string());
    // If standard error is closed, there is nowhere to say so.
    writeln!(io::stderr(), "{line}").ok();
}

pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let line = serde_json::to_string(value)?;
    writeln!(io::stdout(), "{line}")
}

/// Prints rows in columns. The column of names is aligned left, and the others right.
pub fn print_table(heading: &[&str], rows: &[Vec<String>], name_column: usize) -> io::Result<()> {
    let heading: Vec<String> = heading.iter().map(|&title| title.to_owned()).collect();
    let mut lines = vec![&heading];
    lines.extend(rows);

    let mut widths = vec![0; heading.len()];
    for line in &lines {
        for (width, text) in widths.iter_mut().zip(line.iter()) {
            *width = text.chars().count().max(*width);
        }
    }

    for line in lines {
        let mut cells = Vec::new();
        for (column, text) in line.iter().enumerate() {
            let width = widths[column];
            if column == name_column {
                cells.push(format!("{text:<width$}"));
            } else {
                cells.push(format!("{text:>width$}"));
            }
        }
        writeln!(io::stdout(), "{}", cells.join("  "))?;
    }
    Ok(())
}
