//! From a file's bytes to its text, whatever its encoding, and out of any gzip.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::UTF_8;
use flate2::bufread::MultiGzDecoder;
use nom::Offset;

use super::ReadLimits;
use super::error::{Cause, FileError, MAX_RECODED_BYTES, ParseError};
use super::text::lines;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// DOS editors ended a file with this.
const CTRL_Z: char = '\u{1a}';

/// What a reader made of a file.
pub(super) struct Decoded<T> {
    pub value: T,
    /// Whether some bytes were not text, and were read as replacement characters.
    pub has_replacements: bool,
}

/// A file's text as UTF-8, out of any gzip.
pub fn decoded(bytes: &[u8]) -> Result<Vec<u8>, FileError> {
    Ok(decoded_within(bytes, ReadLimits::WIDEST)?.into_bytes())
}

/// The text that a pattern's reader would be given.
pub fn decoded_within(bytes: &[u8], limits: ReadLimits) -> Result<String, FileError> {
    let reading = with_text(bytes, limits, |text| Ok(text.to_owned()))?;
    Ok(reading.value)
}

/// Decodes a file and runs a reader on it.
pub(super) fn parse<T>(
    bytes: &[u8],
    limits: ReadLimits,
    reader: impl Fn(&[u8]) -> Result<T, ParseError<'_>>,
) -> Result<Decoded<T>, FileError> {
    with_text(bytes, limits, |text| located(text.as_bytes(), &reader))
}

/// Decodes a file as UTF-8, or as UTF-16 if a byte order mark says so, and runs a reader on the
/// text. Bytes that do not decode become U+FFFD, which is a character like any other to a reader.
pub(super) fn with_text<T>(
    bytes: &[u8],
    limits: ReadLimits,
    reader: impl FnOnce(&str) -> Result<T, FileError>,
) -> Result<Decoded<T>, FileError> {
    let bytes = ready_to_decode(bytes, limits).map_err(FileError::of)?;
    let (text, _, has_replacements) = UTF_8.decode(&bytes);
    let value = reader(text.strip_suffix(CTRL_Z).unwrap_or(&text))?;
    Ok(Decoded {
        value,
        has_replacements,
    })
}

/// Runs a reader, and gives its error a line and a column.
pub(super) fn located<T>(
    text: &[u8],
    reader: impl Fn(&[u8]) -> Result<T, ParseError<'_>>,
) -> Result<T, FileError> {
    reader(text).map_err(|error| {
        let (line, column) = place_after(&text[..text.offset(error.at)]);
        FileError::of(*error.cause).at(line, column)
    })
}

/// A file's bytes out of any gzip, if they are within the limits.
fn ready_to_decode(bytes: &[u8], limits: ReadLimits) -> Result<Cow<'_, [u8]>, Cause> {
    let bytes = unzipped(bytes, limits)?;
    if bytes.len() > MAX_RECODED_BYTES && str::from_utf8(&bytes).is_err() {
        return Err(Cause::TooLargeToRecode);
    }
    Ok(bytes)
}

fn unzipped(bytes: &[u8], limits: ReadLimits) -> Result<Cow<'_, [u8]>, Cause> {
    if bytes.len() as u64 > limits.bytes {
        return Err(limits.too_long());
    }
    if bytes.starts_with(&GZIP_MAGIC) {
        return Ok(Cow::Owned(gunzip(bytes, limits)?));
    }
    Ok(Cow::Borrowed(bytes))
}

/// Measures the content before keeping it, so that a bomb is refused without taking memory.
fn gunzip(bytes: &[u8], limits: ReadLimits) -> Result<Vec<u8>, Cause> {
    let content = MultiGzDecoder::new(bytes).take(limits.bytes + 1);
    let mut content = io::BufReader::with_capacity(1 << 18, content);
    let length = io::copy(&mut content, &mut io::sink()).map_err(damaged_gzip)?;
    if length > limits.bytes {
        return Err(limits.too_long());
    }

    let mut text = Vec::with_capacity(length as usize);
    MultiGzDecoder::new(bytes)
        .read_to_end(&mut text)
        .map_err(damaged_gzip)?;
    Ok(text)
}

fn damaged_gzip(error: io::Error) -> Cause {
    Cause::DamagedGzip(error.to_string())
}

/// The line and column that come after `before`, counted from 1.
fn place_after(before: &[u8]) -> (usize, usize) {
    let line_start = match memchr::memrchr2(b'\n', b'\r', before) {
        Some(line_end) => line_end + 1,
        None => 0,
    };
    let (whole_lines, this_line) = before.split_at(line_start);
    let line = lines(whole_lines).count() + 1;
    let column = String::from_utf8_lossy(this_line).chars().count() + 1;
    (line, column)
}
