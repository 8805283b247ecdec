//! Writes a room to its files whenever it has changed.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::task::spawn_blocking;

use super::{BoardMetadata, RoomFiles, RoomSidecar};
use crate::net::server::room::Room;
use crate::pattern::FileError;
use crate::simulation::{DuelSnapshot, RecordingWriter};

const SAVE_INTERVAL: Duration = Duration::from_millis(500);
/// How long to wait after a save has failed.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub struct RoomSaver {
    files: RoomFiles,
    metadata: BoardMetadata,
    invitation: Option<String>,
    /// Locked throughout a save, so that an earlier one cannot replace a later one.
    on_disk: Mutex<SavedContents>,
}

/// What the files are known to hold.
#[derive(Default)]
struct SavedContents {
    board: Option<BoardVersion>,
    writer: RecordingWriter,
    sidecar: Option<RoomSidecar>,
    /// The room was removed, and a late save must not write its files again.
    is_removed: bool,
}

impl RoomSaver {
    pub fn new(files: RoomFiles, metadata: BoardMetadata, invitation: Option<String>) -> Self {
        Self {
            files,
            metadata,
            invitation,
            on_disk: Mutex::default(),
        }
    }

    /// Notes that the board's file holds what `snapshot` shows, as it was just read from there.
    pub fn note_as_saved(&self, snapshot: &DuelSnapshot) {
        self.on_disk.lock().board = Some(BoardVersion::of(snapshot));
    }

    /// Writes whichever file is behind the room, whose board `snapshot` shows.
    pub fn save(&self, room: &Room, snapshot: &Arc<DuelSnapshot>) -> Result<(), FileError> {
        let mut on_disk = self.on_disk.lock();
        if on_disk.is_removed {
            return Ok(());
        }

        let board = Some(BoardVersion::of(snapshot));
        if on_disk.board != board {
            self.files
                .save_board(snapshot, &self.metadata, &mut on_disk.writer)?;
            on_disk.board = board;
        }

        let sidecar = self.sidecar_of(room, snapshot);
        let known = on_disk.sidecar.as_ref();
        if !known.is_some_and(|known| known.is_same_as(&sidecar)) {
            self.files.save_sidecar(&sidecar)?;
            on_disk.sidecar = Some(sidecar);
        }
        Ok(())
    }

    fn sidecar_of(&self, room: &Room, snapshot: &DuelSnapshot) -> RoomSidecar {
        let has_run = snapshot.board.start().generation() < snapshot.board.world.generation();
        RoomSidecar {
            invitation: self.invitation.clone(),
            seats: room.saved_seats(),
            speed: snapshot.board.status.speed,
            start: has_run.then(|| snapshot.board.start().clone()),
        }
    }

    /// Removes the files, and ignores any later save.
    pub fn remove(&self) {
        self.on_disk.lock().is_removed = true;
        if let Err(error) = self.files.remove() {
            warn(&error);
        }
    }

    /// Saves now and after each change. After a failure it tells the players and the operator,
    /// once, and goes on trying.
    pub async fn keep_saved(self: Arc<Self>, room: Arc<Room>) {
        let mut changes = room.changes();
        let mut is_failing = false;
        loop {
            let turn = room.limits().save_turns.acquire().await;
            changes.mark_unchanged();
            let outcome = self.clone().save_in_background(room.clone()).await;
            drop(turn);

            if let Err(error) = &outcome {
                if !is_failing {
                    warn(error);
                    room.set_save_error(Some(for_players(error)));
                }
                is_failing = true;
                tokio::time::sleep(RETRY_INTERVAL).await;
                continue;
            }

            if is_failing {
                room.set_save_error(None);
            }
            is_failing = false;
            tokio::time::sleep(SAVE_INTERVAL).await;
            if changes.changed().await.is_err() {
                return;
            }
        }
    }

    async fn save_in_background(self: Arc<Self>, room: Arc<Room>) -> Result<(), FileError> {
        let saving = spawn_blocking(move || self.save(&room, &room.snapshot()));
        saving.await.map_err(FileError::new)?
    }
}

/// These two together determine a board.
#[derive(Clone, Copy, PartialEq, Eq)]
struct BoardVersion {
    revision: u64,
    generation: u64,
}

impl BoardVersion {
    fn of(snapshot: &DuelSnapshot) -> Self {
        Self {
            revision: snapshot.board.revision,
            generation: snapshot.board.world.generation(),
        }
    }
}

/// Words an error without the file's path, which players should not see.
fn for_players(error: &FileError) -> String {
    format!("the board is {}", error.clone().without_file())
}

fn warn(error: &FileError) {
    tracing::warn!(%error, "cannot update a room's files");
    // `eprintln!` would panic if standard error were closed.
    writeln!(io::stderr(), "warning: {error}").ok();
}
