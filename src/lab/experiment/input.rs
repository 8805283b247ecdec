//! A pattern among an experiment's parameters.

use std::io;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::engine::{Board, BoardError, Point, Rule, Strain};
use crate::lab::unwrap_torus::joined_across_seam;
use crate::pattern::{Format, Pattern};

/// It holds only what can change a result, and a name. A run stores it as text, and so needs no
/// other file.
#[derive(Clone, Debug)]
pub struct InputPattern(Arc<Pattern>);

impl InputPattern {
    /// A shape that competes, as whichever strain it is given: its live cells in their frame.
    pub fn contestant(shape: &Pattern) -> Result<Self, BoardError> {
        let to_origin = shape.frame().corner().negated();
        let cells = shape.layer().given_to(Strain::First).moved(to_origin)?;

        let mut bare = Pattern::framed(cells.clone(), shape.frame().moved(to_origin));
        if bare.native_format() != Format::Rle {
            // Macrocell keeps no margins, and such a shape is too large for them to count.
            bare = Pattern::from_layer(cells.normalized());
        }
        Ok(Self(Arc::new(bare.with_name(shape.name()))))
    }

    /// The same contestant, with a rule of its own.
    #[must_use]
    pub fn under(self, rule: Rule) -> Self {
        Self(Arc::new(
            Arc::unwrap_or_clone(self.0).with_rules(rule.into()),
        ))
    }

    /// A board's cells, grid and rules.
    pub fn board(board: &Board, name: &str) -> Result<Self, BoardError> {
        let mut bare = Board::new(board.grid());
        bare.set_rules(board.rules());
        bare.overlay(board.layer(), Point::default())?;
        Ok(Self(Arc::new(Pattern::from_board(&bare).with_name(name))))
    }

    pub fn pattern(&self) -> &Pattern {
        &self.0
    }

    /// A board's live cells as a shape, joined if they lie across a seam, and with its rules.
    pub fn in_one_piece(&self) -> Result<Pattern, BoardError> {
        let board = self.0.to_board()?;
        let (cells, _) = joined_across_seam(&board)?;
        Ok(Pattern::from_layer(cells).with_rules(board.rules()))
    }

    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// Differs between lists of different patterns, all but surely.
    pub fn checksum(inputs: &[Self]) -> u32 {
        let mut crc = flate2::Crc::new();
        for text in inputs.iter().filter_map(|input| input.text().ok()) {
            crc.update(text.as_bytes());
        }
        crc.sum()
    }

    fn text(&self) -> io::Result<String> {
        self.0.to_compact_text()
    }
}

/// A pattern that was read back has other notes than one that was made, but the same text.
impl PartialEq for InputPattern {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.0, &other.0) {
            return true;
        }
        matches!((self.text(), other.text()), (Ok(one), Ok(other)) if one == other)
    }
}

impl Serialize for InputPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text().map_err(ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for InputPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let pattern = text.parse().map_err(de::Error::custom)?;
        Ok(Self(Arc::new(pattern)))
    }
}
