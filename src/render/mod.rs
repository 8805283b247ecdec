//! A world and a viewport into pixels, and pixels into PNG and GIF.

mod canvas;
pub(crate) mod export;
mod overview;
mod painter;
mod palette;
#[cfg(test)]
mod tests;
mod viewport;

pub(crate) use canvas::Canvas;
pub(crate) use painter::{Painter, Style};
pub(crate) use palette::{DEFAULT_COLORS, Palette, mix};
pub(crate) use viewport::Viewport;
