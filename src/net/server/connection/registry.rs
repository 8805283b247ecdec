//! A server's open connections.
//!
//! The [`ConnectionRegistry`] counts visitors, evicts a connection when there are too many, and
//! tells all of them when the server stops. Each connection has a [`ConnectionHandle`], which holds
//! its [`ConnectionPhase`] and when it was last active.

use std::io;
use std::sync::{Arc, Weak};
use std::task::{Context, Waker};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::{Instant, timeout};

/// How long a server that stops waits for its visitors to hear of it.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(500);

pub struct ConnectionRegistry {
    /// The open connections, oldest first.
    statuses: Mutex<Vec<Weak<Mutex<ConnectionStatus>>>>,
    max_visitors: usize,
    /// One permit for each visitor that can still join.
    slots: Arc<Semaphore>,
    /// Each open socket subscribes to this.
    is_stopping: watch::Sender<bool>,
}

impl ConnectionRegistry {
    pub fn new(max_visitors: usize) -> Self {
        Self {
            statuses: Mutex::default(),
            max_visitors,
            slots: Arc::new(Semaphore::new(max_visitors)),
            is_stopping: watch::Sender::new(false),
        }
    }

    pub fn max_visitors(&self) -> usize {
        self.max_visitors
    }

    pub fn take_slot(&self) -> Option<OwnedSemaphorePermit> {
        self.slots.clone().try_acquire_owned().ok()
    }

    /// Becomes true when the server stops. The server waits a moment for it to be dropped.
    pub fn watch_for_stop(&self) -> watch::Receiver<bool> {
        self.is_stopping.subscribe()
    }

    /// Tells every socket that the server stops, and gives them a moment to close.
    pub async fn shut_down(&self) {
        self.is_stopping.send_replace(true);
        let closing = timeout(SHUTDOWN_TIMEOUT, self.is_stopping.closed());
        if closing.await.is_err() {
            tracing::debug!("cutting off the sockets that have not closed");
        }
    }

    /// Adds a connection that has just been accepted.
    pub fn register(self: &Arc<Self>) -> ConnectionHandle {
        let status = Arc::new(Mutex::new(ConnectionStatus {
            phase: ConnectionPhase::Accepted,
            last_heard: Instant::now(),
            waker: None,
        }));

        let mut statuses = self.statuses.lock();
        statuses.retain(|status| status.strong_count() > 0);
        statuses.push(Arc::downgrade(&status));

        ConnectionHandle {
            registry: self.clone(),
            status,
        }
    }

    /// Ends the least important connection, and says whether there was one.
    pub fn evict_one(&self) -> bool {
        let order = [
            ConnectionPhase::Closing,
            ConnectionPhase::Accepted,
            ConnectionPhase::Upgraded,
        ];
        order.into_iter().any(|phase| self.evict_oldest(phase))
    }

    fn evict_oldest(&self, phase: ConnectionPhase) -> bool {
        for status in self.statuses.lock().iter().filter_map(Weak::upgrade) {
            let mut status = status.lock();
            if status.phase != phase {
                continue;
            }

            status.phase = ConnectionPhase::Evicted;
            if let Some(waker) = status.waker.take() {
                waker.wake();
            }
            return true;
        }
        false
    }
}

/// When connections run out, one that is not a visitor's is evicted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionPhase {
    Accepted,
    /// It has become a WebSocket, but is in no room.
    Upgraded,
    Visitor,
    /// Its last message is sent, and the client has yet to hang up.
    Closing,
    /// It was closed to make room for another. Every read and write fails.
    Evicted,
}

struct ConnectionStatus {
    phase: ConnectionPhase,
    last_heard: Instant,
    /// Wakes the task that must notice an eviction.
    waker: Option<Waker>,
}

/// Links one connection's stream with the task that serves it.
#[derive(Clone)]
pub struct ConnectionHandle {
    registry: Arc<ConnectionRegistry>,
    status: Arc<Mutex<ConnectionStatus>>,
}

impl ConnectionHandle {
    pub fn registry(&self) -> &ConnectionRegistry {
        &self.registry
    }

    pub fn phase(&self) -> ConnectionPhase {
        self.status.lock().phase
    }

    pub fn advance_to(&self, phase: ConnectionPhase) {
        let mut status = self.status.lock();
        if status.phase != ConnectionPhase::Evicted {
            status.phase = phase;
        }
    }

    pub fn note_activity(&self) {
        self.status.lock().last_heard = Instant::now();
    }

    pub fn silence(&self) -> Duration {
        self.status.lock().last_heard.elapsed()
    }

    /// Fails once the connection is evicted, and else has the task woken when it is.
    pub fn check(&self, context: &Context<'_>) -> io::Result<()> {
        let mut status = self.status.lock();
        if status.phase == ConnectionPhase::Evicted {
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        status.waker = Some(context.waker().clone());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn registry_of<const COUNT: usize>(
        phases: [ConnectionPhase; COUNT],
    ) -> (Arc<ConnectionRegistry>, [ConnectionHandle; COUNT]) {
        let registry = Arc::new(ConnectionRegistry::new(1));
        let connections = phases.map(|phase| {
            let connection = registry.register();
            connection.advance_to(phase);
            connection
        });
        (registry, connections)
    }

    #[test]
    fn the_oldest_plain_connection_is_evicted_before_any_socket() {
        let (registry, [upgraded, older, newer]) = registry_of([
            ConnectionPhase::Upgraded,
            ConnectionPhase::Accepted,
            ConnectionPhase::Accepted,
        ]);

        assert!(registry.evict_one());

        assert_eq!(upgraded.phase(), ConnectionPhase::Upgraded);
        assert_eq!(older.phase(), ConnectionPhase::Evicted);
        assert_eq!(newer.phase(), ConnectionPhase::Accepted);
    }

    #[test]
    fn a_visitor_is_never_evicted() {
        let (registry, [_visitor]) = registry_of([ConnectionPhase::Visitor]);

        assert!(!registry.evict_one());
    }
}
