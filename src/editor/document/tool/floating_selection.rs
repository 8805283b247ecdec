//! A selection that is being nudged or stepped through its phases, on a stopped board.
//!
//! Each change starts again from the board as it was before the first. So the selection passes
//! over other cells without harming them or picking them up, and one Undo takes it all back.

use std::sync::Arc;

use super::phases::Phases;
use crate::engine::{BoardError, Point, Rect};
use crate::session::BoardView;
use crate::world::Change;

#[derive(Clone, Debug)]
pub struct FloatingSelection {
    /// The board before the first change.
    pub before: BoardView,
    /// Where the selection was on that board.
    pub source: Rect,
    pub phases: Phases,
    pub offset: Point,
    /// The document's selection after the latest change. None before the first.
    pub selection: Option<Rect>,
}

impl FloatingSelection {
    pub fn new(board: &BoardView, source: Rect) -> Self {
        Self {
            before: board.clone(),
            source,
            phases: Phases::of(Arc::new(board.preview(source))),
            offset: Point::default(),
            selection: None,
        }
    }

    pub fn changed(mut self, change: Change) -> Result<Self, BoardError> {
        let clip = self.phases.present().changed(change)?;
        self.phases = Phases::numbered(Arc::new(clip), self.phases.number());
        Ok(self)
    }
}
