//! The editor's connection to a board that someone else hosts.
//!
//! The window's thread holds a [`RemoteConnection`]. It sends [`Outgoing`] requests down a channel,
//! and reads events from a [`Mailbox`]. On a thread of its own, a [`Client`] keeps a socket open,
//! and starts a new [`conversation`] each time that it connects.

mod connect;
mod conversation;
mod error;
mod reconnect;
mod requests;
mod snapshot;

use std::thread;

use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::link::Link;
use super::protocol::{Request, Seat};
use crate::engine::{Point, Rect, Strain};
use crate::session::{
    Connection, ConnectionEvent, Delivery, DuelRequest, FetchReply, Mailbox, SessionError, Wake,
};
use crate::simulation::AnyAction;
pub use error::JoinError;
use reconnect::Client;
use requests::Outgoing;

/// It gives up its seat when it is dropped.
struct RemoteConnection {
    outbox: UnboundedSender<Outgoing>,
    mailbox: Mailbox,
    /// What the board was last seen to be doing.
    is_running: bool,
    focus: Point,
}

/// Begins to join the board at a link. Whether that works is told by the connection's events.
pub fn join(link: &str, name: &str, wake: Wake) -> Result<Box<dyn Connection>, JoinError> {
    let link: Link = link.parse()?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(JoinError::Thread)?;

    let (outbox, inbox) = unbounded_channel();
    let mailbox = Mailbox::new(wake);
    let client = Client::new(link, name, inbox, mailbox.clone());
    thread::Builder::new()
        .name("client".into())
        .spawn(move || runtime.block_on(client.reconnect_loop()))
        .map_err(JoinError::Thread)?;

    Ok(Box::new(RemoteConnection {
        outbox,
        mailbox,
        is_running: false,
        focus: Point::default(),
    }))
}

impl RemoteConnection {
    fn post(&self, outgoing: Outgoing) -> Result<(), SessionError> {
        self.outbox
            .send(outgoing)
            .map_err(|_| SessionError::Disconnected)
    }
}

// Posting fails only once the board has been given up, which an event has told the editor.
impl Connection for RemoteConnection {
    fn send(&mut self, action: AnyAction) -> Result<Delivery, SessionError> {
        let request = requests::request_for(action, self.is_running)?;
        self.post(Outgoing::Request {
            request,
            actions: 1,
        })?;
        Ok(Delivery::Pending)
    }

    fn poll(&mut self) -> Vec<ConnectionEvent> {
        let events = self.mailbox.take();
        for event in &events {
            if let ConnectionEvent::Remote(snapshot) = event {
                self.is_running = snapshot.status.playback.is_moving();
            }
        }
        events
    }

    fn fetch(&mut self, reply: FetchReply) {
        self.post(Outgoing::Fetch(reply)).ok();
    }

    fn look_at(&mut self, area: Rect) {
        // A view is far larger than a screen, so it need not follow every small move.
        const STEP: i64 = 64;
        let center = area.center();
        let focus = Point::new(center.x / STEP * STEP, center.y / STEP * STEP);

        if focus != self.focus {
            self.focus = focus;
            self.post(Outgoing::LookAt(focus)).ok();
        }
    }

    fn request_duel(&mut self, request: DuelRequest) -> Result<(), SessionError> {
        self.post(Outgoing::Request {
            request: requests::request_for_duel(request),
            actions: 0,
        })
    }

    fn sit(&mut self, seat: Strain) -> Result<(), SessionError> {
        self.post(Outgoing::Request {
            request: Request::Sit { seat: Seat(seat) },
            actions: 0,
        })
    }
}
