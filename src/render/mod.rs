//! A world and a viewport into pixels, and pixels into PNG and GIF.

mod cached_picture;
mod canvas;
pub mod export;
mod figures;
mod near;
mod painter;
mod palette;
mod rows;
mod smooth;
mod sprites;
mod state_colors;
#[cfg(test)]
mod tests;
mod viewport;

pub use canvas::Canvas;
pub use painter::Painter;
pub use palette::{DEFAULT_COLORS, Palette, Style, mix};
#[cfg(any(test, feature = "internals"))]
pub use viewport::ViewOrigin;
pub use viewport::Viewport;
