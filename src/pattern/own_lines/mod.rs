//! Duolife's own `#C` lines, which hold what RLE has no place for. Other readers see comments.
//! Macrocell files have them too.
//!
//! The lines that belong to one world are that world's to read and write: see [`saved`].

use std::io::{self, Write};

use nom::Parser;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::{hex_digit1, space0, space1, u32 as number};
use nom::sequence::preceded;

use super::rle::Alphabet;
use super::rle::body::{self, RunLines};
use crate::engine::{Layer, Point};
use crate::pattern::error::{Cause, Fault};
use crate::pattern::text::{self, Parsed, integer};
use crate::pattern::{Limits, Pattern, Rgb};
use crate::world::saved::{self, LineError, parse_values};
use crate::world::{Kind, Record, STRAINS};

/// Starts every note, and is followed by the format's version.
pub const TAG: &str = "duolife/";
const VERSION: u32 = 1;

pub fn is_own_line(comment: &[u8]) -> bool {
    comment.trim_ascii_start().starts_with(TAG.as_bytes())
}

/// Takes in the comments that start with [`TAG`]. One that is no note stays a comment.
pub fn read_own_lines<'a>(
    comments: &[&'a [u8]],
    pattern: &mut Pattern,
    limits: Limits,
) -> Result<(), Fault<'a>> {
    let mut notes = Notes::default();
    for &comment in comments {
        let is_note = notes.read(comment, pattern)?;
        if !is_note {
            pattern.read_comment(comment);
        }
    }
    notes.finish(pattern, limits)
}

/// Gathers the notes of one file.
#[derive(Default)]
struct Notes<'a> {
    /// With the line that gave it, which is blamed if the territory is damaged.
    territory_corner: Option<(&'a [u8], Point)>,
    territory_runs: Vec<u8>,
}

impl<'a> Notes<'a> {
    /// Takes in a comment if it is a note, and says whether it was.
    fn read(&mut self, comment: &'a [u8], pattern: &mut Pattern) -> Result<bool, Fault<'a>> {
        let Ok((values, (version, key))) = version_and_key(comment) else {
            return Ok(false);
        };
        if version != VERSION {
            return Err(Cause::NewerVersion.at(comment));
        }

        pattern.stated.board = true;
        match self.read_values(key, values, pattern) {
            Ok(()) => Ok(true),
            Err(LineError::Refused(error)) => Err(Cause::Board(error).at(values)),
            Err(LineError::Damaged) => {
                let key = text::words(key);
                Err(Cause::DamagedNote { key }.at(values.trim_ascii_start()))
            }
        }
    }

    fn read_values(
        &mut self,
        key: &[u8],
        values: &'a [u8],
        pattern: &mut Pattern,
    ) -> Result<(), LineError> {
        match key {
            b"world" => read_world(values, &mut pattern.record)?,
            b"reproduction" => {
                let switch = parse_values(word, values)?;
                pattern.record.rules.reproduction = switch != b"off";
            }
            b"colors" => {
                let (first, second) = parse_values((color, color), values)?;
                pattern.colors = Some([first, second]);
            }
            b"territory-at" => {
                let (x, y) = parse_values((integer, integer), values)?;
                self.territory_corner = Some((values, Point::new(x, y)));
            }
            b"territory" => self.territory_runs.extend(values.trim_ascii()),
            _ => saved::read_line(&mut pattern.record, key, values)?,
        }
        Ok(())
    }

    /// Gives the pattern what was spread over several notes.
    fn finish(self, pattern: &mut Pattern, limits: Limits) -> Result<(), Fault<'a>> {
        let Some((line, corner)) = self.territory_corner else {
            return Ok(());
        };

        let territory = body::read(&self.territory_runs, corner, &Alphabet::Strains, limits)
            .map_err(|fault| match *fault.cause {
                Cause::TooManyTiles { .. } => fault.cause.at(line),
                _ => Cause::DamagedTerritory(fault.cause).at(line),
            })?;
        pattern.record.territory = Some(territory.cells);
        Ok(())
    }
}

/// Whether a comment is a note that this Duolife could have written.
pub fn is_of_this_version(comment: &[u8]) -> bool {
    matches!(version_and_key(comment), Ok((_, (VERSION, _))))
}

fn read_world(values: &[u8], record: &mut Record) -> Result<(), LineError> {
    let kind = Kind::named(&text::words(values)).ok_or(LineError::Damaged)?;

    // The rule, or an earlier line, may have settled it already. A world with a rule name of its
    // own is only ever chosen by that.
    let may_change = record.kind == STRAINS && kind.lettered_rule.is_none();
    if kind != record.kind && !may_change {
        return Err(LineError::Damaged);
    }

    record.kind = kind;
    Ok(())
}

fn version_and_key(comment: &[u8]) -> Parsed<'_, (u32, &[u8])> {
    let (rest, (_, _, version, _, key)) =
        (space0, tag(TAG), number, space1, word).parse(comment)?;
    Ok((rest, (version, key)))
}

fn word(input: &[u8]) -> Parsed<'_, &[u8]> {
    preceded(space0, is_not(" \t")).parse(input)
}

fn color(input: &[u8]) -> Parsed<'_, Rgb> {
    preceded(space0, hex_digit1)
        .map_opt(color_of_digits)
        .parse(input)
}

fn color_of_digits(digits: &[u8]) -> Option<Rgb> {
    let number = u32::from_str_radix(&text::words(digits), 16).ok()?;
    let [_, red, green, blue] = number.to_be_bytes();
    Some([red, green, blue])
}

fn digits_of_color([red, green, blue]: Rgb) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}

/// Writes every note but the territory's. Positions in notes count from the board's top-left cell,
/// not from its center as Golly's do.
pub fn write_own_lines(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    let prefix = format!("#C {TAG}{VERSION}");
    let record = &pattern.record;

    writeln!(output, "{prefix} world {}", record.kind.name)?;
    if !record.rules.reproduction {
        writeln!(output, "{prefix} reproduction off")?;
    }
    if let Some(colors) = pattern.colors {
        let [first, second] = colors.map(digits_of_color);
        writeln!(output, "{prefix} colors {first} {second}")?;
    }
    saved::write_lines(record, &prefix, output)
}

pub fn write_territory(territory: &Layer, output: &mut impl Write) -> io::Result<()> {
    let prefix = format!("#C {TAG}{VERSION}");
    let corner = territory.bounds().unwrap_or_default().corner();
    writeln!(output, "{prefix} territory-at {} {}", corner.x, corner.y)?;

    let lines = RunLines::new(&format!("{prefix} territory "), output);
    lines.body(body::lettered(territory, *b"AB"), corner, b'.')
}
