//! What Follow is after, and where that is now.

use std::ops::RangeInclusive;

use super::cached_bounds::CachedBounds;
use super::trajectory::Trajectory;
use crate::engine::Rect;
use crate::lab::Period;
use crate::session::{BoardView, Revision, Session};

/// The cells to keep in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowedArea {
    LiveCells(Rect),
    Ship(Rect),
}

/// What the user should hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowEvent {
    /// A ship is being followed, for the first time or again.
    Found(Period),
    /// The ship was last seen in this generation.
    Lost(u64),
}

pub struct Follower {
    target: FollowTarget,
    /// These two are as the last update left them, so that the user's changes can be told.
    selection: Option<Rect>,
    revision: Revision,
}

enum FollowTarget {
    LiveCells(CachedBounds),
    Ship(FollowedShip),
}

impl Follower {
    /// It follows the live cells, until an update finds a ship selected.
    pub fn new(session: &Session) -> Self {
        Self {
            target: FollowTarget::LiveCells(CachedBounds::of(session.board())),
            selection: None,
            revision: session.revision(),
        }
    }

    /// None while there is nothing to see.
    pub fn target(&self) -> Option<FollowedArea> {
        match &self.target {
            FollowTarget::LiveCells(bounds) => bounds.area.map(FollowedArea::LiveCells),
            FollowTarget::Ship(ship) => ship.area.map(FollowedArea::Ship),
        }
    }

    /// Catches up with the board, and moves a ship's selection along with it.
    pub fn update(
        &mut self,
        session: &Session,
        selection: &mut Option<Rect>,
    ) -> Option<FollowEvent> {
        // An edit may have moved the selection already, and the cells not yet.
        if session.has_pending_edits() {
            return None;
        }
        let board = session.board();
        let is_edited = session.revision() != self.revision;
        let is_reselected = *selection != self.selection;

        let mut event = None;
        if is_reselected || (is_edited && self.has_missing_ship(board)) {
            event = self.search(board, *selection, is_reselected);
        }

        match &mut self.target {
            FollowTarget::LiveCells(bounds) => {
                if is_edited || !bounds.holds_for(board) {
                    *bounds = CachedBounds::of(board);
                }
            }
            FollowTarget::Ship(ship) => {
                if is_edited {
                    ship.lifetime = ANY_GENERATION;
                }
                event = ship.update(board).or(event);
                if ship.is_selected {
                    let whole = board.grid().extent();
                    *selection = ship.area.and_then(|area| area.intersection(whole));
                }
            }
        }

        self.selection = *selection;
        self.revision = session.revision();
        event
    }

    fn has_missing_ship(&self, board: &BoardView) -> bool {
        matches!(&self.target, FollowTarget::Ship(ship) if !ship.trajectory.is_on(board))
    }

    /// Takes up the ship in the selection: another one, or the same after it was turned.
    fn search(
        &mut self,
        board: &BoardView,
        selection: Option<Rect>,
        is_reselected: bool,
    ) -> Option<FollowEvent> {
        if let Some(trajectory) = selection.and_then(|area| Trajectory::find(board, area)) {
            let period = trajectory.period();
            self.target = FollowTarget::Ship(FollowedShip::new(trajectory, board));
            return Some(FollowEvent::Found(period));
        }
        if is_reselected && let FollowTarget::Ship(ship) = &mut self.target {
            ship.is_selected = false;
        }
        None
    }
}

const ANY_GENERATION: RangeInclusive<u64> = 0..=u64::MAX;

/// A ship that is followed. Once lost it is still looked for, since the user may go back.
struct FollowedShip {
    trajectory: Trajectory,
    /// Where it is, unless it is lost.
    area: Option<Rect>,
    last_seen: u64,
    /// Outside these generations it is known to be missing, so other cells cannot pass for it.
    lifetime: RangeInclusive<u64>,
    is_selected: bool,
}

impl FollowedShip {
    fn new(trajectory: Trajectory, board: &BoardView) -> Self {
        Self {
            area: Some(trajectory.area_on(board)),
            trajectory,
            last_seen: board.generation(),
            lifetime: ANY_GENERATION,
            is_selected: true,
        }
    }

    fn update(&mut self, board: &BoardView) -> Option<FollowEvent> {
        let now = board.generation();
        if self.lifetime.contains(&now) && self.trajectory.is_on(board) {
            self.last_seen = now;
            let before = self.area.replace(self.trajectory.area_on(board));
            return before
                .is_none()
                .then_some(FollowEvent::Found(self.trajectory.period()));
        }

        let (first, last) = self.lifetime.clone().into_inner();
        if now > self.last_seen {
            self.lifetime = first..=last.min(now - 1);
        } else if now < self.last_seen {
            self.lifetime = first.max(now + 1)..=last;
        }
        self.area.take().map(|_| FollowEvent::Lost(self.last_seen))
    }
}
