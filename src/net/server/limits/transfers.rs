//! Limits the work and the memory that visitors' files take.
//!
//! A [`TransferQuota`] has *turns*, of which reading or writing a file takes one, and *budgets* of
//! bytes, against which a large file counts while it is in memory. A server has one quota for
//! players and one for watchers. A room's players also have a reserve that no other room can use.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::net::server::refusal::Refusal;

/// This much of a file is kept without asking, so that a used-up budget stops only large ones.
const FREE_BYTES: usize = 256 << 10;
/// Enough for the largest upload and the largest download together.
const ROOMS_RESERVE_BYTES: usize = 8 << 20;

/// A turn, or a part of a budget. It is given back when it is dropped.
pub type QuotaPermit = OwnedSemaphorePermit;

/// Its clones share its turns and budgets.
#[derive(Clone)]
pub struct TransferQuota {
    turns: Arc<Semaphore>,
    /// A file is counted against the first that has room for it.
    budgets: Vec<Arc<Semaphore>>,
}

impl TransferQuota {
    fn new(turns: usize, bytes: usize) -> Self {
        Self {
            turns: Arc::new(Semaphore::new(turns)),
            budgets: vec![Arc::new(Semaphore::new(bytes))],
        }
    }

    pub fn for_players() -> Self {
        Self::new(2, 64 << 20)
    }

    pub fn for_watchers() -> Self {
        Self::new(1, 32 << 20)
    }

    /// This quota, and a budget beyond it for one room alone.
    pub fn with_room_reserve(&self) -> Self {
        self.with_reserve(ROOMS_RESERVE_BYTES)
    }

    fn with_reserve(&self, bytes: usize) -> Self {
        let mut quota = self.clone();
        quota.budgets.push(Arc::new(Semaphore::new(bytes)));
        quota
    }

    /// Waits for a turn. It must not be held while waiting for a client, who may have stalled.
    pub async fn turn(&self) -> Result<QuotaPermit, Refusal> {
        let turn = self.turns.clone().acquire_owned().await;
        turn.map_err(|_| Refusal::Stopped)
    }

    /// Counts a file against a budget, while it comes from a client or goes to one.
    pub fn reserve(&self, bytes: usize) -> Result<QuotaPermit, Refusal> {
        let counted = u32::try_from(bytes.saturating_sub(FREE_BYTES)).unwrap_or(u32::MAX);
        for budget in &self.budgets {
            if let Ok(permit) = budget.clone().try_acquire_many_owned(counted) {
                return Ok(permit);
            }
        }
        Err(Refusal::TooManyFiles)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_turn_waits_for_the_one_before() {
        let quota = TransferQuota::new(1, 0);
        let first = quota.turn().now_or_never();
        assert!(quota.turn().now_or_never().is_none());

        drop(first);

        assert!(quota.turn().now_or_never().is_some());
    }

    #[test]
    fn a_used_up_budget_stops_only_large_files() {
        let quota = TransferQuota::new(1, 100);
        let _held = quota.reserve(FREE_BYTES + 100).unwrap();

        assert!(quota.reserve(FREE_BYTES + 1).is_err());
        assert!(quota.reserve(FREE_BYTES).is_ok());
    }

    #[test]
    fn a_room_that_holds_all_that_it_can_leaves_another_its_reserve() {
        let players = TransferQuota::new(1, 100);
        let greedy_room = players.with_reserve(100);
        let other_room = players.with_reserve(100);

        let _shared = greedy_room.reserve(FREE_BYTES + 100).unwrap();
        let _own = greedy_room.reserve(FREE_BYTES + 100).unwrap();

        assert!(greedy_room.reserve(FREE_BYTES + 1).is_err());
        assert!(other_room.reserve(FREE_BYTES + 100).is_ok());
    }
}
