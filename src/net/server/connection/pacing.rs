//! Two reasons to hold an update back: the client has not drawn the last ones, or only watches.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::time::Instant;

/// One to draw, and one on its way.
const MAX_UNDRAWN_UPDATES: usize = 2;
/// What all the watchers of a process are sent together. It takes a small part of one core.
const WATCHERS_BYTES_A_SECOND: f64 = 200e6;

/// How many watchers are resting, and so how many share that rate.
static RESTING: AtomicUsize = AtomicUsize::new(0);

/// The updates that a paced client has not drawn yet.
#[derive(Default)]
pub struct UndrawnUpdates {
    /// How many binary messages of each are left, oldest first.
    updates: VecDeque<usize>,
}

impl UndrawnUpdates {
    pub fn is_full(&self) -> bool {
        self.updates.len() >= MAX_UNDRAWN_UPDATES
    }

    pub fn add_update(&mut self, messages: usize) {
        if messages > 0 {
            self.updates.push_back(messages);
        }
    }

    /// Notes that a message has been drawn, and says whether one was waiting for that.
    pub fn take_message(&mut self) -> bool {
        let Some(messages) = self.updates.front_mut() else {
            return false;
        };
        *messages -= 1;
        if *messages == 0 {
            self.updates.pop_front();
        }
        true
    }
}

/// A watcher's pause after an update, which keeps it to its share. Players never rest.
pub struct Cooldown {
    end: Instant,
}

impl Cooldown {
    pub fn after(bytes: usize) -> Self {
        let sharers = RESTING.fetch_add(1, Relaxed) + 1;
        let share = WATCHERS_BYTES_A_SECOND / sharers as f64;
        Self {
            end: Instant::now() + Duration::from_secs_f64(bytes as f64 / share),
        }
    }

    pub fn end(&self) -> Instant {
        self.end
    }
}

impl Drop for Cooldown {
    fn drop(&mut self) {
        RESTING.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_is_drawn_once_all_its_messages_are() {
        let mut undrawn = UndrawnUpdates::default();
        undrawn.add_update(2);
        undrawn.add_update(1);

        undrawn.take_message();
        assert!(undrawn.is_full());

        undrawn.take_message();
        assert!(!undrawn.is_full());
    }

    #[test]
    fn an_update_without_cells_needs_no_drawing() {
        let mut undrawn = UndrawnUpdates::default();

        undrawn.add_update(0);

        assert!(!undrawn.take_message());
    }
}
