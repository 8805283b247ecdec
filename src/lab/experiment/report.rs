//! Writes a table as JSON or CSV, with how it was made on every line.

use std::io::{self, Write};
use std::ops::Range;

use serde_json::Value;

use super::fields::Fields;
use super::table::{Table, on_or_off};
use crate::lab::spreadsheet::{self, spreadsheet_text};

pub struct Report<'a> {
    pub table: Box<dyn Table + 'a>,
    pub method: Fields,
}

impl Report<'_> {
    pub fn all_rows(&self) -> Range<usize> {
        0..self.table.row_count()
    }

    pub fn write_json(&self, rows: Range<usize>, output: &mut dyn Write) -> io::Result<()> {
        for line in rows.filter_map(|index| self.table.json_line(index)) {
            let text = serde_json::to_string(&line.with_all(&self.method))?;
            writeln!(output, "{text}")?;
        }
        Ok(())
    }

    /// The headings come before row 0.
    pub fn write_csv(&self, rows: Range<usize>, output: &mut dyn Write) -> io::Result<()> {
        let mut headings = self.table.csv_headings();
        let mut method = Vec::new();
        for (name, value) in self.method.iter() {
            if !headings.contains(&name) {
                headings.push(name);
                method.push(csv_text(value));
            }
        }

        let mut first_line = None;
        if rows.start == 0 {
            first_line = Some(headings.into_iter().map(str::to_owned).collect());
        }
        let lines = rows.map(|index| [self.table.csv_row(index), method.clone()].concat());
        spreadsheet::write_lines(first_line.into_iter().chain(lines), output)
    }
}

fn csv_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(is_on) => on_or_off(*is_on).to_owned(),
        Value::String(text) => spreadsheet_text(text),
        other => other.to_string(),
    }
}
