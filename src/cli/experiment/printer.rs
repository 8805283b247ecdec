//! Prints a report on standard output, all at once or as its rows come.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use crate::cli::output::printing::OutputFormat;
use crate::lab::experiment::{Report, Table};

/// The rows that are looked at to find the columns' widths. A later row may widen them.
const MEASURED_ROWS: usize = 10_000;
/// The columns of a table that is printed as it grows have room for later rows.
const GROWING_COLUMN_WIDTH: usize = 10;

pub struct ReportPrinter {
    format: OutputFormat,
    printed_rows: usize,
    /// Empty until the headings have been printed.
    widths: Vec<usize>,
    least_width: usize,
}

impl ReportPrinter {
    pub fn new(format: OutputFormat) -> Self {
        Self {
            format,
            printed_rows: 0,
            widths: Vec::new(),
            least_width: 0,
        }
    }

    pub(super) fn for_growing_table(format: OutputFormat) -> Self {
        Self {
            least_width: GROWING_COLUMN_WIDTH,
            ..Self::new(format)
        }
    }

    /// Prints the rows that it has not printed yet.
    pub(super) fn print_new_rows(&mut self, report: &Report) -> io::Result<()> {
        let rows = self.printed_rows..report.table.row_count();
        self.printed_rows = rows.end;

        let mut output = BufWriter::new(io::stdout().lock());
        match self.format {
            OutputFormat::Table => self.write_table(&*report.table, rows, &mut output)?,
            OutputFormat::Json => report.write_json(rows, &mut output)?,
            OutputFormat::Csv => report.write_csv(rows, &mut output)?,
        }
        output.flush()
    }

    /// Prints the rest of the rows. A table then gets its notes, and `last_note` if there is one.
    pub fn finish(&mut self, report: &Report, last_note: Option<String>) -> io::Result<()> {
        self.print_new_rows(report)?;
        if self.format == OutputFormat::Table {
            for note in report.table.notes().into_iter().chain(last_note) {
                writeln!(io::stdout(), "{note}")?;
            }
        }
        Ok(())
    }

    fn write_table(
        &mut self,
        table: &dyn Table,
        rows: Range<usize>,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        if self.widths.is_empty() {
            let headings: Vec<String> = table.headings().into_iter().map(str::to_owned).collect();
            self.widths = vec![self.least_width; headings.len()];
            for index in rows.clone().take(MEASURED_ROWS) {
                self.make_room_for(&table.row(index));
            }
            self.write_line(table, &headings, output)?;
        }
        for index in rows {
            self.write_line(table, &table.row(index), output)?;
        }
        Ok(())
    }

    fn make_room_for(&mut self, line: &[String]) {
        for (width, text) in self.widths.iter_mut().zip(line) {
            *width = text.chars().count().max(*width);
        }
    }

    fn write_line(
        &mut self,
        table: &dyn Table,
        line: &[String],
        output: &mut dyn Write,
    ) -> io::Result<()> {
        self.make_room_for(line);

        let mut cells = Vec::new();
        for (column, (text, width)) in line.iter().zip(&self.widths).enumerate() {
            // This is not left to `format!`, which panics at a width over 65,535.
            let padding = " ".repeat(width - text.chars().count());
            if table.is_text(column) {
                cells.push(format!("{text}{padding}"));
            } else {
                cells.push(format!("{padding}{text}"));
            }
        }
        writeln!(output, "{}", cells.join("  ").trim_end())
    }
}
