//! The connection to a simulation on a worker thread.

use std::io;
use std::sync::Arc;

use super::connection::{Connection, ConnectionEvent, Delivery, FetchReply, OpenedRoom, Wake};
use super::error::SessionError;
use super::mailbox::Mailbox;
use super::room::HostOptions;
use super::worker::Worker;
use crate::simulation::{AnyAction, DuelSimulation, DuelSimulationError, DuelSnapshot};

/// Opens a room around a connection's board. It is passed in, since `net` is a higher layer.
pub type RoomOpener = Arc<
    dyn Fn(LocalConnection, Arc<DuelSnapshot>, HostOptions) -> Result<OpenedRoom, SessionError>
        + Send
        + Sync,
>;

/// Clones share the worker and the mailbox.
#[derive(Clone)]
pub struct LocalConnection {
    worker: Worker,
    mailbox: Mailbox,
    open_room: RoomOpener,
}

impl LocalConnection {
    pub fn start(
        simulation: DuelSimulation,
        wake: Wake,
        open_room: RoomOpener,
    ) -> io::Result<Self> {
        let mailbox = Mailbox::new(wake);
        let publisher = mailbox.clone();
        let worker = Worker::start(simulation, move |snapshot| {
            publisher.post_snapshot(snapshot)
        })?;
        Ok(Self {
            worker,
            mailbox,
            open_room,
        })
    }

    pub fn worker(&self) -> &Worker {
        &self.worker
    }

    pub fn mailbox(&self) -> &Mailbox {
        &self.mailbox
    }
}

impl Connection for LocalConnection {
    fn send(&mut self, action: AnyAction) -> Result<Delivery, SessionError> {
        let mailbox = self.mailbox.clone();
        let reply = Box::new(move |outcome: Result<(), DuelSimulationError>| {
            mailbox.post_acknowledged(1);
            if let Err(error) = outcome {
                mailbox.post_error(error.into());
            }
        });
        self.worker.send(action, Some(reply));
        Ok(Delivery::Pending)
    }

    fn poll(&mut self) -> Vec<ConnectionEvent> {
        self.mailbox.take()
    }

    fn fetch(&mut self, reply: FetchReply) {
        self.worker.fetch(move |snapshot| reply(Ok(snapshot)));
    }

    fn host(
        &self,
        snapshot: Arc<DuelSnapshot>,
        options: HostOptions,
    ) -> Result<OpenedRoom, SessionError> {
        (self.open_room)(self.clone(), snapshot, options)
    }
}
