//! Reset and undo on a shared board, where neither may replay or drop someone else's edits.

use std::sync::Arc;

use super::Simulation;
use crate::engine::Strain;
use crate::simulation::count;
use crate::simulation::edit::Edit;
use crate::simulation::error::SimulationError;
use crate::simulation::retractable_edits::RetractableEdit;
use crate::world::World;

impl Simulation {
    /// Begins a new run from the first one's cells, under the present rules.
    pub(super) fn restart(&mut self) -> Result<(), SimulationError> {
        self.stop();
        let start = self.start_of_run();
        if self.history.timeline().end() == start.generation() {
            return Ok(());
        }

        let under_present_rules = Edit::Rules(self.world.rules()).apply(&*start, Strain::First)?;
        let world = under_present_rules.unwrap_or_else(|| start.snapshot());
        self.check_shareable(&*world)?;
        let before = self.world.snapshot().into();
        let old_revision = self.revision();
        self.adopt(world, 0, None);

        // It takes away whatever was drawn during the run, so either side may undo it.
        self.record_retractable_edit(&Strain::BOTH, Some(start), before, old_revision);
        Ok(())
    }

    /// Guests are sent tiles and told of territory, so a shared board must not lose its count.
    pub(super) fn check_shareable(&self, world: &dyn World) -> Result<(), SimulationError> {
        let loses_count = count::is_suspended(world) && !count::is_suspended(&*self.world);
        if self.retractable_edits.is_some() && loses_count {
            return Err(SimulationError::TooLargeToShare);
        }
        Ok(())
    }

    pub(super) fn record_retractable_edit(
        &mut self,
        sides: &[Strain],
        old_start: Option<Arc<dyn World>>,
        before: Arc<dyn World>,
        old_revision: u64,
    ) {
        let edit = RetractableEdit {
            old_start,
            before,
            after: self.world.snapshot().into(),
            revision: self.revision(),
        };
        if let Some(retractable_edits) = &mut self.retractable_edits {
            retractable_edits.record(sides, &edit, old_revision);
        }
    }

    pub(super) fn can_retract(&self, by: Strain) -> bool {
        let retractable_edits = self.retractable_edits.as_ref();
        retractable_edits.is_some_and(|edits| edits.can_retract(by, &*self.world, self.revision()))
    }

    pub(super) fn retract(&mut self, by: Strain) -> Result<(), SimulationError> {
        self.finish_seek();
        if !self.can_retract(by) {
            return Err(SimulationError::NothingToUndo);
        }
        let edit = self
            .retractable_edits
            .as_mut()
            .and_then(|edits| edits.take(by));
        let edit = edit.ok_or(SimulationError::NothingToUndo)?;

        let world = if edit.revision == self.revision() {
            edit.before.snapshot()
        } else {
            edit.removed_from(&*self.world)?
        };
        self.pacer.stop();
        if let Some(start) = edit.old_start {
            self.adopt(start.snapshot(), 0, None);
        }
        let cut = world.generation();
        self.adopt(world, cut, None);
        Ok(())
    }
}
