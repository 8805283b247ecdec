//! CSV that a spreadsheet reads as it was meant.

use std::io::{self, Write};

/// Text that a spreadsheet will not take for a formula or a number.
pub fn spreadsheet_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = text.trim().parse::<f64>().is_ok();
    if is_formula || is_number {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Every text is quoted, since some spreadsheets also split at a semicolon.
pub fn write_lines<Row: AsRef<[String]>>(
    rows: impl IntoIterator<Item = Row>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut table = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(output);
    for row in rows {
        table.write_record(row.as_ref()).map_err(cause)?;
    }
    table.flush()
}

/// The crate's own conversion hides the kind of error, and so a closed pipe.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
