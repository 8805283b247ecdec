//! The connection to a simulation on a worker thread.

use std::io;

use super::connection::{Connection, ConnectionEvent, FetchReply, Wake};
use super::error::SessionError;
use super::mailbox::Mailbox;
use super::worker::Worker;
use crate::simulation::{AnyAction, DuelSimulation, DuelSimulationError};

pub struct LocalConnection {
    worker: Worker,
    mailbox: Mailbox,
}

impl LocalConnection {
    pub fn start(simulation: DuelSimulation, wake: Wake) -> io::Result<Self> {
        let mailbox = Mailbox::new(wake);
        let publisher = mailbox.clone();
        let worker = Worker::start(simulation, move |snapshot| {
            publisher.post_snapshot(snapshot)
        })?;
        Ok(Self { worker, mailbox })
    }
}

impl Connection for LocalConnection {
    fn send(&mut self, action: AnyAction) -> Result<(), SessionError> {
        let mailbox = self.mailbox.clone();
        let reply = Box::new(move |outcome: Result<(), DuelSimulationError>| {
            mailbox.post_acknowledged(1);
            if let Err(error) = outcome {
                mailbox.post_error(error.into());
            }
        });
        self.worker.send(action, Some(reply));
        Ok(())
    }

    fn poll(&mut self) -> Option<ConnectionEvent> {
        self.mailbox.take()
    }

    fn fetch(&mut self, reply: FetchReply) {
        self.worker.fetch(move |snapshot| reply(Ok(snapshot)));
    }

    fn worker(&self) -> Option<Worker> {
        Some(self.worker.clone())
    }
}
