//! What the sockets of one room share: its places, its encoded tiles, and a lane for files.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::frames::Frames;
use crate::net::protocol::MAX_VISITORS;
use crate::net::server::limits::transfers::Lane;

pub struct Audience {
    pub frames: Frames,
    pub players_lane: Lane,
    /// One for each visitor that there is still room for.
    places: Arc<Semaphore>,
}

impl Default for Audience {
    fn default() -> Self {
        Self {
            frames: Frames::default(),
            players_lane: Lane::for_new_rooms_players(),
            places: Arc::new(Semaphore::new(MAX_VISITORS)),
        }
    }
}

impl Audience {
    pub fn take_place(&self) -> Option<OwnedSemaphorePermit> {
        self.places.clone().try_acquire_owned().ok()
    }
}
