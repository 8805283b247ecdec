//! The last picture of a huge board, kept for the frames in which only the panels change.

use std::sync::{Arc, Weak};

use super::canvas::Pixel;
use super::{Canvas, Style, Viewport};
use crate::engine::Rect;
use crate::world::World;

pub struct CachedPicture {
    /// Weak, so that the window's thread never has to free a huge board.
    world: Weak<dyn World>,
    view: Viewport,
    style: Style,
    frame: Rect,
    pixels: Vec<Pixel>,
}

impl CachedPicture {
    /// Keeps what has just been painted on a canvas.
    pub fn of(
        world: &Arc<dyn World>,
        view: Viewport,
        style: Style,
        canvas: &mut Canvas<'_>,
    ) -> Self {
        let frame = canvas.frame();
        let mut pixels = Vec::with_capacity(frame.area() as usize);
        for y in 0..frame.height {
            pixels.extend_from_slice(canvas.row_in(frame, y));
        }
        Self {
            world: Arc::downgrade(world),
            view,
            style,
            frame,
            pixels,
        }
    }

    pub fn shows(&self, world: &Arc<dyn World>, view: Viewport, style: Style, frame: Rect) -> bool {
        let is_same_world = self.world.ptr_eq(&Arc::downgrade(world));
        is_same_world && self.view == view && self.style == style && self.frame == frame
    }

    /// Paints it again, on a canvas of the same size.
    pub fn paint(&self, canvas: &mut Canvas<'_>) {
        let rows = self.pixels.chunks_exact(self.frame.width.max(1) as usize);
        for (row, y) in rows.zip(0..) {
            canvas.row_in(self.frame, y).copy_from_slice(row);
        }
    }
}
