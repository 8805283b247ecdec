//! The rooms of a server, as a visitor is told of them.

use serde::{Deserialize, Serialize};

use super::Player;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomName {
    pub id: u32,
    pub name: String,
}

/// One line of the list of rooms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomListing {
    pub id: u32,
    pub name: String,
    /// Relative to the first room's link.
    pub path: String,
    pub players: [Option<Player>; 2],
    pub watchers: usize,
    pub free_seats: usize,
    pub dueling: bool,
}
