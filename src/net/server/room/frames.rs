//! A cache of the encoded tiles of a room's recent worlds, so that each is encoded only once.
//!
//! An [`EncodedFrame`] holds the tiles of one world. A watcher refers only weakly to the frame that
//! it is being sent, and the [`FrameCache`] keeps a fixed number. That bounds the memory, however
//! many watchers stall at different generations.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, Weak};

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;

use crate::engine::{Tile, TileKey};
use crate::net::tiles;
use crate::world::World;

/// A frame of the densest board is about 1.2 MB.
pub const MAX_FRAMES: usize = 12;

/// A tile as it is sent.
pub struct EncodedTile {
    pub bytes: Vec<u8>,
    /// Lets a socket remember what its client has, without keeping it.
    pub digest: u64,
}

impl EncodedTile {
    pub fn new(key: TileKey, tile: &Tile) -> Self {
        let bytes = tiles::encode_tile(key, tile);
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        let digest = hasher.finish();
        Self { bytes, digest }
    }
}

/// Which of a board's two layers a tile is from.
#[derive(Clone, Copy)]
pub enum LayerKind {
    Cells,
    Territory,
}

/// The tiles of one world that have been needed so far.
pub struct EncodedFrame {
    /// Tells which world it is of, without keeping that alive.
    world: Weak<dyn World>,
    layers: [Mutex<FxHashMap<TileKey, EncodedTile>>; 2],
}

impl EncodedFrame {
    pub fn tiles(&self, kind: LayerKind) -> MutexGuard<'_, FxHashMap<TileKey, EncodedTile>> {
        self.layers[kind as usize].lock()
    }

    fn is_of(&self, world: &Arc<dyn World>) -> bool {
        std::ptr::addr_eq(self.world.as_ptr(), Arc::as_ptr(world))
    }
}

#[derive(Default)]
pub struct FrameCache {
    /// Oldest first.
    kept: Mutex<VecDeque<Arc<EncodedFrame>>>,
}

impl FrameCache {
    pub fn of(&self, world: &Arc<dyn World>) -> Arc<EncodedFrame> {
        let mut kept = self.kept.lock();
        if let Some(frame) = kept.iter().find(|frame| frame.is_of(world)) {
            return frame.clone();
        }

        // The newest stays in any case, since a board and a duel may be on view side by side.
        let newest = kept.pop_back();
        kept.retain(|frame| Arc::weak_count(frame) > 0);
        kept.extend(newest);
        if kept.len() == MAX_FRAMES {
            kept.pop_front();
        }

        let frame = Arc::new(EncodedFrame {
            world: Arc::downgrade(world),
            layers: Default::default(),
        });
        kept.push_back(frame.clone());
        frame
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Board, Grid};

    fn new_world() -> Arc<dyn World> {
        Arc::new(Board::new(Grid::UNBOUNDED))
    }

    #[test]
    fn visitors_of_one_world_share_its_frame() {
        let frames = FrameCache::default();
        let world = new_world();

        assert!(Arc::ptr_eq(&frames.of(&world), &frames.of(&world)));
        assert!(!Arc::ptr_eq(&frames.of(&world), &frames.of(&new_world())));
    }

    #[test]
    fn a_slow_watchers_frame_outlasts_any_number_that_nobody_waits_for() {
        let frames = FrameCache::default();
        let awaited = Arc::downgrade(&frames.of(&new_world()));

        for _ in 0..10 * MAX_FRAMES {
            frames.of(&new_world());
        }

        assert!(awaited.upgrade().is_some());
    }

    #[test]
    fn stalled_watchers_keep_only_so_many_frames() {
        let frames = FrameCache::default();
        let mut awaited = Vec::new();

        for _ in 0..250 {
            awaited.push(Arc::downgrade(&frames.of(&new_world())));
        }

        assert_eq!(awaited.iter().filter_map(Weak::upgrade).count(), MAX_FRAMES);
    }
}
