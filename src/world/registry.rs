//! The list of worlds, and the one place that builds any of them.

use super::kind::KindId;
use super::{Kind, Record, STRAINS, World, decay, elementary, pasture, strains};
use crate::engine::BoardError;

pub static DECAY: &Kind = &decay::KIND;
pub static ELEMENTARY: &Kind = &elementary::KIND;
/// In the order in which they are offered.
pub static KINDS: [&Kind; 4] = [STRAINS, DECAY, &pasture::KIND, ELEMENTARY];

impl Kind {
    /// The kind with a name, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        KINDS
            .into_iter()
            .find(|kind| kind.name.eq_ignore_ascii_case(name))
    }
}

impl Record {
    /// Builds its world. Its cells must all be on its grid.
    pub fn build(&self) -> Result<Box<dyn World>, BoardError> {
        if self.grid.rect().is_none() && !self.kind.has_strains {
            let world = Some(self.kind.name);
            return Err(BoardError::NeedsEdges { world });
        }

        match self.kind.id {
            KindId::Strains => strains::build(self),
            KindId::Decay => decay::build(self),
            KindId::Pasture => pasture::build(self),
            KindId::Elementary => elementary::build(self),
        }
    }

    /// The live cells and the rule, in another kind of world.
    pub fn converted(self, kind: &'static Kind) -> Result<Self, BoardError> {
        if kind == self.kind {
            return Ok(self);
        }

        // A record with a lag holds only the cells that the rest follow from.
        let cells = if self.lag.is_some() {
            self.build()?.live()
        } else {
            self.cells
        };
        Ok(Self {
            rules: self.rules,
            cells,
            seed: self.seed,
            ..Self::new(kind, self.grid)
        })
    }
}
