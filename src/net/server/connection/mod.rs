//! One visitor's socket.
//!
//! Each socket has a task of its own that sends the newest state when it can. So a slow client
//! misses generations, and nothing queues up for it or waits for it.

mod catalog;
mod fetches;
mod handshake;
mod membership;
pub mod notices;
mod pacing;
pub mod registry;
mod requests;
mod socket;
mod tile_sync;
mod updates;
mod upload;

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use tokio::time::{Interval, MissedTickBehavior, interval};

use super::room::registry::Place;
use crate::net::protocol::MAX_MESSAGE_BYTES;
use handshake::Greeted;
use membership::Presence;
use registry::{Standing, Ticket};
use requests::Requests;
use socket::{Ending, Wire};
use updates::Updates;

const UPDATE_INTERVAL: Duration = Duration::from_millis(30);
const PING_INTERVAL: Duration = Duration::from_secs(3);
/// A state is sent this often in any case. That is when a seat that was kept is seen to be free.
const REFRESH_INTERVAL: Duration = Duration::from_secs(10);

/// Answers a request for a room's socket, which has passed the gate.
pub fn open(upgrade: WebSocketUpgrade, ticket: Ticket, place: Place) -> Response {
    ticket.advance_to(Standing::Invited);
    upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(4096)
        .on_upgrade(move |socket| serve(socket, ticket, place))
}

async fn serve(socket: WebSocket, ticket: Ticket, place: Place) {
    let mut stop = ticket.door().watch_for_stop();
    let mut wire = Wire::new(socket);

    let ending = tokio::select! {
        Err(ending) = visit(&mut wire, &ticket, &place) => ending,
        _ = stop.wait_for(|&is_stopping| is_stopping) => Ending::ServerStops,
    };
    wire.close(ending, &ticket).await;
}

async fn visit(wire: &mut Wire, ticket: &Ticket, place: &Place) -> Result<Infallible, Ending> {
    let room = &place.room;
    let greeted = handshake::greet(wire, ticket, room).await?;
    let mut presence = Presence::begin(room, &greeted.visitor, ticket)?;

    // These run side by side, since a conversation may be stuck on a client that has stalled.
    tokio::select! {
        ended = presence.watch() => ended,
        ended = converse(wire, place, greeted) => ended,
    }
}

async fn converse(wire: &mut Wire, place: &Place, greeted: Greeted) -> Result<Infallible, Ending> {
    let room = &place.room;
    wire.tell(&notices::welcome(greeted.visitor.key(), place))
        .await?;

    let mut changes = room.changes();
    let mut updates = Updates::new(room, greeted.is_paced);
    let mut requests = Requests::new(place, greeted.visitor);

    let mut update_ticks = ticks(UPDATE_INTERVAL);
    let mut ping_ticks = ticks(PING_INTERVAL);
    let mut refresh_ticks = ticks(REFRESH_INTERVAL);
    loop {
        tokio::select! {
            _ = changes.changed(), if !updates.is_behind() => updates.fall_behind(),
            () = updates.wait_out_pauses() => {}
            _ = update_ticks.tick(), if updates.is_due() => {
                changes.mark_unchanged();
                updates.send(wire, requests.visitor(), requests.taken()).await?;
            }
            _ = ping_ticks.tick() => wire.send(Message::Ping(Default::default())).await?,
            _ = refresh_ticks.tick() => {
                updates.fall_behind();
                requests.drop_stale_upload();
            }
            Some(fetched) = requests.next_fetched() => {
                for notice in &fetched.notices {
                    wire.tell(notice).await?;
                }
            }
            message = wire.receive(), if requests.can_take_more() => {
                requests.take(wire, &message?, &mut updates).await?;
            }
        }
    }
}

fn ticks(period: Duration) -> Interval {
    let mut ticks = interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    ticks
}
