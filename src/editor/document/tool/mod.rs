//! What a document's pointer is busy with.

pub mod floating_selection;
pub mod held_shape;
pub mod move_draft;
pub mod phases;
pub mod pointer;
pub mod toolbox;

pub use floating_selection::FloatingSelection;
use held_shape::HeldShape;
use move_draft::MoveDraft;
pub use toolbox::{Mode, Toolbox};

use crate::editor::tools::Stroke;
use crate::engine::Point;

#[derive(Clone, Debug)]
pub enum Tool {
    Idle,
    Stroking(Stroke),
    /// A rectangle is being dragged out from this cell.
    Selecting(Point),
    /// The selection is being dragged by this cell.
    Moving(Point),
    Holding(HeldShape),
    /// A move of a duel is being marked out.
    Marking(MoveDraft),
}

impl Tool {
    /// Whether it lasts only as long as a button is down.
    pub fn is_drag(&self) -> bool {
        matches!(
            self,
            Self::Stroking(_) | Self::Selecting(_) | Self::Moving(_)
        )
    }

    /// Whether it has something that Escape can drop.
    pub fn can_be_dropped(&self) -> bool {
        matches!(
            self,
            Self::Stroking(_) | Self::Holding(_) | Self::Marking(_)
        )
    }

    pub fn drop_draft(&mut self) {
        if matches!(self, Self::Marking(_)) {
            *self = Self::Idle;
        }
    }
}
