//! Each user's last edit of a shared board.
//!
//! Plain undo would also undo other people's edits, so a user *retracts* their own instead. A
//! *replacement* is an edit of the whole board, which begins a new run.

use std::sync::Arc;

use crate::engine::{BoardError, Strain};
use crate::world::World;

#[derive(Clone, Debug)]
pub struct RetractableEdit {
    /// The start of the run that the edit ended, if it began a new one.
    pub old_start: Option<Arc<dyn World>>,
    pub before: Arc<dyn World>,
    pub after: Arc<dyn World>,
    /// The board's revision just after the edit.
    pub revision: u64,
}

#[derive(Debug, Default)]
pub struct RetractableEdits([Option<RetractableEdit>; 2]);

impl RetractableEdits {
    /// Records an edit that `strains` may retract. It was made to the board at `old_revision`.
    pub fn record(&mut self, sides: &[Strain], edit: &RetractableEdit, old_revision: u64) {
        if !edit.is_replacement() {
            for strain in sides {
                self.0[strain.index()] = Some(edit.clone());
            }
            return;
        }

        // The cells of an earlier run are no longer there to take back.
        let earlier = std::mem::take(self);
        for &strain in sides {
            let mut joined = edit.clone();
            if let Some(first) = earlier.replacement_continued_by(edit, strain, old_revision) {
                joined.old_start = first.old_start.clone();
                joined.before = first.before.clone();
            }
            self.0[strain.index()] = Some(joined);
        }
    }

    /// A strain's replacements in a row are one edit, so that a double tap on Random loses no
    /// drawing. Neither does a Clear that both strains press at once.
    fn replacement_continued_by(
        &self,
        edit: &RetractableEdit,
        by: Strain,
        old_revision: u64,
    ) -> Option<&RetractableEdit> {
        let latest_of = |strain: Strain| {
            let last = self.0[strain.index()].as_ref()?;
            (last.revision == old_revision && last.has_replaced_cells()).then_some(last)
        };
        if edit.has_replaced_cells() {
            latest_of(by)
        } else {
            latest_of(by).or(latest_of(by.other()))
        }
    }

    /// An edit can be taken back while it is the latest. After someone else's, its cells can
    /// still be, until the board steps.
    pub fn can_retract(&self, by: Strain, present: &dyn World, revision: u64) -> bool {
        let Some(edit) = &self.0[by.index()] else {
            return false;
        };
        let is_of_cells = !edit.is_replacement() && edit.before.rules() == edit.after.rules();
        let is_same_generation = present.generation() == edit.after.generation();
        edit.revision == revision || (is_of_cells && is_same_generation)
    }

    pub fn take(&mut self, by: Strain) -> Option<RetractableEdit> {
        self.0[by.index()].take()
    }
}

impl RetractableEdit {
    /// Whether it replaced the whole board, as Clear, Random, New Board, Open and Reset do.
    fn is_replacement(&self) -> bool {
        self.old_start.is_some()
    }

    /// Whether it replaced a board that had cells, or whose Reset would have brought some back.
    fn has_replaced_cells(&self) -> bool {
        match &self.old_start {
            Some(start) => !start.is_empty() || !self.before.is_empty(),
            None => false,
        }
    }

    /// The present world, with each cell that is still as this edit left it put back.
    pub fn removed_from(&self, present: &dyn World) -> Result<Box<dyn World>, BoardError> {
        let before = self.before.live();
        let after = self.after.live();
        let mut world = present.snapshot();
        let Some(contest) = world.contest_mut() else {
            return Ok(world);
        };

        let board = contest.board_mut();
        for area in before.differences(&after)? {
            for cell in area.points() {
                let old = before.get(cell);
                let new = after.get(cell);
                if old != new && board.get(cell) == new {
                    board.set(cell, old)?;
                }
            }
        }
        Ok(world)
    }
}
