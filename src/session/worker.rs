//! Runs a simulation on a thread of its own, so that no window or socket waits for it.

#[cfg(test)]
mod tests;

use std::ops::Deref;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::engine::Progress;
use crate::simulation::{AnyAction, Clock, DuelSimulation, DuelSimulationError, DuelSnapshot};
use crate::world::World;

/// The generations on the way to a goal are shown only if getting there takes longer than this.
const SEEK_DISPLAY_DELAY: Duration = Duration::from_millis(80);
/// The most published worlds that the thread holds on to.
const MAX_PUBLISHED_WORLDS: usize = 16;

/// Told how an action went. Without one, a refusal is only logged.
pub type Reply = Box<dyn FnOnce(Result<(), DuelSimulationError>) + Send>;
/// Given each snapshot, until it returns false.
type Subscriber = Box<dyn FnMut(&Arc<DuelSnapshot>) -> bool + Send>;
/// Given the next snapshot.
type Waiter = Box<dyn FnOnce(Arc<DuelSnapshot>) + Send>;

enum WorkerRequest {
    /// An action, with an entry for each of the sent actions that were merged into it.
    Apply(AnyAction, Vec<Option<Reply>>),
    Subscribe(Subscriber),
    Fetch(Waiter),
}

/// A handle on a simulation's thread, which ends when the last handle is dropped.
///
/// Every callback runs on that thread, so it should only pass its argument on.
#[derive(Clone)]
pub struct Worker(Arc<WorkerChannel>);

struct WorkerChannel {
    requests: Sender<WorkerRequest>,
    /// Canceled to make the thread interrupt its work and read its requests.
    interruption: Arc<Progress>,
}

impl Drop for WorkerChannel {
    fn drop(&mut self) {
        self.interruption.cancel();
    }
}

impl Worker {
    /// Starts the thread. `publish` gets a snapshot after each change.
    pub fn start(
        simulation: DuelSimulation,
        mut publish: impl FnMut(Arc<DuelSnapshot>) + Send + 'static,
    ) -> io::Result<Self> {
        let (requests, inbox) = mpsc::channel();
        let interruption = Arc::new(Progress::default());

        let started = Instant::now();
        let clock = Clock::new(move || started.elapsed());
        let first_subscriber: Subscriber = Box::new(move |snapshot| {
            publish(snapshot.clone());
            true
        });
        let worker_thread = WorkerThread {
            simulation: simulation.with_clock(clock).with_discard(discard),
            inbox,
            interruption: interruption.clone(),
            subscribers: vec![first_subscriber],
            waiters: Vec::new(),
            quiet_since: started,
            published: PublishedWorlds::default(),
        };
        thread::Builder::new()
            .name("simulation".into())
            .spawn(move || worker_thread.run())?;

        Ok(Self(Arc::new(WorkerChannel {
            requests,
            interruption,
        })))
    }

    /// Sends an action. Replies are called in order, each one after a snapshot that shows its
    /// action has been published.
    pub fn send(&self, action: impl Into<AnyAction>, reply: Option<Reply>) {
        let action = action.into();
        let only_reads = action.only_reads();
        self.request(WorkerRequest::Apply(action, vec![reply]));
        if !only_reads {
            self.0.interruption.cancel();
        }
    }

    /// Gives `subscriber` the present snapshot and then each new one, until it returns false.
    pub fn subscribe(&self, subscriber: impl FnMut(&Arc<DuelSnapshot>) -> bool + Send + 'static) {
        self.request(WorkerRequest::Subscribe(Box::new(subscriber)));
    }

    /// Gives `receive` the next snapshot that shows everything sent before.
    pub fn fetch(&self, receive: impl FnOnce(Arc<DuelSnapshot>) + Send + 'static) {
        self.request(WorkerRequest::Fetch(Box::new(receive)));
    }

    fn request(&self, request: WorkerRequest) {
        // The thread outlives every handle, unless it has panicked.
        self.0.requests.send(request).ok();
    }
}

/// What the thread is to do next.
enum WorkerTask {
    Handle(WorkerRequest),
    Work,
    Exit,
}

/// The thread's side of a worker.
struct WorkerThread {
    simulation: DuelSimulation,
    inbox: Receiver<WorkerRequest>,
    interruption: Arc<Progress>,
    subscribers: Vec<Subscriber>,
    /// The replies and fetches that wait for the next snapshot, in order.
    waiters: Vec<Waiter>,
    /// When a snapshot was last published, or the present seek began.
    quiet_since: Instant,
    published: PublishedWorlds,
}

impl WorkerThread {
    fn run(mut self) {
        let mut has_just_worked = true;
        loop {
            // Before the inbox is read, so that no request slips in unnoticed between the two.
            self.interruption.resume();

            match self.next_task(has_just_worked) {
                WorkerTask::Handle(first) => {
                    self.handle_requests(first);
                    has_just_worked = false;
                }
                WorkerTask::Work => {
                    self.work();
                    has_just_worked = true;
                }
                WorkerTask::Exit => break,
            }
        }

        if !self.waiters.is_empty() {
            self.publish();
        }
    }

    /// Waits until there is a request, or work is due.
    fn next_task(&self, has_just_worked: bool) -> WorkerTask {
        let Some(wait) = self.simulation.due() else {
            return self
                .inbox
                .recv()
                .map_or(WorkerTask::Exit, WorkerTask::Handle);
        };
        // Otherwise a steady stream of edits would hold a running board still.
        if self.simulation.simulation().is_overdue() && !has_just_worked {
            return WorkerTask::Work;
        }

        match self.inbox.recv_timeout(wait) {
            Ok(request) => WorkerTask::Handle(request),
            Err(RecvTimeoutError::Timeout) => WorkerTask::Work,
            Err(RecvTimeoutError::Disconnected) => WorkerTask::Exit,
        }
    }

    /// Handles a request, and all that are waiting behind it.
    fn handle_requests(&mut self, first: WorkerRequest) {
        if !self.simulation.simulation().is_seeking() {
            // A seek that these requests begin gets the whole of the delay.
            self.quiet_since = Instant::now();
        }

        let mut queue = vec![first];
        for request in self.inbox.try_iter() {
            enqueue(&mut queue, request);
        }

        for request in queue {
            match request {
                WorkerRequest::Apply(action, replies) => self.apply(action, replies),
                WorkerRequest::Subscribe(subscriber) => self.subscribers.push(subscriber),
                WorkerRequest::Fetch(waiter) => self.waiters.push(waiter),
            }
        }
        self.publish_unless_in_short_seek();
    }

    fn apply(&mut self, action: AnyAction, replies: Vec<Option<Reply>>) {
        let outcome = self.simulation.apply(action);
        if let Err(error) = &outcome
            && replies.iter().any(Option::is_none)
        {
            tracing::warn!(%error, "an action was refused");
        }

        for reply in replies.into_iter().flatten() {
            let outcome = outcome.clone();
            self.waiters.push(Box::new(move |_| reply(outcome)));
        }
    }

    fn work(&mut self) {
        // An interruption can come after its request has been handled, so it does not promise
        // that another snapshot is about to follow.
        let has_changed = self.simulation.work(&self.interruption);
        if has_changed {
            self.publish_unless_in_short_seek();
        }
    }

    fn publish_unless_in_short_seek(&mut self) {
        if !self.simulation.simulation().is_seeking()
            || self.quiet_since.elapsed() >= SEEK_DISPLAY_DELAY
        {
            self.publish();
        }
    }

    fn publish(&mut self) {
        let snapshot = self.simulation.snapshot();
        self.published.add(snapshot.board.last_edit());
        self.published.add(&snapshot.board.world);

        self.subscribers
            .retain_mut(|subscriber| subscriber(&snapshot));
        for waiter in self.waiters.drain(..) {
            waiter(snapshot.clone());
        }

        self.quiet_since = Instant::now();
        self.published.free_unused();
    }
}

/// Adds a request to a queue, as a part of the last one if it goes on with the same stroke.
fn enqueue(queue: &mut Vec<WorkerRequest>, mut request: WorkerRequest) {
    if let Some(WorkerRequest::Apply(last, last_replies)) = queue.last_mut()
        && let WorkerRequest::Apply(action, replies) = &mut request
        && last.absorb(action)
    {
        last_replies.append(replies);
    } else {
        queue.push(request);
    }
}

/// The worlds of recent snapshots, oldest first. Freeing a huge world takes a while, so the event
/// loop must not be the one that holds the last reference.
#[derive(Default)]
struct PublishedWorlds(Vec<Arc<dyn World>>);

impl PublishedWorlds {
    fn add(&mut self, world: &Arc<dyn World>) {
        self.0.retain(|published| !Arc::ptr_eq(published, world));
        self.0.push(world.clone());
    }

    /// Frees the worlds that nobody else holds any more.
    fn free_unused(&mut self) {
        for world in self.0.extract_if(.., |world| Arc::strong_count(world) == 1) {
            discard(world);
        }

        let excess = self.0.len().saturating_sub(MAX_PUBLISHED_WORLDS);
        self.0.drain(..excess);
    }
}

/// Lets go of a world without waiting for a huge one to be freed.
fn discard(world: impl Deref<Target = dyn World> + Send + 'static) {
    if world.is_huge() {
        let free = move || {
            drop(world);
        };
        // If there is no thread to be had, it is freed here.
        thread::Builder::new().spawn(free).ok();
    }
}
