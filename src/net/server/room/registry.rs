//! All of a server's rooms: creating them, listing them, and removing abandoned blank ones.
//!
//! The [`RoomRegistry`] has a [`RoomEntry`] for each room. Each connection holds a [`RoomHandle`],
//! which keeps its room from being removed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use tokio::runtime::Runtime;
use tokio::task::spawn_blocking;

use super::Room;
use super::entry::RoomEntry;
use crate::engine::{Board, Grid};
use crate::net::protocol::{Notice, RoomName};
use crate::net::server::error::ServerError;
use crate::net::server::limits::ServerLimits;
use crate::net::server::paths::{FIRST_ROOM, name_of, path_of};
use crate::net::server::refusal::Refusal;
use crate::net::server::secret::new_secret;
use crate::net::server::store::{InitialRoom, RoomSidecar, Store};
use crate::pattern::Rgb;
use crate::world::World;

pub const MAX_ROOMS: usize = 128;

pub struct RoomRegistry {
    rooms: Mutex<BTreeMap<u32, RoomEntry>>,
    store: Option<Store>,
    invitation: String,
    limits: Arc<ServerLimits>,
    /// An editor hosts its document and nothing else.
    offers_rooms: bool,
}

impl RoomRegistry {
    /// A registry that only ever has this room.
    pub fn with_room(room: Arc<Room>) -> Self {
        Self {
            limits: room.limits().clone(),
            rooms: Mutex::new(BTreeMap::from([(FIRST_ROOM, RoomEntry::with_room(room))])),
            store: None,
            invitation: new_secret(),
            offers_rooms: false,
        }
    }

    pub fn limits(&self) -> &ServerLimits {
        &self.limits
    }

    /// Opens the first room, and every other that is in the store. It writes nothing.
    pub fn open(first: InitialRoom, store: Option<Store>) -> Result<Self, ServerError> {
        let mut first_sidecar = RoomSidecar::default();
        let mut stored = Vec::new();
        if let Some(store) = &store {
            first_sidecar = store.read_sidecar(store.first_room())?;
            for (id, files) in store.later_rooms()? {
                if let Some(initial) = files.read_board()? {
                    stored.push((id, initial, store.read_sidecar(&files)?));
                }
            }
        }

        let invitation = first_sidecar.invitation.get_or_insert_with(new_secret);
        let invitation = invitation.clone();
        stored.push((FIRST_ROOM, first, first_sidecar));

        let limits = Arc::new(ServerLimits::default());
        let mut rooms = BTreeMap::new();
        for (id, initial, sidecar) in stored {
            let files = store.as_ref().and_then(|store| store.files_of(id));
            let opened = RoomEntry::open(initial, sidecar, files, &limits);
            let entry = opened.map_err(ServerError::Threads)?;
            if id != FIRST_ROOM {
                entry.note_as_saved();
            }
            rooms.insert(id, entry);
        }
        Ok(Self {
            rooms: Mutex::new(rooms),
            store,
            invitation,
            limits,
            offers_rooms: true,
        })
    }

    pub fn invitation(&self) -> &str {
        &self.invitation
    }

    pub fn has_store(&self) -> bool {
        self.store.is_some()
    }

    /// Saves the first room now, so as to fail early, and each room whenever it changes.
    pub fn start_saving(&self, runtime: &Runtime) -> Result<(), ServerError> {
        let _context = runtime.enter();
        for (&id, entry) in self.rooms.lock().iter_mut() {
            if id == FIRST_ROOM {
                entry.save()?;
            }
            entry.start_saving();
        }
        Ok(())
    }

    /// Lets no request reach a board any more.
    pub fn close(&self) {
        for entry in self.rooms.lock().values_mut() {
            entry.close();
        }
    }

    /// Saves the closed rooms a last time. If one fails, the others are still saved.
    pub fn save_last(&self) -> Result<(), ServerError> {
        let mut outcome = Ok(());
        for (id, entry) in self.rooms.lock().iter() {
            if let Err(error) = entry.save() {
                tracing::error!(room = id, %error, "cannot save a room as the server stops");
                outcome = outcome.and(Err(error));
            }
        }
        Ok(outcome?)
    }

    pub fn has_room(&self, id: u32) -> bool {
        self.rooms.lock().contains_key(&id)
    }

    /// Counts a connection as being in a room, if there is such a room.
    pub fn enter(self: &Arc<Self>, id: u32) -> Option<RoomHandle> {
        let mut rooms = self.rooms.lock();
        let entry = rooms.get_mut(&id)?;
        entry.enter();
        Some(RoomHandle {
            room: entry.room().clone(),
            colors: entry.colors(),
            id,
            registry: self.clone(),
        })
    }

    fn leave(&self, id: u32) {
        if let Some(entry) = self.rooms.lock().get_mut(&id) {
            // The first room's board is the operator's, who may want it to run unwatched.
            let may_run_alone = id == FIRST_ROOM;
            entry.leave(may_run_alone, Instant::now());
        }
    }

    /// Makes a blank room. At the limit, it replaces the longest abandoned blank one.
    fn add_room(&self, now: Instant) -> Result<u32, Refusal> {
        let full = || Refusal::TooManyRooms { limit: MAX_ROOMS };
        let mut rooms = self.rooms.lock();

        // The newest room is removed only after a newer is added, so no id is ever used again.
        let newest = rooms.keys().next_back().unwrap_or(&FIRST_ROOM);
        let id = newest.checked_add(1).ok_or_else(full)?;

        let mut abandoned = None;
        if rooms.len() >= MAX_ROOMS {
            abandoned = Some(longest_abandoned(&rooms, now).ok_or_else(full)?);
        }

        let blank: Box<dyn World> = Box::new(Board::new(Grid::STARTER));
        let files = self.store.as_ref().and_then(|store| store.files_of(id));
        let mut entry = RoomEntry::open(blank.into(), RoomSidecar::default(), files, &self.limits)?;
        entry.start_saving();
        rooms.insert(id, entry);

        if let Some(abandoned) = abandoned.and_then(|id| rooms.remove(&id)) {
            spawn_blocking(|| abandoned.discard());
        }
        Ok(id)
    }
}

fn longest_abandoned(rooms: &BTreeMap<u32, RoomEntry>, now: Instant) -> Option<u32> {
    let later_rooms = rooms.range(FIRST_ROOM + 1..);
    let abandoned = later_rooms.filter(|(_, entry)| entry.is_abandoned_blank(now));
    let (&id, _) = abandoned.min_by_key(|(_, entry)| entry.last_used())?;
    Some(id)
}

/// One connection's reference to its room. A room is in use while any of these exists.
pub struct RoomHandle {
    pub room: Arc<Room>,
    /// The strains' colors, if the board's file has any.
    pub colors: Option<[Rgb; 2]>,
    id: u32,
    registry: Arc<RoomRegistry>,
}

impl RoomHandle {
    pub fn name(&self) -> RoomName {
        RoomName {
            id: self.id,
            name: name_of(self.id),
        }
    }

    pub fn offers_rooms(&self) -> bool {
        self.registry.offers_rooms
    }

    pub fn list_rooms(&self) -> Result<Notice, Refusal> {
        if !self.offers_rooms() {
            return Err(Refusal::OneRoom);
        }
        let mut rooms = Vec::new();
        for (&id, entry) in self.registry.rooms.lock().iter() {
            rooms.push(entry.listing(id));
        }
        let limit = MAX_ROOMS;
        Ok(Notice::Rooms { rooms, limit })
    }

    pub fn new_room(&self) -> Result<Notice, Refusal> {
        if !self.offers_rooms() {
            return Err(Refusal::OneRoom);
        }
        let id = self.registry.add_room(Instant::now())?;
        Ok(Notice::Room {
            id,
            name: name_of(id),
            path: path_of(id),
        })
    }
}

impl Drop for RoomHandle {
    fn drop(&mut self) {
        self.registry.leave(self.id);
    }
}

#[cfg(test)]
mod tests;
