//! Runs a simulation on a thread of its own, so that no window or socket waits for it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::simulation::{Action, Simulation, Snapshot};
use crate::{BoardError, Progress};

/// The generations on the way to a goal are shown only if getting there takes longer than this.
const PATIENCE: Duration = Duration::from_millis(80);

/// Told how an action went. Without one, a refusal goes into the next snapshot.
type Reply = Box<dyn FnOnce(Result<(), BoardError>) + Send>;
type Request = (Action, Option<Reply>);

/// The thread ends when this is dropped.
pub struct Worker {
    requests: Sender<Request>,
    interruption: Arc<Progress>,
}

impl Worker {
    pub fn start(
        simulation: Simulation,
        publish: impl FnMut(Arc<Snapshot>) + Send + 'static,
    ) -> io::Result<Self> {
        let ((requests, inbox), interruption) = (mpsc::channel(), Arc::<Progress>::default());
        let progress = interruption.clone();
        thread::Builder::new()
            .name("simulation".into())
            .spawn(move || serve(simulation, &inbox, &progress, publish))?;
        Ok(Self { requests, interruption })
    }

    pub fn send(&self, action: Action, reply: Option<Reply>) {
        if self.requests.send((action, reply)).is_ok() {
            self.interruption.cancel();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.interruption.cancel();
    }
}

fn serve(
    mut simulation: Simulation,
    inbox: &Receiver<Request>,
    progress: &Progress,
    mut publish: impl FnMut(Arc<Snapshot>),
) {
    let mut quiet_since = Instant::now();
    loop {
        let first = match simulation.due() {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from).inspect(|_| quiet_since = Instant::now()),
        };
        progress.resume();
        let mut replies = Vec::new();
        match first {
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => simulation.work(progress),
            Ok(first) => {
                for (action, reply) in merged(std::iter::once(first).chain(inbox.try_iter())) {
                    match (simulation.apply(action), reply) {
                        (outcome, Some(reply)) => replies.push((reply, outcome)),
                        (Err(error), None) => simulation.report(&error),
                        (Ok(()), None) => {}
                    }
                }
                // Otherwise a steady stream of edits would hold a running board still.
                if simulation.is_overdue() {
                    simulation.work(progress);
                }
            }
        }
        if simulation.goal().is_none() || quiet_since.elapsed() >= PATIENCE {
            publish(simulation.snapshot());
            quiet_since = Instant::now();
        }
        replies.into_iter().for_each(|(reply, outcome)| reply(outcome));
    }
}

fn merged(requests: impl Iterator<Item = Request>) -> Vec<Request> {
    let mut queue = Vec::new();
    for (action, reply) in requests {
        let rest = match (queue.last_mut(), &reply) {
            (Some((last, None)), None) => Action::absorb(last, action),
            _ => Some(action),
        };
        queue.extend(rest.map(|action| (action, reply)));
    }
    queue
}
