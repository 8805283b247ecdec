//! One way to talk to a simulation, whether it is on a worker or across a socket.
//!
//! A [`Session`] sends actions down a [`Connection`] and keeps the latest picture that has come
//! back.

mod connection;
mod duels;
mod error;
mod fetch;

mod local;
mod mailbox;
mod participants;
mod pending_edits;
mod state;
mod view;
mod worker;

pub use connection::{
    Connection, ConnectionEvent, Connector, FetchReply, Outage, RemoteSnapshot, Wake,
};
pub use duels::{DuelRequest, PendingChallenge, RoomDuels};
pub use error::SessionError;
pub use fetch::{Fetch, Revision, WholeBoard};
pub use local::LocalConnection;
pub use mailbox::Mailbox;
pub use participants::{Host, HostOptions, Participants, SeatedPlayer};
pub use state::{Session, SessionMessage};
pub use view::{BoardView, RemoteCells};
pub use worker::{Reply, Worker};
