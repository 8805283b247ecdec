//! Where a server keeps its rooms between runs.
//!
//! A [`Store`] is a file or a folder. Each room in it has two [`RoomFiles`]: its board, which is
//! ordinary RLE that may be passed around, and a private [`RoomSidecar`]. A third, empty file is
//! locked to keep a second server away. A room is read as an [`InitialRoom`], and the [`saver`]
//! writes it again after each change.

pub mod saver;
mod sidecar;

use std::path::{Path, PathBuf};

use super::limits::simulation::HISTORY_BYTES;
use super::paths::{FIRST_ROOM, parse_id};
use super::refusal::{Unshareable, check_shareable};
use crate::engine::{Progress, Rect};
use crate::pattern::disk::{self, Destination, Lock};
use crate::pattern::{FileError, Notes, Pattern, Rgb, Setup, SetupError};
use crate::simulation::{DuelSnapshot, Recording, RecordingError, RecordingWriter};
use crate::world::World;
pub use sidecar::RoomSidecar;

/// Names that promise something other than RLE, which alone holds a whole board.
const OTHER_EXTENSIONS: [&str; 9] = [
    "cells", "csv", "gif", "gz", "lif", "life", "mc", "mcl", "png",
];
/// It leaves a room some of its history's memory for what is drawn next.
const MAX_KEPT_HISTORY_BYTES: usize = HISTORY_BYTES / 4 * 3;
const FOLDER_LOCK: &str = "rooms.lock";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} is in use by another server; stop that one first", .0.display())]
    InUse(PathBuf),
    #[error("{}: a board is kept as RLE, so the name should end in .rle", .0.display())]
    OtherFormat(PathBuf),
    #[error("{}: a board can only be kept in an ordinary file", .0.display())]
    NotAFile(PathBuf),
    /// The first save would destroy something in the file that was not read.
    #[error("{}: {warning}", path.display())]
    WouldLoseContent { path: PathBuf, warning: String },
    #[error("{}: {cause}", path.display())]
    WouldLoseHistory {
        path: PathBuf,
        cause: RoomHistoryError,
    },
    #[error("{}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: SetupError },
    #[error("{}: {cause}", path.display())]
    Unshareable { path: PathBuf, cause: Unshareable },
    #[error(
        "{0}\nIt was left alone. Deleting it keeps the board, but forgets the invitation, the \
         seats, the speed and what Reset returns to."
    )]
    Sidecar(FileError),
}

/// What a board's file says besides the board. Each save writes it again.
#[derive(Clone, Default)]
pub struct BoardMetadata {
    pub notes: Notes,
    pub colors: Option<[Rgb; 2]>,
    /// The dead margins of a shape that is served on the plane.
    pub frame: Option<Rect>,
    /// Whether the file came with a history. Only then is the history saved.
    pub has_history: bool,
}

impl BoardMetadata {
    fn of(pattern: &Pattern) -> Self {
        Self {
            notes: pattern.notes().clone(),
            colors: pattern.colors(),
            frame: None,
            has_history: false,
        }
    }
}

/// The board that a room opens with.
pub struct InitialRoom {
    pub recording: Recording,
    pub metadata: BoardMetadata,
}

impl From<Box<dyn World>> for InitialRoom {
    fn from(world: Box<dyn World>) -> Self {
        Self {
            recording: Recording::of(world.into()),
            metadata: BoardMetadata::default(),
        }
    }
}

/// Why a room cannot keep the history in a file.
#[derive(Debug, thiserror::Error)]
pub enum RoomHistoryError {
    #[error("its history cannot be read: {0}")]
    Unread(#[from] RecordingError),
    #[error("it holds a duel, which a shared board cannot go on with")]
    Duel,
    #[error("its history is past a room's limit of {} MiB", MAX_KEPT_HISTORY_BYTES >> 20)]
    TooLarge,
}

impl InitialRoom {
    /// The board that was made from a pattern, with that pattern's notes and colors but no history.
    pub fn of(world: Box<dyn World>, pattern: &Pattern) -> Self {
        Self {
            metadata: BoardMetadata::of(pattern),
            ..Self::from(world)
        }
    }

    /// Gives the board the history in its pattern, if there is any. After an error it is unchanged.
    pub fn take_history_from(&mut self, pattern: &Pattern) -> Result<(), RoomHistoryError> {
        let Some(saved) = Recording::read(pattern, &Progress::default())? else {
            return Ok(());
        };
        if saved.duel().is_some() {
            return Err(RoomHistoryError::Duel);
        }
        if saved.bytes() > MAX_KEPT_HISTORY_BYTES {
            return Err(RoomHistoryError::TooLarge);
        }
        self.recording = saved.changed_into(self.recording.present().clone());
        self.metadata.has_history = true;
        Ok(())
    }
}

/// A file or a folder of rooms, locked against other servers.
pub struct Store {
    first_room: RoomFiles,
    /// Without a folder, only the first room is kept.
    folder: Option<PathBuf>,
    forgets_guests: bool,
    _locks: Vec<Lock>,
}

impl Store {
    /// Keeps the first room, with its board in this file.
    pub fn in_file(path: &Path) -> Result<Self, StoreError> {
        if OTHER_EXTENSIONS.contains(&disk::extension(path).as_str()) {
            return Err(StoreError::OtherFormat(path.into()));
        }
        let in_use = || StoreError::InUse(path.into());

        // Every link to the file must lead to the one lock.
        let real_path = real_path(path)?;
        let own_lock = Lock::try_take(&real_path.with_added_extension("lock"))?;
        let mut locks = vec![own_lock.ok_or_else(in_use)?];

        let folder_lock = real_path.with_file_name(FOLDER_LOCK);
        if id_of(&real_path).is_some() && folder_lock.exists() {
            locks.push(Lock::try_share(&folder_lock)?.ok_or_else(in_use)?);
        }
        Ok(Self {
            first_room: RoomFiles {
                board: path.into(),
                sidecar: real_path.with_added_extension("room"),
            },
            folder: None,
            forgets_guests: false,
            _locks: locks,
        })
    }

    /// Keeps every room in this folder, which is made if need be.
    pub fn in_folder(folder: &Path) -> Result<Self, StoreError> {
        disk::make_folder(folder)?;
        let lock = Lock::try_take(&folder.join(FOLDER_LOCK))?;
        let lock = lock.ok_or_else(|| StoreError::InUse(folder.into()))?;

        // A server may have been given one of its boards before the folder had a lock.
        for path in disk::list_folder(folder)? {
            let board_lock = path.with_added_extension("lock");
            let may_be_locked = id_of(&path).is_some() && board_lock.exists();
            if may_be_locked && Lock::try_take(&board_lock)?.is_none() {
                return Err(StoreError::InUse(path));
            }
        }
        Ok(Self {
            first_room: RoomFiles::in_folder(folder, FIRST_ROOM),
            folder: Some(folder.into()),
            forgets_guests: false,
            _locks: vec![lock],
        })
    }

    /// Has the rooms open without the invitation and the seats that were kept.
    pub fn forget_guests(&mut self) {
        self.forgets_guests = true;
    }

    /// Reads a room's sidecar, or gives the default if it has none.
    pub(super) fn read_sidecar(&self, files: &RoomFiles) -> Result<RoomSidecar, StoreError> {
        if !files.sidecar.exists() {
            return Ok(RoomSidecar::default());
        }
        let sidecar = disk::open(&files.sidecar, RoomSidecar::read);
        let mut sidecar = sidecar.map_err(StoreError::Sidecar)?;

        if self.forgets_guests {
            sidecar.invitation = None;
            sidecar.seats = Default::default();
        }
        Ok(sidecar)
    }

    pub fn first_room(&self) -> &RoomFiles {
        &self.first_room
    }

    /// The files of a room, if it is one that is kept.
    pub(super) fn files_of(&self, id: u32) -> Option<RoomFiles> {
        if id == FIRST_ROOM {
            return Some(self.first_room.clone());
        }
        Some(RoomFiles::in_folder(self.folder.as_ref()?, id))
    }

    /// The rooms after the first that have a board here.
    pub(super) fn later_rooms(&self) -> Result<Vec<(u32, RoomFiles)>, StoreError> {
        let Some(folder) = &self.folder else {
            return Ok(Vec::new());
        };
        let mut rooms = Vec::new();
        for path in disk::list_folder(folder)? {
            if let Some(id) = id_of(&path).filter(|&id| id != FIRST_ROOM) {
                rooms.push((id, RoomFiles::in_folder(folder, id)));
            }
        }
        Ok(rooms)
    }
}

fn real_path(path: &Path) -> Result<PathBuf, StoreError> {
    disk::check_writable(path)?;
    match Destination::of(path) {
        Ok(Destination::File(real_path)) => Ok(real_path),
        _ => Err(StoreError::NotAFile(path.into())),
    }
}

/// The room whose board a file of this name would be in a folder of rooms.
fn id_of(path: &Path) -> Option<u32> {
    let name = path.file_name()?.to_str()?;
    parse_id(name.strip_prefix("room-")?.strip_suffix(".rle")?)
}

/// One room's files, which need not exist yet.
#[derive(Clone)]
pub struct RoomFiles {
    board: PathBuf,
    sidecar: PathBuf,
}

impl RoomFiles {
    fn in_folder(folder: &Path, id: u32) -> Self {
        let board = folder.join(format!("room-{id}.rle"));
        let sidecar = board.with_added_extension("room");
        Self { board, sidecar }
    }

    pub fn board_path(&self) -> &Path {
        &self.board
    }

    pub fn read_board(&self) -> Result<Option<InitialRoom>, StoreError> {
        let path = self.board.clone();
        if !path.exists() {
            return Ok(None);
        }
        let pattern = Pattern::open(&path)?;

        // The first save would destroy whatever was not read.
        if let Some(warning) = pattern.reason_not_to_overwrite() {
            return Err(StoreError::WouldLoseContent { path, warning });
        }
        let world = match Setup::default().world_for(Some(&pattern)) {
            Ok(world) => world,
            Err(cause) => return Err(StoreError::Unusable { path, cause }),
        };
        if let Err(cause) = check_shareable(&*world) {
            return Err(StoreError::Unshareable { path, cause });
        }

        let mut initial = InitialRoom::of(world, &pattern);
        initial.metadata.frame = Setup::default().frame_for(&pattern);
        if let Err(cause) = initial.take_history_from(&pattern) {
            return Err(StoreError::WouldLoseHistory { path, cause });
        }
        Ok(Some(initial))
    }

    pub(super) fn save_board(
        &self,
        snapshot: &DuelSnapshot,
        metadata: &BoardMetadata,
        writer: &mut RecordingWriter,
    ) -> Result<(), FileError> {
        let mut recording = Recording::of(snapshot.board.world.clone());
        if metadata.has_history {
            // The next start has to be able to take all of it.
            recording = snapshot.recording().shortened_to(MAX_KEPT_HISTORY_BYTES);
        }
        let board = writer.pattern_of(&recording, None, &Progress::default());
        let board = board.map_err(|error| disk::not_saved(&self.board, &error))?;

        let mut pattern = board.with_notes(metadata.notes.clone());
        if let Some(colors) = metadata.colors {
            pattern = pattern.with_colors(colors);
        }
        if let Some(frame) = metadata.frame
            && snapshot.board.world.generation() == 0
            && snapshot.board.world.grid().rect().is_none()
        {
            pattern = pattern.with_frame(frame);
        }
        pattern.save(&self.board, pattern.native_format())
    }

    pub(super) fn save_sidecar(&self, sidecar: &RoomSidecar) -> Result<(), FileError> {
        let text = sidecar.to_text();
        let text = text.map_err(|error| disk::not_saved(&self.sidecar, &error))?;
        disk::save_private(&self.sidecar, text.as_bytes())
    }

    pub(super) fn remove(&self) -> Result<(), FileError> {
        disk::remove(&self.sidecar)?;
        disk::remove(&self.board)
    }
}
