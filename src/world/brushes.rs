//! What a world lets the user draw.

use super::{CellState, state_of};
use crate::engine::Strain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brushes {
    /// Each user draws their own strain. A click erases their own cell and takes over the other's.
    Strains,
    /// State 1 is drawn. A click erases a live cell, whatever its state.
    Single,
    /// Each state up to `last` is a brush. Clicks go from the brush's state to `last`, and then
    /// erase.
    InTurn { last: CellState },
}

impl Brushes {
    /// What `user` draws on an empty cell.
    pub fn drawn(self, user: Strain) -> CellState {
        match self {
            Self::Strains => state_of(Some(user)),
            Self::Single | Self::InTurn { .. } => 1,
        }
    }

    /// The states that the user can choose between, where the user does not decide it.
    pub fn choices(self) -> Vec<CellState> {
        match self {
            Self::InTurn { last } => (1..=last).collect(),
            Self::Strains | Self::Single => Vec::new(),
        }
    }

    /// What a click with a brush turns a cell in `state` into.
    pub fn clicked(self, state: CellState, brush: CellState) -> CellState {
        match self {
            Self::Strains if state != brush => brush,
            Self::Single if state == 0 => brush,
            Self::InTurn { last } if state < last => brush.max(state + 1),
            _ => 0,
        }
    }

    /// What a drag with a brush turns a cell in `state` into.
    pub fn dragged(self, state: CellState, brush: CellState) -> CellState {
        match self {
            Self::InTurn { .. } => brush.max(state),
            _ if state == 0 => brush,
            _ => state,
        }
    }
}
