//! Duels at a shared board, which are played beside it.

use crate::engine::{Rules, Strain};
use crate::game::DuelKind;

/// What goes on beside a shared board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoomDuels {
    pub challenge: Option<PendingChallenge>,
    /// Whether there is a duel that this editor is not at.
    pub is_one_elsewhere: bool,
}

/// A duel that waits for the other player's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingChallenge {
    pub by: Strain,
    pub kind: DuelKind,
    pub size: (u32, u32),
    pub budget: u64,
    pub rules: Rules,
    pub is_rematch: bool,
}

/// What someone at a shared board asks of its duels, apart from playing in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuelRequest {
    Accept,
    /// Turns a challenge down, or withdraws one's own.
    Decline,
    Resign,
    Rematch,
    /// Goes from the duel to the board.
    Leave,
    /// Goes from the board to the duel.
    Join,
}
