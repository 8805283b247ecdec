//! A few evenly spaced frames of a run, from which a GIF can be made at once, wherever the run is
//! stopped.
//!
//! The full GIF cannot be drawn as the run goes: its spacing depends on where the run ends, and
//! its framing on everywhere that the life will reach.

use std::io::{self, Write};

use super::{Animation, GIF_SIDE, framing};
use crate::engine::Rect;
use crate::render::Style;
use crate::world::World;

/// Few enough to draw in a moment.
const MAX_FRAMES: usize = 32;
/// Large boards get fewer frames.
const MEMORY_BUDGET: usize = 64 << 20;

pub struct KeyFrames {
    /// The start, and every `stride` generations after it.
    frames: Vec<Box<dyn World>>,
    stride: u64,
}

impl KeyFrames {
    pub fn new(start: &dyn World) -> Self {
        Self {
            frames: vec![start.snapshot()],
            stride: 1,
        }
    }

    pub fn start(&self) -> &dyn World {
        &*self.frames[0]
    }

    pub fn generations_to_next_frame(&self, world: &dyn World) -> u64 {
        self.stride - self.generations_since_frame(world)
    }

    fn generations_since_frame(&self, world: &dyn World) -> u64 {
        (world.generation() - self.start().generation()) % self.stride
    }

    /// Keeps a world that has just been stepped, if a frame is due.
    pub fn record(&mut self, world: &dyn World) {
        if self.generations_since_frame(world) != 0 {
            return;
        }
        self.frames.push(world.snapshot());

        let affordable = MEMORY_BUDGET / world.bytes_beyond(None).max(1);
        if self.frames.len() > affordable.min(MAX_FRAMES) {
            let frames = std::mem::take(&mut self.frames);
            self.frames = frames.into_iter().step_by(2).collect();
            self.stride = self.stride.saturating_mul(2);
        }
    }

    /// Writes a GIF of the frames that were kept, which ends with `end`.
    pub fn write(&self, end: &dyn World, style: Style, output: &mut dyn Write) -> io::Result<()> {
        let mut worlds = Vec::new();
        for frame in &self.frames {
            if frame.generation() < end.generation() {
                worlds.push(&**frame);
            }
        }
        worlds.push(end);

        let extents = worlds.iter().filter_map(|world| world.extent());
        let area = end.grid().rect().or(extents.reduce(Rect::union));

        let mut animation = Animation::new(framing(area, end, GIF_SIDE), style, output)?;
        for world in worlds {
            animation.add(world)?;
        }
        animation.finish()
    }
}
