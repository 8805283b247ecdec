//! Sorts the lines of a macrocell file into its notes, its cells and its territory.

use nom::Parser;
use nom::character::complete::{space0, u64 as number};
use nom::sequence::preceded;

use super::nodes::Nodes;
use super::{END, PLACED, SIGNATURE, TERRITORY};
use crate::engine::tree::Tree;
use crate::pattern::error::{Cause, Fault};
use crate::pattern::rle::{self, Alphabet};
use crate::pattern::text::{self, Parsed};
use crate::pattern::{Dropped, Limits, Pattern, own_lines};

pub fn read(text: &[u8], limits: Limits) -> Result<Pattern, Fault<'_>> {
    if is_cut_short(text) {
        return Err(Cause::TreeCutShort.at(&text[text.len()..]));
    }

    let mut reader = Reader::new(limits);
    let mut last_line = text;
    for line in text::filled_lines(text).skip(1) {
        reader.read_line(line)?;
        if !line.starts_with(b"#") {
            last_line = line;
        }
    }
    own_lines::read_own_lines(&reader.own_lines, &mut reader.pattern, limits)?;
    reader.finish().map_err(|cause| cause.at(last_line))
}

/// Whether Duolife wrote this text, and its last line is gone.
fn is_cut_short(text: &[u8]) -> bool {
    let mut lines = text::filled_lines(text);
    if lines.next() == Some(SIGNATURE.as_bytes()) {
        return !lines.any(|line| line == END.as_bytes());
    }
    SIGNATURE.as_bytes().starts_with(text)
}

struct Reader<'a> {
    pattern: Pattern,
    limits: Limits,
    alphabet: Alphabet,
    cells: Nodes,
    territory: Option<Nodes>,
    /// The lines that a saved RLE board has too. They are read last, since the rule may decide the
    /// world.
    own_lines: Vec<&'a [u8]>,
}

impl<'a> Reader<'a> {
    fn new(limits: Limits) -> Self {
        Self {
            pattern: Pattern::default(),
            limits,
            alphabet: Alphabet::Unstated,
            cells: Nodes::new(limits),
            territory: None,
            own_lines: Vec::new(),
        }
    }

    fn read_line(&mut self, line: &'a [u8]) -> Result<(), Fault<'a>> {
        if let Some(node) = line.strip_prefix(TERRITORY.as_bytes()) {
            return self.read_territory(node.trim_ascii_start());
        }
        match line {
            _ if line == END.as_bytes() => {}
            _ if line == PLACED.as_bytes() => self.pattern.stated.position = true,
            [b'#', b'R', rule @ ..] => self.alphabet = rle::adopt_rule(rule, &mut self.pattern)?,
            [b'#', b'G', field @ ..] => self.read_generation(field),
            [b'#', b'N', name @ ..] => self.pattern.read_name(name),
            [b'#', b'O', author @ ..] => self.pattern.read_author(author),
            [b'#', b'C', words @ ..] if own_lines::is_own_line(words) => self.own_lines.push(words),
            [b'#', b'C' | b'D', comment @ ..] => self.pattern.read_comment(comment),
            [b'#', other @ ..] => self.pattern.read_other_line(other),
            _ => self.cells.read_line(line, &self.alphabet)?,
        }
        Ok(())
    }

    fn read_territory(&mut self, node: &'a [u8]) -> Result<(), Fault<'a>> {
        let limits = self.limits;
        let territory = self.territory.get_or_insert_with(|| Nodes::new(limits));
        if node.is_empty() {
            return Ok(());
        }
        territory.read_line(node, &Alphabet::Strains)
    }

    /// Golly's generations have no limit.
    fn read_generation(&mut self, field: &[u8]) {
        let parsed: Parsed<'_, u64> = preceded(space0, number).parse(field);
        match parsed {
            Ok((_, generation)) => self.pattern.record.generation = generation,
            Err(_) => self.pattern.note_dropped(Dropped::Generation),
        }
    }

    fn finish(self) -> Result<Pattern, Cause> {
        let mut pattern = self.pattern;

        // Golly puts the board's center at 0,0.
        let board_center = pattern.grid().rect().unwrap_or_default().center();
        let center = board_center.plus(Tree::CENTER);
        pattern.set_cells(self.cells.to_layer(center)?, None);
        if let Some(territory) = &self.territory {
            if territory.has_loose_nodes() {
                let key = "territory-tree".to_owned();
                return Err(Cause::DamagedNote { key });
            }
            pattern.record.territory = Some(territory.to_layer(center)?);
            pattern.stated.board = true;
        }
        pattern.stated.position |= pattern.stated.board;

        self.cells.marks().report(&mut pattern);
        if self.cells.has_loose_nodes() {
            let warning =
                "some of its nodes are not part of the last, so it may have been cut short";
            pattern.warnings.push(warning.to_owned());
        }
        Ok(pattern)
    }
}
