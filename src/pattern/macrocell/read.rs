//! Sorts the lines of a macrocell file into its notes and its cells.

use nom::Parser;
use nom::character::complete::{space0, u64 as number};
use nom::sequence::preceded;

use super::nodes::Nodes;
use super::timeline::{self, TimelineHeader};
use super::{SIGNATURE, root_center};
use crate::pattern::error::{Cause, ParseError};
use crate::pattern::own_lines::{OwnLines, PLACED, is_end_line};
use crate::pattern::rle::{self, Alphabet};
use crate::pattern::text::{self, Parsed};
use crate::pattern::{Dropped, Pattern, ReadLimits};

pub fn read(text: &[u8], limits: ReadLimits) -> Result<Pattern, ParseError<'_>> {
    let is_ours = text::filled_lines(text).next() == Some(SIGNATURE.as_bytes());
    if SIGNATURE.as_bytes().starts_with(text) || (is_ours && !has_end(text)) {
        return Err(Cause::TreeCutShort.at(&text[text.len()..]));
    }

    let mut reader = MacrocellReader::new(limits);
    let mut last_node = text;
    for line in text::filled_lines(text).skip(1) {
        reader.read_line(line)?;
        if !line.starts_with(b"#") {
            last_node = line;
        }
    }

    reader.own_lines.read_untied(&mut reader.pattern)?;
    reader.take_cells().map_err(|cause| cause.at(last_node))?;

    let mut pattern = reader.pattern;
    // Golly saves cells where they are. Only Duolife writes a shape that has no place.
    pattern.stated.position = !is_ours || pattern.stated.board || reader.own_lines.has(PLACED);
    reader.own_lines.read_tied(&mut pattern, limits)?;
    Ok(pattern)
}

/// Whether it has the line that Duolife writes last.
fn has_end(text: &[u8]) -> bool {
    text::filled_lines(text).any(is_end_line)
}

struct MacrocellReader<'a> {
    pattern: Pattern,
    alphabet: Alphabet,
    cells: Nodes,
    own_lines: OwnLines<'a>,
    timeline: TimelineHeader,
    frames_read: u64,
}

impl<'a> MacrocellReader<'a> {
    fn new(limits: ReadLimits) -> Self {
        Self {
            pattern: Pattern::default(),
            alphabet: Alphabet::Unstated,
            cells: Nodes::new(limits),
            own_lines: OwnLines::default(),
            timeline: TimelineHeader::default(),
            frames_read: 0,
        }
    }

    fn read_line(&mut self, line: &'a [u8]) -> Result<(), ParseError<'a>> {
        match line {
            [b'#', b'R', rule @ ..] => self.alphabet = rle::adopt_rule(rule, &mut self.pattern)?,
            [b'#', b'G', field @ ..] => self.read_generation(field),
            [b'#', b'N', name @ ..] => self.pattern.read_name(name),
            [b'#', b'O', author @ ..] => self.pattern.read_author(author),
            [b'#', b'C', words @ ..] => self.own_lines.read_comment(words, &mut self.pattern)?,
            [b'#', b'D', comment @ ..] => self.pattern.read_comment(comment),
            _ if line.starts_with(b"#FRAME") => {
                let outcome = self.read_timeline_line(line);
                outcome.ok_or_else(|| Cause::BadTimeline.at(line))?;
            }
            [b'#', other @ ..] => self.pattern.read_other_line(other),
            _ => self.cells.read_line(line, &self.alphabet)?,
        }
        Ok(())
    }

    /// Of a timeline, the frame of the file's own generation is read. Gives nothing for a bad line.
    fn read_timeline_line(&mut self, line: &[u8]) -> Option<()> {
        if let Some(fields) = line.strip_prefix(b"#FRAMES") {
            self.timeline = TimelineHeader::read(fields)?;
            self.pattern.note_dropped(Dropped::Timeline);
            return Some(());
        }

        let (frame, node) = timeline::frame_and_node(line.strip_prefix(b"#FRAME")?)?;
        let is_present = self.timeline.generation_of(frame) == Some(self.pattern.record.generation);
        self.frames_read += 1;
        self.cells.add_frame(node, is_present).then_some(())
    }

    /// Golly's generations have no limit.
    fn read_generation(&mut self, field: &[u8]) {
        let parsed: Parsed<'_, u64> = preceded(space0, number).parse(field);
        match parsed {
            Ok((_, generation)) => self.pattern.record.generation = generation,
            Err(_) => self.pattern.note_dropped(Dropped::Generation),
        }
    }

    /// Gives the pattern the cells of the root.
    fn take_cells(&mut self) -> Result<(), Cause> {
        let cells = self.cells.to_layer(root_center(self.pattern.grid()))?;
        self.pattern.set_cells(cells, None);

        self.cells.marks().report(&mut self.pattern);
        if self.frames_read < self.timeline.frame_count {
            let warning = "its timeline lacks some of its frames, so it may have been cut short";
            self.pattern.warnings.push(warning.to_owned());
        } else if self.cells.has_loose_nodes() {
            let warning =
                "some of its nodes are not part of the last, so it may have been cut short";
            self.pattern.warnings.push(warning.to_owned());
        }
        Ok(())
    }
}
