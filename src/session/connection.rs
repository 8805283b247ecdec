//! What a session needs of the far end: a worker in this process, or a server across a socket.

use std::io;
use std::sync::Arc;

use super::duels::DuelRequest;
use super::error::SessionError;
use super::participants::{Host, HostOptions, Participants};
use super::view::RemoteCells;
use super::worker::Worker;
use crate::engine::{Rect, Strain};
use crate::simulation::{AnyAction, BoardStatus, DuelSimulation, DuelSnapshot, DuelStatus};

/// Called, from any thread, when there is something new to poll.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Takes the whole board. Dropping it uncalled counts as [`SessionError::Disconnected`].
pub type FetchReply = Box<dyn FnOnce(Result<Arc<DuelSnapshot>, SessionError>) + Send>;

/// The way to one simulation. No method may block.
pub trait Connection {
    /// Passes an action on. Each one that is accepted here is later counted in [`ConnectionEvent::Acknowledged`].
    fn send(&mut self, action: AnyAction) -> Result<(), SessionError>;

    /// The next event. A snapshot that a newer one replaces should be skipped.
    fn poll(&mut self) -> Option<ConnectionEvent>;

    /// Asks for the whole board, as it is after every action sent so far.
    fn fetch(&mut self, reply: FetchReply);

    /// Says which cells are in view, for a connection that is not sent all of them.
    fn look_at(&mut self, _area: Rect) {}

    /// Asks for another seat at a shared board.
    fn sit(&mut self, _seat: Strain) {}

    /// Passes on an order about the duels of a shared board.
    fn order(&mut self, _order: DuelRequest) -> Result<(), SessionError> {
        Err(SessionError::Disconnected)
    }

    /// The worker, if the simulation runs on one in this process.
    fn worker(&self) -> Option<Worker> {
        None
    }
}

/// What comes back from a connection.
pub enum ConnectionEvent {
    /// The simulation's state, with its whole board.
    Snapshot(Arc<DuelSnapshot>),
    /// The state of a board that someone else holds.
    Remote(Box<RemoteSnapshot>),
    /// This many more actions have been dealt with, whatever came of them, and the events so far
    /// show the result. Actions that were lost with a connection count too.
    Acknowledged(usize),
    /// Something could not be done, but the session goes on.
    Error(SessionError),
    /// A shared board is out of reach, until it is next seen.
    Outage(Outage),
    /// Something that has happened at a shared board, in plain words.
    Announcement(String),
    /// The board was never reached. Nothing follows this.
    Failed(SessionError),
}

/// Why a guest cannot reach a board that it has been at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outage {
    Reconnecting,
    /// The host will not have it back, for this reason. Nothing more is tried.
    Refused(String),
}

/// What a guest is told of a shared board.
pub struct RemoteSnapshot {
    pub window: RemoteCells,
    pub status: BoardStatus,
    pub duel_status: DuelStatus,
    /// The board's verdict or a problem with it, of which a host sends only the words.
    pub notice: Option<String>,
    pub participants: Participants,
}

/// Makes connections, so that the editor need not know of threads or sockets.
pub trait Connector {
    /// Sets a simulation going.
    fn start(&self, simulation: DuelSimulation) -> io::Result<Box<dyn Connection>>;

    /// Begins to join the board at a link.
    fn join(&self, link: &str, name: &str) -> Result<Box<dyn Connection>, SessionError>;

    /// Shares the board of a connection that [`start`](Self::start) made.
    fn host(
        &self,
        connection: &dyn Connection,
        options: HostOptions,
    ) -> Result<Box<dyn Host>, SessionError>;
}
