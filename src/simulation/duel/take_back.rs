//! The boards that one strain of a duel can go back to.

use std::collections::VecDeque;

use crate::engine::{Board, Point};
use crate::simulation::edit::Edit;

/// More than a Turns duel has rounds. It bounds what a builder can make a server keep.
const MAX_STEPS: usize = 256;

#[derive(Debug, Default)]
pub struct TakeBackStack {
    /// The board as the strain saw it before each of its moves or strokes, oldest first.
    boards: VecDeque<Board>,
    /// Identifies the latest stroke, so that its later pieces join its step.
    stroke: Option<StrokeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum StrokeId {
    Gesture(u64),
    /// A guest's drag has no number, but each of its pieces begins where the last one ended.
    EndedAt(Point),
}

impl TakeBackStack {
    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    /// Begins a step that leads back to `before`.
    pub fn push(&mut self, before: Board) {
        if self.boards.len() == MAX_STEPS {
            self.boards.pop_front();
        }
        self.boards.push_back(before);
        self.stroke = None;
    }

    /// Records an edit of an army. The pieces of one drag make one step.
    pub fn push_edit(&mut self, before: Board, edit: &Edit, gesture: Option<u64>) {
        let path = match edit {
            Edit::Draw(path) | Edit::Erase(path) => path.as_slice(),
            _ => &[],
        };
        let stroke_at = |cell: Option<&Point>| match gesture {
            Some(number) => Some(StrokeId::Gesture(number)),
            None => cell.copied().map(StrokeId::EndedAt),
        };

        let continues_stroke = self.stroke.is_some() && self.stroke == stroke_at(path.first());
        if !continues_stroke {
            self.push(before);
        }
        self.stroke = stroke_at(path.last());
    }

    pub fn pop(&mut self) -> Option<Board> {
        self.stroke = None;
        self.boards.pop_back()
    }
}
