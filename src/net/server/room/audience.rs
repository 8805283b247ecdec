//! What the sockets of one room share: its places, its encoded tiles, and a lane for files.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::frames::FrameCache;
use crate::net::protocol::MAX_VISITORS;
use crate::net::server::limits::transfers::TransferQuota;

pub struct Audience {
    pub frames: FrameCache,
    pub player_quota: TransferQuota,
    /// One for each visitor that there is still room for.
    slots: Arc<Semaphore>,
}

impl Default for Audience {
    fn default() -> Self {
        Self {
            frames: FrameCache::default(),
            player_quota: TransferQuota::for_new_rooms_players(),
            slots: Arc::new(Semaphore::new(MAX_VISITORS)),
        }
    }
}

impl Audience {
    pub fn take_slot(&self) -> Option<OwnedSemaphorePermit> {
        self.slots.clone().try_acquire_owned().ok()
    }
}
