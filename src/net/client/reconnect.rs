//! Keeps a guest connected to its board, by reconnecting whenever the socket is lost.

use std::time::Duration;

use futures_util::stream::SplitSink;
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::connect::{CONNECT_TIMEOUT, Socket, open_socket};
use super::conversation::{Conversation, Guest};
use super::error::{JoinError, SocketError};
use super::requests::{Outgoing, merged};
use crate::net::link::Link;
use crate::net::protocol::Request;
use crate::pattern::plain;
use crate::session::{Mailbox, Outage, SessionError};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// Any server answers a ping, so a connection that is silent for two of them has been cut.
const PING_INTERVAL: Duration = Duration::from_secs(3);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(8);
/// Keeps a fast mouse under the server's limit on messages.
const SEND_INTERVAL: Duration = Duration::from_millis(15);
const MAX_BATCH: usize = 1000;

pub struct Client {
    link: Link,
    inbox: UnboundedReceiver<Outgoing>,
    mailbox: Mailbox,
    guest: Guest,
}

impl Client {
    pub fn new(
        link: Link,
        name: &str,
        inbox: UnboundedReceiver<Outgoing>,
        mailbox: Mailbox,
    ) -> Self {
        Self {
            guest: Guest::new(link.clone(), name),
            link,
            inbox,
            mailbox,
        }
    }

    /// Runs until the editor drops its connection, or the first attempt to join fails.
    pub async fn reconnect_loop(mut self) {
        let mut opened = open_socket(&self.link).await;
        loop {
            let outcome = match opened {
                Ok(socket) => self.run_connection(socket).await,
                Err(error) => Err(error),
            };
            let Err(error) = outcome else {
                return;
            };

            tracing::info!(%error, host = self.link.host(), "no connection to the host");

            if !self.guest.has_been_welcomed() {
                self.give_up(error);
                return;
            }
            if error.is_refusal() {
                self.mailbox
                    .post_outage(Outage::Refused(plain(&error.to_string())));
                self.discard_outgoing().await;
                return;
            }
            self.mailbox.post_outage(Outage::Reconnecting);

            let link = self.link.clone();
            opened = tokio::select! {
                reopened = open_socket_after_pause(&link) => reopened,
                () = self.discard_outgoing() => return,
            };
        }
    }

    fn give_up(&self, cause: SocketError) {
        let error = JoinError::Unreachable {
            origin: self.link.origin(),
            cause: Box::new(cause),
        };
        self.mailbox.post_failure(SessionError::network(error));
    }

    /// Answers the editor while there is no socket, until the editor drops its connection.
    async fn discard_outgoing(&mut self) {
        while let Some(outgoing) = self.inbox.recv().await {
            match outgoing {
                // By the time that it could be sent, the board will have moved on.
                Outgoing::Request { actions, .. } => self.mailbox.post_acknowledged(actions),
                Outgoing::Fetch(reply) => reply(Err(SessionError::Disconnected)),
                Outgoing::LookAt(focus) => self.guest.look_at(focus),
            }
        }
    }

    /// Carries messages both ways. It ends without an error only when the editor has left.
    async fn run_connection(&mut self, socket: Socket) -> Result<(), SocketError> {
        // Reading goes on while writing waits, or both ends could wait for the other to read.
        let (sink, mut stream) = socket.split();
        let (requests, unsent) = unbounded_channel();
        let mut writing = std::pin::pin!(write_requests(sink, unsent));

        let mut conversation = Conversation::begin(&mut self.guest, &self.mailbox, requests);
        let mut next_batch = Instant::now();
        let mut last_heard = Instant::now();
        let mut is_editor_gone = false;

        // Someone may still be waiting for a fetch, to save the board that they are leaving.
        while !is_editor_gone || conversation.is_fetching() {
            let can_send = conversation.is_welcomed() && !is_editor_gone;
            tokio::select! {
                batch = receive_batch(&mut self.inbox, next_batch), if can_send => {
                    is_editor_gone = batch.is_empty();
                    next_batch = Instant::now() + SEND_INTERVAL;
                    for outgoing in batch {
                        conversation.send(outgoing);
                    }
                }
                received = stream.next() => {
                    let message = received.ok_or(SocketError::Closed)??;
                    conversation.receive(message)?;
                    // Before the welcome, other messages do not put the deadline off.
                    if conversation.is_welcomed() {
                        last_heard = Instant::now();
                    }
                }
                written = &mut writing => {
                    written?;
                    return Err(SocketError::Closed);
                }
                () = sleep_until(last_heard + SILENCE_TIMEOUT) => {
                    return Err(SocketError::Silent);
                }
            }
        }

        conversation.leave();
        // Closing a socket with unread messages resets it, and the host could miss the last edits.
        let reading = async { while let Some(Ok(_)) = stream.next().await {} };
        let closing = async { tokio::join!(writing, reading) };
        // If this fails, the host frees the seat a little later.
        match timeout(CONNECT_TIMEOUT, closing).await {
            Ok((Ok(()), ())) => {}
            Ok((Err(error), ())) => tracing::debug!(%error, "cannot tell the host of leaving"),
            Err(_) => tracing::debug!("the host did not close the socket"),
        }
        Ok(())
    }
}

async fn open_socket_after_pause(link: &Link) -> Result<Socket, SocketError> {
    sleep(RETRY_INTERVAL).await;
    open_socket(link).await
}

/// Everything that the editor has asked for by `earliest`, or else the next thing that it does.
/// It is empty once the editor has dropped its connection.
async fn receive_batch(
    inbox: &mut UnboundedReceiver<Outgoing>,
    earliest: Instant,
) -> Vec<Outgoing> {
    sleep_until(earliest).await;

    let mut batch = Vec::new();
    inbox.recv_many(&mut batch, MAX_BATCH).await;
    merged(batch)
}

/// Writes requests and pings until their channel closes, and then closes the socket.
async fn write_requests(
    mut sink: SplitSink<Socket, Message>,
    mut unsent: UnboundedReceiver<Request>,
) -> Result<(), SocketError> {
    let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
    // After the computer has slept, the missed ones would come as a flood.
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let message = tokio::select! {
            request = unsent.recv() => match request {
                Some(request) => Message::text(serde_json::to_string(&request)?),
                None => break,
            },
            _ = pings.tick() => Message::Ping(Default::default()),
        };
        sink.send(message).await?;
    }
    sink.close().await?;
    Ok(())
}
