//! The limit on how fast one client may send.
//!
//! It is counted in bytes, and a message costs a fixed number besides its own. A client may send a
//! burst of two seconds' worth.

use std::num::NonZeroU32;

use governor::{DefaultDirectRateLimiter, Quota};

use crate::net::protocol::MESSAGES_A_SECOND;

const MESSAGE_COST: NonZeroU32 = NonZeroU32::new(16_384).unwrap();
const PER_SECOND: NonZeroU32 = NonZeroU32::new(MESSAGES_A_SECOND * MESSAGE_COST.get()).unwrap();
const BURST: NonZeroU32 = NonZeroU32::new(2 * PER_SECOND.get()).unwrap();
const HALF_A_SECOND: NonZeroU32 = NonZeroU32::new(PER_SECOND.get() / 2).unwrap();

pub struct RateLimiter(DefaultDirectRateLimiter);

impl RateLimiter {
    pub fn full() -> Self {
        let quota = Quota::per_second(PER_SECOND).allow_burst(BURST);
        Self(DefaultDirectRateLimiter::direct(quota))
    }

    /// Counts a message, unless it would pass the limit.
    pub fn allow_message(&self, bytes: usize) -> bool {
        let bytes = u32::try_from(bytes).unwrap_or(u32::MAX);
        self.try_spend(MESSAGE_COST.saturating_add(bytes))
    }

    /// Counts what a download costs beyond its message.
    pub fn allow_download(&self) -> bool {
        self.try_spend(HALF_A_SECOND)
    }

    /// Counts what a new room costs beyond its message.
    pub fn allow_new_room(&self) -> bool {
        self.try_spend(HALF_A_SECOND)
    }

    fn try_spend(&self, cost: NonZeroU32) -> bool {
        matches!(self.0.check_n(cost), Ok(Ok(())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_two_seconds_worth_is_allowed() {
        let limiter = RateLimiter::full();

        assert!((0..2 * MESSAGES_A_SECOND).all(|_| limiter.allow_message(0)));
    }

    #[test]
    fn a_message_larger_than_any_burst_is_refused() {
        assert!(!RateLimiter::full().allow_message(usize::MAX));
    }
}
