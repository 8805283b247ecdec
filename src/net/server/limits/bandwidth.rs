//! The rate at which a server sends cells to its watchers. Players are never held back.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::time::Instant;

/// For all of a server's watchers together. It takes a small part of one core.
const BYTES_A_SECOND: f64 = 200e6;

/// Divides the rate evenly among the watchers that are in a [`Cooldown`].
#[derive(Default)]
pub struct WatcherBandwidth {
    cooldowns: AtomicUsize,
}

impl WatcherBandwidth {
    /// Starts the pause that follows an update of so many bytes.
    pub fn cooldown_after(self: &Arc<Self>, bytes: usize) -> Cooldown {
        let watchers = self.cooldowns.fetch_add(1, Relaxed) + 1;
        let rate = BYTES_A_SECOND / watchers as f64;
        Cooldown {
            end: Instant::now() + Duration::from_secs_f64(bytes as f64 / rate),
            bandwidth: self.clone(),
        }
    }
}

/// A watcher's pause after an update. It holds a share of the rate until it is dropped.
pub struct Cooldown {
    end: Instant,
    bandwidth: Arc<WatcherBandwidth>,
}

impl Cooldown {
    pub fn end(&self) -> Instant {
        self.end
    }
}

impl Drop for Cooldown {
    fn drop(&mut self) {
        self.bandwidth.cooldowns.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It takes an hour at the whole rate.
    const HUGE_UPDATE: usize = BYTES_A_SECOND as usize * 3600;

    fn hours_of(cooldown: &Cooldown) -> f64 {
        let left = cooldown.end() - Instant::now();
        (left.as_secs_f64() / 3600.0).round()
    }

    #[test]
    fn a_second_watcher_gets_half_of_the_rate() {
        let bandwidth = Arc::new(WatcherBandwidth::default());
        let _first = bandwidth.cooldown_after(HUGE_UPDATE);

        assert_eq!(hours_of(&bandwidth.cooldown_after(HUGE_UPDATE)), 2.0);
    }

    #[test]
    fn a_cooldown_that_has_ended_frees_its_share() {
        let bandwidth = Arc::new(WatcherBandwidth::default());
        drop(bandwidth.cooldown_after(HUGE_UPDATE));

        assert_eq!(hours_of(&bandwidth.cooldown_after(HUGE_UPDATE)), 1.0);
    }
}
