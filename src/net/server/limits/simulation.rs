//! What one room may take of the server's memory and time.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::simulation::{DuelSimulation, Recording, SimulationLimits, Speed};

/// Cells and territory together. It is twice what the largest board with edges can take.
const BOARD_BYTES: usize = 8 << 20;
/// Enough for Reset, for undoing an edit of the largest board, and for replaying a duel.
pub const HISTORY_BYTES: usize = 16 << 20;
/// A board whose frames are quicker than this never waits for other boards.
const LIGHT_FRAME: Duration = Duration::from_millis(4);

/// The queue for the cores that all of a server's boards are in.
pub struct CpuQueue(Arc<Mutex<CpuScheduler>>);

impl Default for CpuQueue {
    fn default() -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let scheduler = CpuScheduler::new(cores, Instant::now());
        Self(Arc::new(Mutex::new(scheduler)))
    }
}

impl CpuQueue {
    /// A simulation for a room's board or its duel, which takes its turns in this queue.
    pub fn limited_simulation(&self, recording: Recording, speed: Speed) -> DuelSimulation {
        let scheduler = self.0.clone();
        let limits = SimulationLimits {
            world_bytes: BOARD_BYTES,
            rest_after: Arc::new(move |frame| scheduler.lock().book(frame, Instant::now())),
        };
        DuelSimulation::resume(recording, speed, HISTORY_BYTES).with_limits(limits)
    }
}

/// Shares half of the cores among the busy boards, which leaves the rest to the sockets and the
/// light boards. After a slow frame, a board waits behind the boards whose slow frames came first.
struct CpuScheduler {
    cores_to_share: u32,
    /// When the last wait that has been given out ends.
    clear_at: Instant,
}

impl CpuScheduler {
    fn new(cores: usize, now: Instant) -> Self {
        Self {
            cores_to_share: (cores / 2).max(1) as u32,
            clear_at: now,
        }
    }

    /// Books a frame that has just ended, and says how long its board is to wait.
    fn book(&mut self, frame: Duration, now: Instant) -> Duration {
        if frame < LIGHT_FRAME {
            return Duration::ZERO;
        }
        self.clear_at = self.clear_at.max(now) + frame / self.cores_to_share;
        self.clear_at - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(16);

    #[test]
    fn busy_boards_wait_behind_each_other() {
        let now = Instant::now();
        let mut scheduler = CpuScheduler::new(2, now);

        assert_eq!(scheduler.book(FRAME, now), FRAME);
        assert_eq!(scheduler.book(FRAME, now), 2 * FRAME);
    }

    #[test]
    fn a_light_board_does_not_wait_behind_a_busy_one() {
        let now = Instant::now();
        let mut scheduler = CpuScheduler::new(2, now);
        scheduler.book(FRAME, now);

        assert_eq!(scheduler.book(LIGHT_FRAME / 2, now), Duration::ZERO);
    }

    #[test]
    fn more_cores_shorten_the_wait() {
        let now = Instant::now();
        assert_eq!(CpuScheduler::new(8, now).book(FRAME, now), FRAME / 4);
    }
}
