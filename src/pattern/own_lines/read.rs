//! Reads Duolife's own lines: some before the cells, and those that are tied to the cells after.

use nom::Parser;
use nom::character::complete::{hex_digit1, space0};
use nom::sequence::preceded;

use super::line::{OwnLine, word};
use super::migrate::StoredLine;
use super::{END, PLACED, checksum_of};
use crate::engine::Point;
use crate::pattern::dropped::{Dropped, StaleCause};
use crate::pattern::error::{Cause, ParseError};
use crate::pattern::rle::{self, Alphabet, body};
use crate::pattern::text::{self, Parsed, integer};
use crate::pattern::{Pattern, ReadLimits, Rgb, macrocell, strain_runs};
use crate::world::saved::{self, LineError, parse_values};
use crate::world::{Kind, Record, STRAINS};

/// The own lines of one file, in its order.
#[derive(Default)]
pub struct OwnLines<'a> {
    lines: Vec<OwnLine<'a>>,
}

impl<'a> OwnLines<'a> {
    /// Takes in what follows a `#C`. If it is no own line, it is one of the pattern's comments.
    pub fn read_comment(
        &mut self,
        comment: &'a [u8],
        pattern: &mut Pattern,
    ) -> Result<(), ParseError<'a>> {
        let Some(stored) = StoredLine::parse(comment) else {
            pattern.read_comment(comment);
            return Ok(());
        };
        let Some(line) = stored.migrate() else {
            return Err(Cause::NewerVersion.at(comment));
        };
        self.lines.push(line);
        Ok(())
    }

    pub fn has(&self, key: &str) -> bool {
        self.with_key(key).next().is_some()
    }

    fn with_key(&self, key: &str) -> impl Iterator<Item = OwnLine<'a>> {
        let lines = self.lines.iter().copied();
        lines.filter(move |line| line.key == key.as_bytes())
    }

    /// Reads the lines that do not depend on the cells. The rule comes first, since it may decide
    /// the world.
    pub fn read_untied(&self, pattern: &mut Pattern) -> Result<(), ParseError<'a>> {
        for &line in &self.lines {
            pattern.stated.board |= line.makes_a_board;
            if line.tied_subject().is_none() {
                read_untied_line(line, pattern).map_err(|error| line.parse_error(error))?;
            }
        }
        Ok(())
    }

    /// Reads the lines that are tied to the cells, unless the pattern has other cells by now.
    pub fn read_tied(
        mut self,
        pattern: &mut Pattern,
        limits: ReadLimits,
    ) -> Result<(), ParseError<'a>> {
        self.drop_stale_lines(pattern)?;

        for &line in &self.lines {
            if line.key == b"recording" {
                read_recording_line(line, pattern);
            } else if saved::tied_subject(line.key).is_some() {
                saved::read_line(&mut pattern.record, line.key, line.values)
                    .map_err(|error| line.parse_error(error))?;
            }
        }
        if self.has("strains") {
            strain_runs::read(&self.joined_values("strains"), pattern);
        }
        self.read_territory_runs(pattern, limits)?;
        self.read_territory_tree(pattern, limits)
    }

    fn drop_stale_lines(&mut self, pattern: &mut Pattern) -> Result<(), ParseError<'a>> {
        let mut subjects = Vec::new();
        for line in &self.lines {
            if let Some(subject) = line.tied_subject()
                && line.needs_checksum
                && !subjects.contains(&subject)
            {
                subjects.push(subject);
            }
        }
        if subjects.is_empty() {
            return Ok(());
        }

        if let Some(cause) = self.stale_cause(pattern)? {
            pattern.note_dropped(Dropped::StaleLines { subjects, cause });
            self.lines.retain(|line| line.tied_subject().is_none());
        }
        Ok(())
    }

    fn stale_cause(&self, pattern: &Pattern) -> Result<Option<StaleCause>, ParseError<'a>> {
        let Some(line) = self.with_key("checksum").last() else {
            return Ok(Some(StaleCause::NoChecksum));
        };
        let saved =
            parse_values(hexadecimal, line.values).map_err(|error| line.parse_error(error))?;
        if saved == checksum_of(pattern, pattern.layer()) {
            Ok(None)
        } else {
            Ok(Some(StaleCause::OtherCells))
        }
    }

    fn read_territory_runs(
        &self,
        pattern: &mut Pattern,
        limits: ReadLimits,
    ) -> Result<(), ParseError<'a>> {
        let Some(line) = self.with_key("territory-at").last() else {
            return Ok(());
        };
        let corner = parse_values((integer, integer), line.values)
            .map_err(|error| line.parse_error(error))?;

        let runs = self.joined_values("territory");
        let territory = body::read(&runs, Point::from(corner), &Alphabet::Strains, limits)
            .map_err(|error| match *error.cause {
                Cause::TooManyTiles { .. } => error.cause.at(line.values),
                _ => Cause::DamagedTerritory(error.cause).at(line.values),
            })?;
        pattern.record.territory = Some(territory.cells);
        Ok(())
    }

    /// A line with no node says that territory is tracked.
    fn read_territory_tree(
        &self,
        pattern: &mut Pattern,
        limits: ReadLimits,
    ) -> Result<(), ParseError<'a>> {
        let lines: Vec<&[u8]> = self
            .with_key("territory-tree")
            .map(|line| line.values)
            .collect();
        if !lines.is_empty() {
            let territory = macrocell::read_territory(&lines, pattern.grid(), limits)?;
            pattern.record.territory = Some(territory);
        }
        Ok(())
    }

    /// Runs that were spread over several lines.
    fn joined_values(&self, key: &str) -> Vec<u8> {
        let mut joined = Vec::new();
        for line in self.with_key(key) {
            joined.extend_from_slice(line.values);
        }
        joined
    }
}

fn read_untied_line(line: OwnLine<'_>, pattern: &mut Pattern) -> Result<(), LineError> {
    let OwnLine { key, values, .. } = line;
    match key {
        b"world" => read_world(values, &mut pattern.record)?,
        b"reproduction" => {
            let switch = parse_values(word, values)?;
            pattern.record.rules.reproduction = switch != b"off";
        }
        b"kill" => pattern.record.rules.kill = parse_values(word, values)? == b"on",
        b"conversion" => pattern.record.rules.conversion = parse_values(word, values)? == b"on",
        b"grid" => {
            let grid = rle::parse_grid(&text::words(values), pattern);
            pattern.record.grid = grid.ok_or(LineError::Damaged)?;
        }
        b"colors" => {
            let (first, second) = parse_values((color, color), values)?;
            pattern.colors = Some([first, second]);
        }
        b"checksum" => {}
        _ if key == END.as_bytes() || key == PLACED.as_bytes() => {}
        _ if saved::has_key(key) => saved::read_line(&mut pattern.record, key, values)?,
        // A later release may add some.
        _ => pattern.note_dropped(Dropped::UnknownLines),
    }
    Ok(())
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

/// A stray byte spoils only the history, whose reader says so. The cells still open.
fn read_recording_line(line: OwnLine<'_>, pattern: &mut Pattern) {
    let printable = |&byte: &u8| match byte {
        b' '..=b'~' => char::from(byte),
        _ => '?',
    };
    let text = line.values.iter().map(printable).collect();
    pattern.recording_lines.push(text);
}

fn hexadecimal(input: &[u8]) -> Parsed<'_, u64> {
    preceded(space0, hex_digit1)
        .map_opt(|digits| u64::from_str_radix(&text::words(digits), 16).ok())
        .parse(input)
}

fn color(input: &[u8]) -> Parsed<'_, Rgb> {
    let (rest, number) = hexadecimal
        .map_opt(|number| u32::try_from(number).ok())
        .parse(input)?;
    let [_, red, green, blue] = number.to_be_bytes();
    Ok((rest, [red, green, blue]))
}
