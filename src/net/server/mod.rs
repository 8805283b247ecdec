//! Serves one board: a page for browsers, and a socket for them and for editors.
//!
//! A request passes the [`gate`], reaches a visitor's [`socket`], and is judged by the [`room`],
//! which sends what it allows to the board's worker.

mod addresses;
mod allowance;
mod answers;
mod audience;
mod capacity;
mod door;
mod fetches;
mod frames;
mod gate;
mod hosting;
mod lanes;
mod listener;
mod orders;
mod page;
mod reading;
mod refusal;
mod room;
mod routes;
mod saving;
mod seats;
mod signals;
mod socket;
mod standalone;

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use super::link::{Link, LinkError};
use crate::pattern::FileError;
use crate::session::Worker;
use crate::simulation::{Simulation, Snapshot, Speed};
use crate::world::World;
use capacity::Capacity;
use door::Door;
use gate::Gate;
pub use hosting::host;
use listener::Listener;
use refusal::{Unshareable, check_shareable};
use room::Room;
pub use saving::SaveFile;
use standalone::Standalone;

/// Enough for Reset and for replaying a duel.
const HISTORY_BUDGET: usize = 16 << 20;
/// A worker answers between two frames of its work, so only a huge board comes near this.
const WORKER_TIMEOUT: Duration = Duration::from_secs(3);

pub struct ServerOptions {
    pub listen: SocketAddr,
    pub save: Option<SaveFile>,
    /// Where a proxy in front of the server is reached.
    pub public_url: Option<Link>,
}

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error(transparent)]
    Unshareable(#[from] Unshareable),
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        address: SocketAddr,
        cause: io::Error,
    },
    #[error("cannot start the server: {0}")]
    Threads(io::Error),
    #[error("cannot wait for an interrupt: {0}")]
    Signal(io::Error),
    #[error("the board is too busy to be shared; stop it first")]
    Busy,
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Save(#[from] FileError),
}

/// It stops when this is dropped.
pub struct Server {
    /// The link to give to others.
    pub link: Link,
    /// The link that works from this computer.
    #[cfg(test)]
    pub local_link: Link,
    runtime: Runtime,
    door: Arc<Door>,
    room: Arc<Room>,
}

impl Server {
    /// Serves a world as the program's only job, which takes over the signals to stop.
    pub fn serve(
        world: Box<dyn World>,
        options: ServerOptions,
        is_hangup_ignored: bool,
    ) -> Result<Standalone, ServerError> {
        Standalone::start(world, options, is_hangup_ignored)
    }

    /// Serves a world, on a worker of its own.
    pub(super) fn start(
        world: Box<dyn World>,
        options: ServerOptions,
    ) -> Result<Self, ServerError> {
        check_shareable(&*world)?;

        let simulation = Simulation::new(world, Speed::default(), HISTORY_BUDGET);
        let snapshot = simulation.snapshot();
        // The room subscribes for itself, as it does to an editor's worker.
        let worker = Worker::start(simulation, |_| {}).map_err(ServerError::Threads)?;
        Self::open(Arc::new(Room::new(worker, snapshot)), options)
    }

    /// Lets visitors into a room.
    fn open(room: Arc<Room>, options: ServerOptions) -> Result<Self, ServerError> {
        let runtime = Runtime::new().map_err(ServerError::Threads)?;
        let (listener, address) = bind(&runtime, options.listen)?;

        let gate = Gate::new(address, options.public_url.clone());
        #[cfg(test)]
        let local_link = addresses::local_link(address)?.with_token(gate.token());
        let link = match options.public_url {
            Some(public_url) => public_url,
            None => addresses::network_link(address)?,
        };
        let link = link.with_token(gate.token());

        if let Some(file) = &options.save {
            saving::save(&room.snapshot(), file)?;
            runtime.spawn(saving::keep_saved(room.subscribe(), file.clone()));
        }

        let router = routes::router(room.clone(), gate);
        let listener = Listener::new(listener, Capacity::obtain());
        let door = listener.door();
        runtime.spawn(listener.serve(router));
        Ok(Self {
            link,
            #[cfg(test)]
            local_link,
            runtime,
            door,
            room,
        })
    }

    /// Stops, and gives the board with every edit that has reached its worker.
    pub(super) fn stop(self) -> Arc<Snapshot> {
        let worker = self.room.close();
        self.runtime.block_on(self.door.shut());

        // This waits for a save that is under way, which could else replace a later one.
        drop(self.runtime);

        if let Some(worker) = worker
            && let Ok(snapshot) = present_snapshot(&worker)
        {
            return snapshot;
        }
        // A worker that is too busy to answer has still shown each edit that a visitor has seen.
        self.room.snapshot()
    }

    /// Stops without waiting for the sockets to close. No visitor changes the board after this.
    fn stop_in_background(self) {
        self.room.close();
        let say_farewell = move || {
            self.runtime.block_on(self.door.shut());
            self.runtime.shutdown_background();
        };
        // If there is no thread to be had, the runtime is dropped here.
        std::thread::Builder::new().spawn(say_farewell).ok();
    }
}

/// Waits for a snapshot that shows everything that the worker has been sent.
fn present_snapshot(worker: &Worker) -> Result<Arc<Snapshot>, ServerError> {
    let (sender, receiver) = mpsc::channel();
    worker.fetch(move |snapshot| {
        // The wait may have been given up.
        sender.send(snapshot).ok();
    });
    receiver
        .recv_timeout(WORKER_TIMEOUT)
        .map_err(|_| ServerError::Busy)
}

/// Gives a listener with its address, which has a port even if `address` left that open.
fn bind(runtime: &Runtime, address: SocketAddr) -> Result<(TcpListener, SocketAddr), ServerError> {
    let cannot_listen = |cause| ServerError::Listen { address, cause };

    let listener = runtime.block_on(TcpListener::bind(address));
    let listener = listener.map_err(cannot_listen)?;
    let bound = listener.local_addr().map_err(cannot_listen)?;
    Ok((listener, bound))
}
