//! Limits on memory and time, for a simulation that shares a server with many others.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::error::SimulationError;
use crate::world::World;

#[derive(Clone)]
pub struct SimulationLimits {
    /// The memory of the present world. A run stops once it is past this, and edits stay within.
    pub world_bytes: usize,
    /// Given how long a frame of running took, says how long to wait before the next.
    pub rest_after: Arc<dyn Fn(Duration) -> Duration + Send + Sync>,
}

impl fmt::Debug for SimulationLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SimulationLimits")
            .field("world_bytes", &self.world_bytes)
            .finish_non_exhaustive()
    }
}

impl SimulationLimits {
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

/// How long the last few frames took.
#[derive(Debug, Default)]
pub(super) struct FrameCosts([Duration; 3]);

impl FrameCosts {
    /// Records how long a frame took, and gives the least of the last few. A clock also counts the
    /// time that a thread waits for a core, and a quick board must not be slowed for that.
    pub fn estimate(&mut self, took: Duration) -> Duration {
        self.0.rotate_right(1);
        self.0[0] = took;
        self.0.into_iter().fold(took, Duration::min)
    }
}
