//! What a server knows of its connections: how far each has come, and when it was last heard.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::{Context, Waker};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::{Instant, timeout};

/// How long a server that stops waits for its visitors to hear of it.
const FAREWELL_TIMEOUT: Duration = Duration::from_millis(500);

/// What the connections of one server share.
pub struct Door {
    max_visitors: usize,
    /// One for each visitor that there is still room for.
    places: Arc<Semaphore>,
    /// Each open socket subscribes to this.
    is_stopping: watch::Sender<bool>,
}

impl Door {
    pub fn new(max_visitors: usize) -> Self {
        Self {
            max_visitors,
            places: Arc::new(Semaphore::new(max_visitors)),
            is_stopping: watch::Sender::new(false),
        }
    }

    pub fn max_visitors(&self) -> usize {
        self.max_visitors
    }

    pub fn take_place(&self) -> Option<OwnedSemaphorePermit> {
        self.places.clone().try_acquire_owned().ok()
    }

    /// Says when the server stops, which waits a moment for this to be dropped.
    pub fn watch_for_stop(&self) -> watch::Receiver<bool> {
        self.is_stopping.subscribe()
    }

    /// Tells every socket that the server stops, and gives them a moment to close.
    pub async fn shut(&self) {
        self.is_stopping.send_replace(true);
        // Those that take longer are cut off.
        let _ = timeout(FAREWELL_TIMEOUT, self.is_stopping.closed()).await;
    }
}

/// How far a connection has come. When connections run out, the earlier stages give way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Stranger,
    /// It has passed the gate and opened a socket, but is in no room.
    Invited,
    Visitor,
    /// It has had its last message, and is only waited for.
    Leaving,
    /// It has had to give way, and fails from now on.
    Evicted,
}

struct Status {
    standing: Standing,
    last_heard: Instant,
    /// Wakes the task that must notice an eviction.
    waker: Option<Waker>,
}

/// Links one connection's stream with the task that serves it.
#[derive(Clone)]
pub struct Ticket {
    door: Arc<Door>,
    status: Arc<Mutex<Status>>,
}

fn lock(status: &Mutex<Status>) -> MutexGuard<'_, Status> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ticket {
    pub fn door(&self) -> &Door {
        &self.door
    }

    pub fn standing(&self) -> Standing {
        lock(&self.status).standing
    }

    pub fn advance_to(&self, standing: Standing) {
        let mut status = lock(&self.status);
        if status.standing != Standing::Evicted {
            status.standing = standing;
        }
    }

    pub fn note_sign_of_life(&self) {
        lock(&self.status).last_heard = Instant::now();
    }

    pub fn silence(&self) -> Duration {
        lock(&self.status).last_heard.elapsed()
    }

    /// Fails once the connection is evicted, and else has the task woken when it is.
    pub fn check(&self, context: &Context<'_>) -> io::Result<()> {
        let mut status = lock(&self.status);
        if status.standing == Standing::Evicted {
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        status.waker = Some(context.waker().clone());
        Ok(())
    }
}

/// The open connections of a server, oldest first.
pub struct Arrivals {
    door: Arc<Door>,
    statuses: Vec<Weak<Mutex<Status>>>,
}

impl Arrivals {
    pub fn new(door: Arc<Door>) -> Self {
        Self {
            door,
            statuses: Vec::new(),
        }
    }

    pub fn issue_ticket(&mut self) -> Ticket {
        let status = Arc::new(Mutex::new(Status {
            standing: Standing::Stranger,
            last_heard: Instant::now(),
            waker: None,
        }));
        self.statuses.retain(|status| status.strong_count() > 0);
        self.statuses.push(Arc::downgrade(&status));

        let door = self.door.clone();
        Ticket { door, status }
    }

    /// Ends the connection that will be missed least, and says whether there was one.
    pub fn evict_one(&self) -> bool {
        let order = [Standing::Leaving, Standing::Stranger, Standing::Invited];
        order
            .into_iter()
            .any(|standing| self.evict_oldest(standing))
    }

    fn evict_oldest(&self, standing: Standing) -> bool {
        for status in self.statuses.iter().filter_map(Weak::upgrade) {
            let mut status = lock(&status);
            if status.standing != standing {
                continue;
            }

            status.standing = Standing::Evicted;
            if let Some(waker) = status.waker.take() {
                waker.wake();
            }
            return true;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arrivals_of<const COUNT: usize>(
        standings: [Standing; COUNT],
    ) -> (Arrivals, [Ticket; COUNT]) {
        let mut arrivals = Arrivals::new(Arc::new(Door::new(1)));
        let tickets = standings.map(|standing| {
            let ticket = arrivals.issue_ticket();
            ticket.advance_to(standing);
            ticket
        });
        (arrivals, tickets)
    }

    #[test]
    fn the_oldest_stranger_gives_way_before_anyone_invited() {
        let (arrivals, [invited, older, newer]) =
            arrivals_of([Standing::Invited, Standing::Stranger, Standing::Stranger]);

        assert!(arrivals.evict_one());

        assert_eq!(invited.standing(), Standing::Invited);
        assert_eq!(older.standing(), Standing::Evicted);
        assert_eq!(newer.standing(), Standing::Stranger);
    }

    #[test]
    fn a_visitor_never_gives_way() {
        let (arrivals, [_visitor]) = arrivals_of([Standing::Visitor]);

        assert!(!arrivals.evict_one());
    }
}
