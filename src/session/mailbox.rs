//! Where a connection's thread leaves its news for the window.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::connection::{ConnectionEvent, Outage, RemoteSnapshot, Wake};
use super::error::SessionError;
use crate::simulation::Snapshot;

#[derive(Clone)]
pub struct Mailbox {
    unread: Arc<Mutex<Unread>>,
    wake: Wake,
}

/// Only the newest of each kind is kept, so that a window that falls behind skips the others.
#[derive(Default)]
struct Unread {
    /// A snapshot, or what a guest has seen.
    picture: Option<ConnectionEvent>,
    taken: usize,
    trouble: Option<SessionError>,
    announcement: Option<String>,
    outage: Option<Outage>,
    failure: Option<SessionError>,
}

impl Unread {
    fn is_empty(&self) -> bool {
        self.picture.is_none()
            && self.taken == 0
            && self.trouble.is_none()
            && self.announcement.is_none()
            && self.outage.is_none()
            && self.failure.is_none()
    }
}

impl Mailbox {
    pub fn new(wake: Wake) -> Self {
        Self {
            unread: Arc::default(),
            wake,
        }
    }

    pub fn post_snapshot(&self, snapshot: Arc<Snapshot>) {
        self.post(|unread| unread.picture = Some(ConnectionEvent::Snapshot(snapshot)));
    }

    /// Posts a state, with the number of actions that it is the first to show.
    pub fn post_remote(&self, seen: RemoteSnapshot, taken: usize) {
        self.post(|unread| {
            unread.picture = Some(ConnectionEvent::Remote(Box::new(seen)));
            unread.outage = None;
            unread.taken += taken;
        });
    }

    pub fn post_acknowledged(&self, taken: usize) {
        if taken > 0 {
            self.post(|unread| unread.taken += taken);
        }
    }

    pub fn post_error(&self, trouble: SessionError) {
        self.post(|unread| unread.trouble = Some(trouble));
    }

    pub fn post_announcement(&self, message: String) {
        self.post(|unread| unread.announcement = Some(message));
    }

    pub fn post_outage(&self, outage: Outage) {
        self.post(|unread| unread.outage = Some(outage));
    }

    pub fn post_failure(&self, failure: SessionError) {
        self.post(|unread| unread.failure = Some(failure));
    }

    pub fn take(&self) -> Option<ConnectionEvent> {
        let mut unread = self.unread();
        // The picture goes first, since it shows the actions that were taken.
        if let Some(picture) = unread.picture.take() {
            return Some(picture);
        }
        if unread.taken > 0 {
            return Some(ConnectionEvent::Acknowledged(std::mem::take(
                &mut unread.taken,
            )));
        }
        if let Some(trouble) = unread.trouble.take() {
            return Some(ConnectionEvent::Error(trouble));
        }
        if let Some(message) = unread.announcement.take() {
            return Some(ConnectionEvent::Announcement(message));
        }
        if let Some(outage) = unread.outage.take() {
            return Some(ConnectionEvent::Outage(outage));
        }
        unread.failure.take().map(ConnectionEvent::Failed)
    }

    fn post(&self, add: impl FnOnce(&mut Unread)) {
        let mut unread = self.unread();
        let was_empty = unread.is_empty();
        add(&mut unread);
        drop(unread);

        // The window reads everything once it is woken, so one call is enough.
        if was_empty {
            (self.wake)();
        }
    }

    fn unread(&self) -> MutexGuard<'_, Unread> {
        self.unread.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
