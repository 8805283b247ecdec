//! What the pointer does on the board: draw, erase, select, pan, place a shape, or mark a move.

mod adjusting;
mod carry;
mod draft;
mod facts;
mod forecast;
mod gestures;
mod hand;
mod overhang;
mod phases;
mod placing;
mod pointer;
mod stroke;
mod tool;
mod toolbox;

pub use adjusting::{nudge, rework, step_phase};
pub use carry::FloatingSelection;
pub use facts::ShapeFacts;
pub use forecast::{FURTHEST_FORECAST, Forecast, Forecaster, next_distance, update_forecast};
pub use gestures::{Cursor, Gesture, cursor, handle, move_offset, pointer_cell};
pub use hand::HeldShape;
pub use overhang::{Overhang, grown_size, resolve};
pub use phases::Direction;
pub use placing::take_rules_if_untouched;
pub use placing::{held_corner, put_down, take, take_pasted, take_pattern};
pub use pointer::{Button, Pointer};
pub use stroke::{held_cells, pen_of};
pub use tool::Tool;
pub use toolbox::{Mode, Toolbox};
