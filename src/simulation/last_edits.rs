//! Each side's last edit of a shared board, where plain undo would take other people's back too.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::engine::{BoardError, Key, Layer, Strain};
use crate::world::World;

#[derive(Debug)]
pub struct LastEdit {
    /// The start of the run that the edit ended, if it began a new one.
    pub old_start: Option<Arc<dyn World>>,
    pub before: Arc<dyn World>,
    pub after: Arc<dyn World>,
    /// The board's revision just after the edit.
    pub revision: u64,
}

#[derive(Debug, Default)]
pub struct LastEdits([Option<LastEdit>; 2]);

impl LastEdits {
    pub fn note(&mut self, by: Strain, edit: LastEdit) {
        // The cells of an earlier run are no longer there to take back.
        if edit.old_start.is_some() {
            let other = &mut self.0[by.other().index()];
            other.take_if(|other| other.revision != edit.revision);
        }
        self.0[by.index()] = Some(edit);
    }

    /// An edit can be taken back while it is the latest. After someone else's, its cells can
    /// still be, until the board steps.
    pub fn can_retract(&self, by: Strain, present: &dyn World, revision: u64) -> bool {
        let Some(edit) = &self.0[by.index()] else {
            return false;
        };
        let is_of_cells = edit.old_start.is_none() && edit.before.rules() == edit.after.rules();
        let is_same_generation = present.generation() == edit.after.generation();
        edit.revision == revision || (is_of_cells && is_same_generation)
    }

    pub fn take(&mut self, by: Strain) -> Option<LastEdit> {
        self.0[by.index()].take()
    }
}

impl LastEdit {
    /// The present world, with each cell that is still as this edit left it put back.
    pub fn removed_from(&self, present: &dyn World) -> Result<Box<dyn World>, BoardError> {
        let before = self.before.live();
        let after = self.after.live();
        let mut world = present.snapshot();
        let Some(contest) = world.contest_mut() else {
            return Ok(world);
        };

        let board = contest.board_mut();
        for key in changed_tiles(&before, &after) {
            for cell in key.rect().points() {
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

fn changed_tiles(before: &Layer, after: &Layer) -> FxHashSet<Key> {
    let keys = before.tiles().chain(after.tiles()).map(|(key, _)| key);
    keys.filter(|&key| before.tile(key) != after.tile(key))
        .collect()
}
