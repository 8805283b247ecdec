//! A room's access to a simulation, which is its board or its duel, and the notice of changes.

use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{oneshot, watch};

use crate::net::server::refusal::Refusal;
use crate::session::{Reply, Worker};
use crate::simulation::{AnyAction, DuelSimulationError, DuelSnapshot};

/// A worker answers between two frames of its work, so only a huge board comes near this.
const WORKER_TIMEOUT: Duration = Duration::from_secs(3);

/// Wakes a room's sockets and its saver when something in the room has changed.
#[derive(Default)]
pub struct ChangeNotifier(Arc<watch::Sender<()>>);

impl ChangeNotifier {
    pub fn notify(&self) {
        self.0.send_replace(());
    }

    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.0.subscribe()
    }
}

/// A worker, and the latest snapshot that it has published.
pub struct SimulationHandle {
    /// There is none after [`close`](Self::close).
    worker: Mutex<Option<Worker>>,
    latest: Arc<watch::Sender<Arc<DuelSnapshot>>>,
}

impl SimulationHandle {
    /// `snapshot` is the worker's present one. `notifier` is told of each later one.
    pub fn new(worker: Worker, snapshot: Arc<DuelSnapshot>, notifier: &ChangeNotifier) -> Self {
        let latest = Arc::new(watch::Sender::new(snapshot));

        // An editor's worker outlives the room, and must not keep any of it alive.
        let weak_latest = Arc::downgrade(&latest);
        let weak_notifier = Arc::downgrade(&notifier.0);
        worker.subscribe(move |snapshot| {
            let (Some(latest), Some(notifier)) = (weak_latest.upgrade(), weak_notifier.upgrade())
            else {
                return false;
            };
            latest.send_replace(snapshot.clone());
            notifier.send_replace(());
            true
        });

        Self {
            worker: Mutex::new(Some(worker)),
            latest,
        }
    }

    /// Gives up the worker, so that no action reaches it any more.
    pub fn close(&self) -> Option<Worker> {
        self.worker.lock().take()
    }

    /// The latest snapshot, with whatever a duel hides.
    pub fn snapshot(&self) -> Arc<DuelSnapshot> {
        self.latest.borrow().clone()
    }

    pub fn send(&self, action: AnyAction, reply: Reply) -> Result<(), Refusal> {
        let worker = self.worker.lock();
        let worker = worker.as_ref().ok_or(Refusal::Stopped)?;
        worker.send(action, Some(reply));
        Ok(())
    }

    /// Sends an action of the room's own, whose outcome nobody waits for.
    pub fn send_without_waiting(&self, action: impl Into<AnyAction>) {
        let reply = |outcome: Result<(), DuelSimulationError>| {
            if let Err(error) = outcome {
                tracing::warn!(%error, "a simulation refused an action of the server's own");
            }
        };
        if let Err(error) = self.send(action.into(), Box::new(reply)) {
            tracing::debug!(%error, "an action came after its room had closed");
        }
    }

    /// Carries out an action. It returns once a snapshot shows the result, which keeps one player
    /// from queuing up work without end.
    pub async fn act(&self, action: AnyAction) -> Result<(), Refusal> {
        let (sender, receiver) = oneshot::channel();
        let reply = move |outcome| {
            // The visitor may have gone.
            sender.send(outcome).ok();
        };
        self.send(action, Box::new(reply))?;

        let outcome = receiver.await.map_err(|_| Refusal::Stopped)?;
        Ok(outcome?)
    }

    /// Waits until a snapshot shows everything that has been sent.
    pub async fn catch_up(&self) {
        let (sender, receiver) = oneshot::channel();
        match &*self.worker.lock() {
            Some(worker) => worker.fetch(move |_| {
                sender.send(()).ok();
            }),
            None => return,
        }
        if receiver.await.is_err() {
            tracing::debug!("a simulation ended while it was waited for");
        }
    }
}

/// Waits for a snapshot that shows everything that the worker has been sent.
pub fn present_snapshot(worker: &Worker) -> Result<Arc<DuelSnapshot>, RecvTimeoutError> {
    let (sender, receiver) = mpsc::channel();
    worker.fetch(move |snapshot| {
        // The wait may have been given up.
        sender.send(snapshot).ok();
    });
    receiver.recv_timeout(WORKER_TIMEOUT)
}
