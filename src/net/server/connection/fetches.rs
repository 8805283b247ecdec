//! One visitor's *fetches*, which are requests for the whole board.
//!
//! A fetch is never refused for coming too soon, since someone may be saving their work with it.
//! It keeps the board as it was when asked for, and waits in a [`FetchQueue`] for its answer.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use crate::net::protocol::{MAX_BOARD_BYTES, Notice};
use crate::net::server::limits::transfers::{QuotaPermit, TransferQuota};
use crate::net::server::refusal::Refusal;
use crate::pattern::Pattern;
use crate::world::World;

const MAX_WAITING: usize = 4;
/// Only a hosting editor has larger boards, and its guests must still be able to fetch them.
const MAX_COUNTED_BYTES: usize = 8 << 20;
/// The pause after an answer is this, and more for each byte.
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const BYTES_A_SECOND: f64 = (8 << 20) as f64;
/// A board goes in pieces, so that a client on a slow line keeps hearing from the server.
const PIECE_BYTES: usize = 256 << 10;

/// The notices that answer a fetch.
pub struct FetchAnswer {
    pub notices: Vec<Notice>,
    /// They count against a budget until they have been sent.
    _permit: Option<QuotaPermit>,
}

type EncodedBoard = Result<(String, QuotaPermit), Refusal>;

pub struct FetchQueue {
    /// Only the oldest is polled, so the others do not start yet.
    waiting: VecDeque<Pin<Box<dyn Future<Output = EncodedBoard> + Send>>>,
    next_answer: Instant,
}

impl FetchQueue {
    pub fn new() -> Self {
        Self {
            waiting: VecDeque::new(),
            next_answer: Instant::now(),
        }
    }

    /// Whether the visitor's further messages must wait until a fetch has been answered.
    pub fn is_full(&self) -> bool {
        self.waiting.len() >= MAX_WAITING
    }

    pub fn push(&mut self, world: Arc<dyn World>, quota: TransferQuota) {
        // The board of that moment is kept meanwhile, so it counts as a file.
        let kept_bytes = world.bytes_beyond(None).min(MAX_COUNTED_BYTES);
        let kept = quota.reserve(kept_bytes);

        // A task of its own gives its turn back even if this client stalls meanwhile.
        self.waiting.push_back(Box::pin(async move {
            let _kept = kept?;
            let writing = tokio::spawn(write_in_turn(world, quota));
            writing.await.map_err(Refusal::from_failed_task)?
        }));
    }

    /// Waits for the answer to the oldest fetch, if there is one. It is cancel safe.
    pub async fn next_answer(&mut self) -> Option<FetchAnswer> {
        let oldest = self.waiting.front_mut()?;
        sleep_until(self.next_answer).await;
        let written = oldest.await;
        self.waiting.pop_front();

        match written {
            Ok((text, permit)) => {
                self.pause_after(text.len());
                Some(FetchAnswer {
                    notices: pieces_of(&text),
                    _permit: Some(permit),
                })
            }
            Err(refusal) => {
                // Finding that a board is too large takes as long as writing the largest.
                self.pause_after(MAX_BOARD_BYTES);
                let message = refusal.to_string();
                Some(FetchAnswer {
                    notices: vec![Notice::NoBoard { message }],
                    _permit: None,
                })
            }
        }
    }

    fn pause_after(&mut self, bytes: usize) {
        let for_size = Duration::from_secs_f64(bytes as f64 / BYTES_A_SECOND);
        self.next_answer = Instant::now() + SHORTEST_PAUSE + for_size;
    }
}

async fn write_in_turn(world: Arc<dyn World>, quota: TransferQuota) -> EncodedBoard {
    let _turn = quota.turn().await?;
    let writing = tokio::task::spawn_blocking(move || to_text(&*world));
    let text = writing.await.map_err(Refusal::from_failed_task)??;
    let permit = quota.reserve(text.len())?;
    Ok((text, permit))
}

fn to_text(world: &dyn World) -> Result<String, Refusal> {
    let mut buffer = LimitedBuffer::default();
    // Nothing but the limit makes writing to memory fail.
    let board = Pattern::from_world(world);
    board
        .write(board.native_format(), &mut buffer)
        .map_err(|_| Refusal::FetchTooLarge)?;
    Ok(String::from_utf8_lossy(&buffer.bytes).into_owned())
}

fn pieces_of(mut text: &str) -> Vec<Notice> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE_BYTES));
        pieces.push(Notice::Board {
            text: piece.into(),
            more: !rest.is_empty(),
        });
        text = rest;
    }
    pieces
}

/// Takes no more than a fetch may be answered with.
#[derive(Default)]
struct LimitedBuffer {
    bytes: Vec<u8>,
}

impl Write for LimitedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > MAX_BOARD_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
