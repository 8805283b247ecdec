//! Keeps the work and the memory that visitors' files take from adding up.
//!
//! Reading or writing a file takes a turn, and keeping a large one takes a part of a budget. Both
//! are for the whole process. Watchers have a lane of their own, so that no player waits for them.

use tokio::sync::{Semaphore, SemaphorePermit};

use super::refusal::Refusal;

/// This much of a file is kept without asking, so that a used-up budget stops only large ones.
const FREE_BYTES: usize = 256 << 10;

static PLAYERS: Lane = Lane::new(2, 64 << 20);
static WATCHERS: Lane = Lane::new(1, 32 << 20);

/// A turn, or a part of a budget. It is given back when it is dropped.
pub type Share<'a> = SemaphorePermit<'a>;

pub struct Lane {
    turns: Semaphore,
    bytes: Semaphore,
}

impl Lane {
    const fn new(turns: usize, bytes: usize) -> Self {
        Self {
            turns: Semaphore::const_new(turns),
            bytes: Semaphore::const_new(bytes),
        }
    }

    pub fn of(is_player: bool) -> &'static Self {
        if is_player { &PLAYERS } else { &WATCHERS }
    }

    /// Waits for a turn. It must not be held while waiting for a client, who may have stalled.
    pub async fn turn(&self) -> Result<Share<'_>, Refusal> {
        self.turns.acquire().await.map_err(|_| Refusal::Stopped)
    }

    /// Counts a file against the budget, while it comes from a client or goes to one.
    pub fn reserve(&self, bytes: usize) -> Result<Share<'_>, Refusal> {
        let counted = u32::try_from(bytes.saturating_sub(FREE_BYTES)).unwrap_or(u32::MAX);
        let share = self.bytes.try_acquire_many(counted);
        share.map_err(|_| Refusal::TooManyFiles)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_turn_waits_for_the_one_before() {
        let lane = Lane::new(1, 0);
        let first = lane.turn().now_or_never();
        assert!(lane.turn().now_or_never().is_none());

        drop(first);

        assert!(lane.turn().now_or_never().is_some());
    }

    #[test]
    fn a_used_up_budget_stops_only_large_files() {
        let lane = Lane::new(1, 100);
        let _held = lane.reserve(FREE_BYTES + 100).unwrap();

        assert!(lane.reserve(FREE_BYTES + 1).is_err());
        assert!(lane.reserve(FREE_BYTES).is_ok());
    }
}
