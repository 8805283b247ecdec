//! The *count* is the tracking of territory and the search for a repeat, which both need every
//! generation. It is what the command Count from Here restarts.
//!
//! A board is *counted* while it tracks territory. A leap *suspends* the count, and so do cells that
//! tiles cannot hold. It stays suspended in every generation that is stepped from there.

use crate::engine::{Board, BoardError, Progress};
use crate::world::World;

/// A goal this many generations past the last counted one is still reached one by one.
pub const FURTHEST_COUNTED_GOAL: u64 = 100_000;

/// It is never true of a world without a contest, which has no count.
pub fn is_suspended(world: &dyn World) -> bool {
    world.contest().is_some() && world.owners().is_none()
}

pub fn suspend(world: &mut dyn World) -> Result<(), BoardError> {
    match world.contest_mut() {
        Some(contest) => contest.board_mut().set_territory(None),
        None => Ok(()),
    }
}

/// Counts a world from here on if it can be, and suspends its count if not.
pub fn resume_or_suspend(world: &mut dyn World) {
    let Some(contest) = world.contest_mut() else {
        return;
    };
    let board = contest.board_mut();
    if !exceeds_tiles(board) {
        board.track_territory();
    } else if let Err(error) = board.set_territory(None) {
        tracing::error!(%error, "a board's territory could not be dropped");
    }
}

/// Whether the cells are a tree that is too large or too far out to become tiles by itself.
fn exceeds_tiles(board: &Board) -> bool {
    let cells = board.layer();
    cells.tree().is_some() && cells.clone().normalized().tree().is_some()
}

/// The world with a count that begins now: each strain's territory is its live cells.
pub fn restarted(world: &dyn World) -> Result<Box<dyn World>, BoardError> {
    let mut record = world.record();
    let Ok(tiles) = record.cells.to_tiles(&Progress::default()) else {
        return Err(BoardError::TooLargeToCount);
    };
    record.territory = Some(tiles.clone());
    record.cells = tiles;
    record.build()
}
