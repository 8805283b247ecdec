//! The people at a shared board, and the host's side of sharing one.

use std::sync::Arc;

use super::connection::ConnectionEvent;
use super::duels::{DuelRequest, RoomDuels};
use super::error::SessionError;
use crate::engine::Strain;
use crate::simulation::{AnyAction, DuelSnapshot};

/// Who is at a shared board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Participants {
    /// The strain that this editor plays, or none if it watches.
    pub seat: Option<Strain>,
    /// The invitation.
    pub link: String,
    /// Who sits in each strain's seat.
    pub players: [Option<SeatedPlayer>; 2],
    pub watchers: usize,
    /// None at an older host, whose duels take the board's place and are never asked about.
    pub duels: Option<RoomDuels>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatedPlayer {
    /// Plain text, which may be empty.
    pub name: String,
    pub is_connected: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HostOptions {
    /// Whether other computers may join.
    pub on_network: bool,
    /// The host's name, as the guests see it.
    pub name: String,
}

/// A server that lets guests at a document's board. Dropping it ends the sharing.
///
/// The document goes on holding the real board. Only a duel, which is played beside that board, is
/// held by the server.
pub trait Host {
    /// Who is there now. The server calls its `Wake` when that changes.
    fn participants(&self) -> Participants;

    /// Moves the host to another seat.
    fn sit(&mut self, seat: Strain) -> Result<(), SessionError>;

    /// Holds an action to the rules of the room, and carries it out if it is for a duel. It gives
    /// the action back if it is for the document's own board.
    fn route(&mut self, action: AnyAction) -> Result<Option<AnyAction>, SessionError>;

    fn order(&mut self, order: DuelRequest) -> Result<(), SessionError>;

    /// The duel that the host is at, without what is hidden from the host.
    fn duel(&self) -> Option<Arc<DuelSnapshot>>;

    /// The refusals and announcements since the last call.
    fn poll(&mut self) -> Vec<ConnectionEvent>;
}
