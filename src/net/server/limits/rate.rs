//! The limit on how fast one client may send.

use std::time::Instant;

use crate::net::protocol::MESSAGES_A_SECOND;

const BURST: f64 = 2.0 * MESSAGES_A_SECOND;
/// Each stretch of this many bytes counts as one more message.
const BYTES_A_MESSAGE: f64 = 16_384.0;
const DOWNLOAD_COST: f64 = MESSAGES_A_SECOND / 2.0;
const ROOM_COST: f64 = MESSAGES_A_SECOND / 2.0;

/// A token bucket, counted in messages. It refills steadily, up to two seconds' worth.
pub struct RateLimiter {
    left: f64,
    refilled_at: Instant,
}

impl RateLimiter {
    pub fn full() -> Self {
        Self {
            left: BURST,
            refilled_at: Instant::now(),
        }
    }

    /// Counts a message, unless it would pass the limit.
    pub fn allow_message(&mut self, bytes: usize) -> bool {
        self.try_spend(1.0 + bytes as f64 / BYTES_A_MESSAGE)
    }

    /// Counts what a download costs beyond its message.
    pub fn allow_download(&mut self) -> bool {
        self.try_spend(DOWNLOAD_COST)
    }

    /// Counts what a new room costs beyond its message.
    pub fn allow_new_room(&mut self) -> bool {
        self.try_spend(ROOM_COST)
    }

    fn try_spend(&mut self, cost: f64) -> bool {
        self.refill();
        if self.left < cost {
            return false;
        }
        self.left -= cost;
        true
    }

    fn refill(&mut self) {
        let now = Instant::now();
        let earned = (now - self.refilled_at).as_secs_f64() * MESSAGES_A_SECOND;
        self.left = (self.left + earned).min(BURST);
        self.refilled_at = now;
    }
}
