//! A visitor's stay in a room: whether there is a place for them, and whether they still answer.
//!
//! Whoever has a seat may stay however full the room and the server are. So a crowd locks no player
//! out, and the limits are passed by two for each room at most.

use std::convert::Infallible;
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;
use tokio::time::sleep;

use super::registry::{Standing, Ticket};
use super::socket::Ending;
use crate::net::protocol::MAX_VISITORS;
use crate::net::server::refusal::Refusal;
use crate::net::server::room::Room;
use crate::net::server::room::seats::Visitor;

/// After three pings' time without a sign of life, a player is shown as not connected.
const SILENT_AFTER: Duration = Duration::from_secs(9);
/// The socket stays for longer, since a client may only be slow to read.
const GONE_AFTER: Duration = Duration::from_secs(35);
const SILENCE_CHECK_INTERVAL: Duration = Duration::from_millis(500);

/// A place in a room, and one in its server.
type Places = [OwnedSemaphorePermit; 2];

pub fn take_places(room: &Room, ticket: &Ticket) -> Result<Places, Refusal> {
    let Some(in_room) = room.audience().take_place() else {
        let limit = MAX_VISITORS;
        return Err(Refusal::TooManyVisitors { limit });
    };
    let Some(in_server) = ticket.door().take_place() else {
        let limit = ticket.door().max_visitors();
        return Err(Refusal::ServerFull { limit });
    };
    Ok([in_room, in_server])
}

/// The visitor departs when this is dropped.
pub struct Presence<'a> {
    room: &'a Room,
    visitor: Visitor,
    ticket: &'a Ticket,
    /// There are none for a player who came when all were taken.
    places: Option<Places>,
}

impl<'a> Presence<'a> {
    pub fn begin(room: &'a Room, visitor: &Visitor, ticket: &'a Ticket) -> Result<Self, Refusal> {
        let mut presence = Self {
            room,
            visitor: visitor.clone(),
            ticket,
            places: None,
        };
        presence.find_place()?;
        ticket.advance_to(Standing::Visitor);
        Ok(presence)
    }

    /// Waits until the visitor has to go.
    pub async fn watch(&mut self) -> Result<Infallible, Ending> {
        let mut changes = self.room.changes();
        let mut was_silent = false;
        loop {
            self.find_place()?;

            let silence = self.ticket.silence();
            if silence >= GONE_AFTER {
                return Err(Ending::Lost);
            }
            let is_silent = silence >= SILENT_AFTER;
            if is_silent != was_silent {
                self.room.set_silent(&self.visitor, is_silent);
                was_silent = is_silent;
            }

            let until_silent = SILENT_AFTER.saturating_sub(silence);
            tokio::select! {
                () = sleep(until_silent.max(SILENCE_CHECK_INTERVAL)) => {}
                _ = changes.changed(), if self.places.is_none() => {}
            }
        }
    }

    fn find_place(&mut self) -> Result<(), Refusal> {
        if self.places.is_some() {
            return Ok(());
        }
        match take_places(self.room, self.ticket) {
            Ok(places) => self.places = Some(places),
            Err(_) if self.room.seat_of(&self.visitor).is_some() => {}
            Err(full) => return Err(full),
        }
        Ok(())
    }
}

impl Drop for Presence<'_> {
    fn drop(&mut self) {
        self.room.depart(&self.visitor);
    }
}
