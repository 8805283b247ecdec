//! What the sockets of one room share: its places, and its encoded tiles.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::frames::Frames;
use crate::net::protocol::MAX_VISITORS;

pub struct Audience {
    pub frames: Frames,
    /// One for each visitor that there is still room for.
    places: Arc<Semaphore>,
}

impl Default for Audience {
    fn default() -> Self {
        Self {
            frames: Frames::default(),
            places: Arc::new(Semaphore::new(MAX_VISITORS)),
        }
    }
}

impl Audience {
    pub fn take_place(&self) -> Option<OwnedSemaphorePermit> {
        self.places.clone().try_acquire_owned().ok()
    }
}
