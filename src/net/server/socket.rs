//! One visitor's socket.
//!
//! Each socket has a task of its own that sends the newest state when it can. So a slow client
//! misses generations, and nothing queues up for it or waits for it.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::SinkExt;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep, timeout};

use super::allowance::Allowance;
use super::answers;
use super::fetches::Fetches;
use super::refusal::Refusal;
use super::room::Room;
use super::seats::Visitor;
use crate::engine::{Layer, Point, Rect};
use crate::net::protocol::{MAX_SIDE, Notice, Request, Seat, VERSION, view_around};
use crate::net::tiles;
use crate::simulation::Snapshot;
use crate::world::World;

const UPDATE_INTERVAL: Duration = Duration::from_millis(30);
const PING_INTERVAL: Duration = Duration::from_secs(10);
const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a client that is turned away may keep its connection.
const TURN_AWAY_TIMEOUT: Duration = Duration::from_secs(1);
/// A client that has not even answered a ping for this long is gone.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(35);
/// Not reading for a while holds a flood back in the sender's own buffers.
const FLOOD_PAUSE: Duration = Duration::from_millis(100);
/// An error may quote what the client sent.
const MAX_ERROR_LENGTH: usize = 300;

fn message_of(notice: &Notice) -> Message {
    Message::text(serde_json::to_string(notice).unwrap_or_default())
}

fn parse(message: &Message) -> Result<Request, Refusal> {
    let Message::Text(text) = message else {
        return Err(Refusal::NotText);
    };
    serde_json::from_str(text).map_err(Refusal::Malformed)
}

/// Tells a client why its request was not carried out.
async fn refuse(socket: &mut WebSocket, refusal: &Refusal) -> Result<(), axum::Error> {
    let message = refusal.to_string().chars().take(MAX_ERROR_LENGTH).collect();
    socket.send(message_of(&Notice::Error { message })).await
}

/// Tells a client why it is not let in, and closes its socket.
pub async fn turn_away(mut socket: WebSocket, refusal: &Refusal) -> Result<(), axum::Error> {
    refuse(&mut socket, refusal).await?;

    // Closing a socket with its hello unread resets it, and the client could miss the reason.
    let _ = timeout(TURN_AWAY_TIMEOUT, socket.recv()).await;
    Ok(())
}

/// Serves a socket until it closes.
pub async fn serve(mut socket: WebSocket, room: Arc<Room>) -> Result<(), axum::Error> {
    let Ok(Some(Ok(first))) = timeout(HELLO_TIMEOUT, socket.recv()).await else {
        return Ok(());
    };
    match greet(&first, &room) {
        Ok(visitor) => VisitorSocket::new(socket, room, visitor).run().await,
        Err(refusal) => refuse(&mut socket, &refusal).await,
    }
}

/// Lets the sender of a hello into the room.
fn greet(first: &Message, room: &Room) -> Result<Visitor, Refusal> {
    let Request::Hello {
        version,
        name,
        key,
        seat,
        ..
    } = parse(first)?
    else {
        return Err(Refusal::NoHello);
    };
    if version != VERSION {
        return Err(Refusal::OtherVersion(version));
    }

    let wish = seat.map(|Seat(strain)| strain);
    Ok(room.arrive(&name.unwrap_or_default(), key.as_deref(), wish))
}

struct VisitorSocket {
    socket: WebSocket,
    room: Arc<Room>,
    visitor: Visitor,
    /// The view that the client has asked for, if it has.
    view: Option<Rect>,
    wants_cells_beyond: bool,
    /// The cells that the client has.
    sent_cells: Layer,
    /// The number of the simulation's last error that the client knows of.
    known_error: Option<u64>,
    /// How many of the client's messages have been dealt with.
    taken: u64,
    /// Whether there may be something that the client has not been sent.
    is_behind: bool,
    last_heard: Instant,
    allowance: Allowance,
    fetches: Fetches,
}

impl Drop for VisitorSocket {
    fn drop(&mut self) {
        self.room.depart(&self.visitor);
    }
}

impl VisitorSocket {
    fn new(socket: WebSocket, room: Arc<Room>, visitor: Visitor) -> Self {
        // What went wrong before the visitor came is not their business.
        let snapshot = room.snapshot();
        let known_error = snapshot.last_error.as_ref().map(|(number, _)| *number);
        Self {
            socket,
            room,
            visitor,
            view: None,
            wants_cells_beyond: false,
            sent_cells: Layer::default(),
            known_error,
            taken: 0,
            is_behind: true,
            last_heard: Instant::now(),
            allowance: Allowance::full(),
            fetches: Fetches::new(),
        }
    }

    async fn run(mut self) -> Result<(), axum::Error> {
        let welcome = answers::welcome(self.visitor.key());
        self.send(&welcome).await?;

        let mut news = self.room.subscribe();
        let mut pings = interval(PING_INTERVAL);
        let mut updates = interval(UPDATE_INTERVAL);
        updates.set_missed_tick_behavior(MissedTickBehavior::Skip);

        loop {
            tokio::select! {
                _ = news.changed(), if !self.is_behind => {
                    self.is_behind = true;
                }
                _ = updates.tick(), if self.is_behind => {
                    news.mark_unchanged();
                    self.send_update().await?;
                }
                _ = pings.tick() => {
                    if self.last_heard.elapsed() > SILENCE_TIMEOUT {
                        return Ok(());
                    }
                    self.send_ping().await?;
                }
                Some(world) = self.fetches.next_due() => {
                    self.send_board(world).await?;
                }
                received = self.socket.recv(), if !self.fetches.is_full() => match received {
                    None | Some(Ok(Message::Close(_))) => return Ok(()),
                    Some(Ok(message)) => self.receive(&message).await?,
                    Some(Err(cause)) => {
                        return refuse(&mut self.socket, &Refusal::Broken(cause)).await;
                    }
                },
            }
        }
    }

    async fn send(&mut self, notice: &Notice) -> Result<(), axum::Error> {
        self.socket.send(message_of(notice)).await
    }

    async fn send_ping(&mut self) -> Result<(), axum::Error> {
        // This is also when a seat that was being kept is seen to be free.
        self.is_behind = true;
        self.socket.send(Message::Ping(Default::default())).await
    }

    async fn send_board(&mut self, world: Arc<dyn World>) -> Result<(), axum::Error> {
        let began = Instant::now();
        for notice in self.fetches.answer(world).await {
            self.send(&notice).await?;
        }
        // Nothing was read meanwhile, so that time is not the client's silence.
        self.last_heard += began.elapsed();
        Ok(())
    }

    /// Sends the tiles that have changed, and then the state that they belong to.
    async fn send_update(&mut self) -> Result<(), axum::Error> {
        self.is_behind = false;
        let company = self.room.company(&self.visitor);
        let snapshot = self.room.snapshot().seen_by(company.seat);

        let changes = self.take_changes(&*snapshot.world);
        if !changes.is_empty() {
            self.socket.feed(Message::binary(changes)).await?;
        }
        if let Some(error) = self.take_new_error(&snapshot) {
            refuse(&mut self.socket, &error).await?;
        }

        let state = answers::state(&snapshot, company, self.taken);
        self.send(&state).await
    }

    fn take_changes(&mut self, world: &dyn World) -> Vec<u8> {
        let first_view = view_around(world.grid(), Point::default());
        let view = self.view.unwrap_or(first_view);
        let cells = answers::cells_to_send(world, view, self.wants_cells_beyond);

        let changes = tiles::encode(&self.sent_cells, &cells);
        self.sent_cells = cells;
        changes
    }

    fn take_new_error(&mut self, snapshot: &Snapshot) -> Option<Refusal> {
        let (number, error) = snapshot.last_error.as_ref()?;
        if self.known_error == Some(*number) {
            return None;
        }
        self.known_error = Some(*number);
        Some(error.clone().into())
    }

    async fn receive(&mut self, message: &Message) -> Result<(), axum::Error> {
        self.last_heard = Instant::now();
        let outcome = self.answer(message).await;

        if matches!(message, Message::Text(_)) {
            self.taken += 1;
            self.is_behind = true;
        }

        match outcome {
            Ok(None) => Ok(()),
            Ok(Some(notice)) => self.send(&notice).await,
            Err(refusal) => refuse(&mut self.socket, &refusal).await,
        }
    }

    /// Does what a message asks, and gives the answer if there is one.
    async fn answer(&mut self, message: &Message) -> Result<Option<Notice>, Refusal> {
        self.charge_for(message).await?;
        if matches!(message, Message::Ping(_) | Message::Pong(_)) {
            return Ok(None);
        }

        match parse(message)? {
            Request::View {
                x,
                y,
                width,
                height,
                beyond,
                ..
            } => self.set_view(Rect::new(x, y, width, height), beyond)?,
            Request::Ping => {}
            Request::Name { name } => self.room.rename(&mut self.visitor, &name),
            Request::Sit { seat: Seat(seat) } => self.room.sit(&self.visitor, seat)?,
            Request::Leave => self.room.stand_up(&self.visitor),
            Request::Fetch => {
                let snapshot = self.room.seen_by(&self.visitor);
                self.fetches.push(snapshot.world.clone());
            }
            Request::Download => {
                if !self.allowance.pay_for_download() {
                    return Err(Refusal::TooFast);
                }
                let file = self.room.download(&self.visitor).await?;
                return Ok(Some(file));
            }
            Request::Preview { r#move } => {
                let preview = self.room.preview(&self.visitor, r#move.into())?;
                return Ok(Some(preview));
            }
            request => self.room.act(&self.visitor, request).await?,
        }
        Ok(None)
    }

    async fn charge_for(&mut self, message: &Message) -> Result<(), Refusal> {
        let bytes = match message {
            Message::Text(text) => text.len(),
            _ => 0,
        };
        if self.allowance.pay_for_message(bytes) {
            return Ok(());
        }

        sleep(FLOOD_PAUSE).await;
        match parse(message) {
            // A fetch is slowed down, but never refused.
            Ok(Request::Fetch) => Ok(()),
            _ => Err(Refusal::TooFast),
        }
    }

    fn set_view(&mut self, view: Rect, beyond: bool) -> Result<(), Refusal> {
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&view.width) || !sides.contains(&view.height) {
            return Err(Refusal::ViewSize);
        }
        self.view = Some(view.intersection(Rect::PLANE).unwrap_or_default());
        self.wants_cells_beyond = beyond;
        Ok(())
    }
}
