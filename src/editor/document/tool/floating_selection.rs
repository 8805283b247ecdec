//! A selection that is being nudged or stepped through its phases, on a stopped board.
//!
//! Each change starts again from the board as it was before the first. So the selection passes
//! over other cells without harming them or picking them up, and one Undo takes it all back.

use std::sync::Arc;

use super::phases::Phases;
use crate::editor::document::Document;
use crate::editor::state::Editor;
use crate::engine::{BoardError, Point, Rect};
use crate::session::BoardView;
use crate::world::Change;

#[derive(Clone, Debug)]
pub struct FloatingSelection {
    before: BoardView,
    /// Where the selection was on that board.
    source: Rect,
    pub phases: Phases,
    pub offset: Point,
    /// The selection that it has left. None before the first change.
    selection: Option<Rect>,
}

impl FloatingSelection {
    /// The one that is under way, if nothing else has been done to the document since.
    pub fn under_way(document: &Document) -> Option<&Self> {
        let floating = document.floating()?;
        (floating.selection == document.selection()).then_some(floating)
    }

    /// The one under way, or else a new one. None while the board in view may be out of date.
    pub fn of_selection(document: &Document) -> Option<Self> {
        if let Some(floating) = Self::under_way(document) {
            return Some(floating.clone());
        }
        if !document.session().is_at_rest() {
            return None;
        }

        let source = document.selection()?;
        Some(Self {
            before: document.board().clone(),
            source,
            phases: Phases::of(Arc::new(document.board().preview(source))),
            offset: Point::default(),
            selection: None,
        })
    }

    pub fn source(&self) -> Rect {
        self.source
    }

    pub fn changed(mut self, change: Change) -> Result<Self, BoardError> {
        let clip = self.phases.present().changed(change)?;
        self.phases = Phases::numbered(Arc::new(clip), self.phases.number());
        Ok(self)
    }

    /// Shows the selection on the board as it has been changed, unless it has run into an edge.
    pub fn put_down(mut self, editor: &mut Editor) {
        let clip = self.phases.present().clone();
        let cells = clip.bounds().unwrap_or(clip.frame()).moved(self.offset);
        if !self.before.grid().extent().encloses(cells) {
            editor.say("The selection has reached the edge of the board.");
            return;
        }

        if self.selection.is_none() {
            editor.front_mut().begin_gesture();
        }
        let frame = clip.frame().moved(self.offset);
        if !clip.is_empty() {
            editor.edit_in_gesture(self.before.exchange(self.source, clip, self.offset));
        }

        let document = editor.front_mut();
        document.select(Some(frame));
        self.selection = document.selection();
        document.set_floating(self);
    }
}
