//! A socket's first message.

use std::time::Duration;

use axum::extract::ws::Message;
use tokio::time::{sleep, timeout};

use super::membership::take_places;
use super::registry::Ticket;
use super::socket::{Ending, Wire, parse};
use crate::net::protocol::{Feature, Request, Seat, VERSION};
use crate::net::server::refusal::Refusal;
use crate::net::server::room::Room;
use crate::net::server::room::seats::{Arrival, Visitor};

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
/// Keeps a flood of pings in its sender's own buffers.
const PING_PAUSE: Duration = Duration::from_millis(10);

pub struct Greeted {
    pub visitor: Visitor,
    pub is_paced: bool,
}

/// Waits for a hello, and lets its sender into the room.
pub async fn greet(wire: &mut Wire, ticket: &Ticket, room: &Room) -> Result<Greeted, Ending> {
    let Ok(first) = timeout(HELLO_TIMEOUT, first_message(wire)).await else {
        // If a hello would not have helped, that is the thing to say.
        let _places = take_places(room, ticket)?;
        return Err(Refusal::NoHello.into());
    };

    let Request::Hello {
        version,
        name,
        key,
        seat,
        watch,
        features,
    } = parse(&first?)?
    else {
        return Err(Refusal::NoHello.into());
    };
    if version != VERSION {
        return Err(Refusal::OtherVersion(version).into());
    }

    let arrival = Arrival {
        name: &name.unwrap_or_default(),
        key: key.as_deref(),
        wish: seat.map(|Seat(strain)| strain),
        only_watches: watch,
    };
    Ok(Greeted {
        visitor: room.admit(arrival),
        is_paced: features.contains(&Feature::Paced),
    })
}

async fn first_message(wire: &mut Wire) -> Result<Message, Ending> {
    loop {
        match wire.receive().await? {
            Message::Ping(_) | Message::Pong(_) => sleep(PING_PAUSE).await,
            message => return Ok(message),
        }
    }
}
