//! What the pointer does on the board: draw, erase, select, pan, place a shape, or mark a move.

mod adjusting;
mod facts;
mod forecast;
mod gestures;
mod overhang;
mod placing;
mod stroke;

pub use crate::editor::document::tool::Tool;
pub use crate::editor::document::tool::floating_selection::FloatingSelection;
pub use crate::editor::document::tool::held_shape::HeldShape;
pub use crate::editor::document::tool::phases::Direction;
pub use crate::editor::document::tool::pointer::{Button, Pointer};
pub use crate::editor::document::tool::toolbox::Mode;
pub use adjusting::{nudge, rework, step_phase};
pub use facts::ShapeFacts;
pub use forecast::{FURTHEST_FORECAST, Forecast, Forecaster, next_distance, update_forecast};
pub use gestures::{Cursor, Gesture, cursor, handle, move_offset, pointer_cell};
pub use overhang::{Overhang, grown_size, resolve};
pub use placing::take_rules_if_untouched;
pub use placing::{held_corner, put_down, take, take_pasted, take_pattern};
pub use stroke::{Stroke, held_cells, pen_of};
