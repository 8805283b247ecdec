//! What a simulation may take, where it shares a computer with many others.

use std::time::Duration;

use super::error::SimulationError;
use crate::world::World;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The memory of the present world. A run stops once it is past this, and edits stay within.
    pub world_bytes: usize,
    /// Given how long a frame of running took, says how long to wait before the next.
    pub rest_after: fn(Duration) -> Duration,
}

impl Limits {
    pub(super) fn check(&self, world: &dyn World) -> Result<(), SimulationError> {
        if world.bytes_beyond(None) > self.world_bytes {
            let mebibytes = self.world_bytes.div_ceil(1 << 20);
            return Err(SimulationError::Full { mebibytes });
        }
        Ok(())
    }

    /// A world that is past the limit already may still be edited, as long as it does not grow.
    pub(super) fn check_edit(
        &self,
        before: &dyn World,
        after: &dyn World,
    ) -> Result<(), SimulationError> {
        if after.bytes_beyond(None) <= before.bytes_beyond(None) {
            return Ok(());
        }
        self.check(after)
    }
}
