//! The data that worlds save for themselves, as lines of a key and its values.
//!
//! A file gives each line a place and a prefix, and need not know what any of them means.

mod line;

use std::io::{self, Write};

use nom::bytes::complete::is_not;
use nom::character::complete::space1;
use nom::number::complete::double;

pub(super) use self::line::SavedLine;
pub use self::line::{LineError, parse_values};
use super::{Record, elementary, pasture};

/// In the order in which they are written. Any record may have any of them, since a file need
/// not name its world first.
static LINES: [SavedLine; 4] = [
    elementary::LAG_LINE,
    pasture::SEED_LINE,
    SETTING_LINE,
    pasture::MARKERS_LINE,
];

/// Writes the lines of a record, each after `prefix` and a space.
pub fn write_lines(record: &Record, prefix: &str, output: &mut dyn Write) -> io::Result<()> {
    for line in &LINES {
        let start = format!("{prefix} {}", line.key);
        (line.write)(record, &start, output)?;
    }
    Ok(())
}

fn line_with_key(key: &[u8]) -> Option<&'static SavedLine> {
    LINES.iter().find(|line| line.key.as_bytes() == key)
}

/// Whether any world has such a line.
pub fn has_key(key: &[u8]) -> bool {
    line_with_key(key).is_some()
}

/// What such a line holds, if that is true only of the cells that it was saved with.
pub fn tied_subject(key: &[u8]) -> Option<&'static str> {
    line_with_key(key)?.tied_subject
}

/// Takes in one line.
pub fn read_line(record: &mut Record, key: &[u8], values: &[u8]) -> Result<(), LineError> {
    let line = line_with_key(key).ok_or(LineError::Damaged)?;
    (line.read)(record, values)
}

const SETTING_LINE: SavedLine = SavedLine {
    key: "setting",
    tied_subject: None,
    write: write_settings,
    read: read_setting,
};

fn write_settings(record: &Record, start: &str, output: &mut dyn Write) -> io::Result<()> {
    for (key, value) in &record.settings {
        // A file's rule field has this one.
        if key != elementary::RULE.key {
            writeln!(output, "{start} {key} {value}")?;
        }
    }
    Ok(())
}

fn read_setting(record: &mut Record, values: &[u8]) -> Result<(), LineError> {
    let (key, _, value) = parse_values((is_not(" \t"), space1, double), values)?;

    let mut settings = record.kind.settings.iter();
    let Some(setting) = settings.find(|setting| setting.key.as_bytes() == key) else {
        return Err(LineError::Damaged);
    };
    if setting.check(value).is_err() {
        return Err(LineError::Damaged);
    }

    record.settings.insert(setting.key.into(), value);
    Ok(())
}
