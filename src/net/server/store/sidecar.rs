//! The `.room` file beside a room's board. It holds secrets, which must not be in the board's file.

use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::net::server::refusal::check_shareable;
use crate::net::server::room::seats::SavedSeat;
use crate::net::server::secret::is_secret;
use crate::pattern::{FileError, Pattern, Setup, decoded};
use crate::simulation::Speed;
use crate::world::World;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default)]
pub struct RoomSidecar {
    /// The server's token. Only the first room has it.
    pub invitation: Option<String>,
    pub seats: [Option<SavedSeat>; 2],
    pub speed: Speed,
    /// What Reset returns to, unless that is the board itself.
    pub start: Option<Arc<dyn World>>,
}

/// The one field that every version has.
#[derive(Deserialize)]
struct SidecarHeader {
    duolife_room: u32,
}

/// The file, which is JSON. A field that is not known would be lost at the next save.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SidecarFile {
    duolife_room: u32,
    invitation: Option<String>,
    seats: [Option<SavedSeat>; 2],
    milliseconds: Speed,
    /// As RLE.
    start: Option<String>,
}

#[derive(Debug, thiserror::Error)]
enum SidecarError {
    #[error("this room's file is damaged: {0}")]
    Json(#[from] serde_json::Error),
    #[error("this room's file is of version {0}, and this Duolife reads version {VERSION}")]
    Version(u32),
    #[error("this room's file is damaged: an invitation or a key is not 32 hexadecimal digits")]
    Secret,
    #[error("the starting board in this room's file is damaged: {0}")]
    Start(String),
}

impl RoomSidecar {
    pub fn read(bytes: &[u8]) -> Result<Self, FileError> {
        let text = decoded(bytes)?;
        Self::parse(&text).map_err(FileError::new)
    }

    fn parse(text: &[u8]) -> Result<Self, SidecarError> {
        let header: SidecarHeader = serde_json::from_slice(text)?;
        if header.duolife_room != VERSION {
            return Err(SidecarError::Version(header.duolife_room));
        }
        let stored: SidecarFile = serde_json::from_slice(text)?;

        // An empty or a short one would let anyone in.
        let keys = stored.seats.iter().flatten().map(|seat| &seat.key);
        let mut secrets = keys.chain(&stored.invitation);
        if !secrets.all(|secret| is_secret(secret)) {
            return Err(SidecarError::Secret);
        }

        let mut start = None;
        if let Some(rle) = &stored.start {
            start = Some(read_start(rle)?);
        }
        Ok(Self {
            invitation: stored.invitation,
            seats: stored.seats,
            speed: stored.milliseconds.min(Speed::SLOWEST),
            start,
        })
    }

    pub fn to_text(&self) -> io::Result<String> {
        let mut start = None;
        if let Some(world) = &self.start {
            let board = Pattern::from_world(&**world);
            start = Some(board.to_text(board.native_format())?);
        }
        let stored = SidecarFile {
            duolife_room: VERSION,
            invitation: self.invitation.clone(),
            seats: self.seats.clone(),
            milliseconds: self.speed,
            start,
        };
        Ok(serde_json::to_string_pretty(&stored)? + "\n")
    }

    /// Whether the two would be written alike. Starts are only told apart by their identity.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let has_same_start = match (&self.start, &other.start) {
            (Some(own), Some(others)) => Arc::ptr_eq(own, others),
            (own, others) => own.is_none() && others.is_none(),
        };
        has_same_start
            && self.invitation == other.invitation
            && self.seats == other.seats
            && self.speed == other.speed
    }
}

fn read_start(rle: &str) -> Result<Arc<dyn World>, SidecarError> {
    let pattern: Pattern = rle.parse().map_err(damaged_start)?;
    if let Some(warning) = pattern.warnings().first() {
        return Err(damaged_start(warning));
    }
    let world = Setup::default().world_for(Some(&pattern));
    let world = world.map_err(damaged_start)?;
    check_shareable(&*world).map_err(damaged_start)?;
    Ok(world.into())
}

fn damaged_start(cause: impl ToString) -> SidecarError {
    SidecarError::Start(cause.to_string())
}
