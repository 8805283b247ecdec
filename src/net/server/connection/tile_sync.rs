//! Keeps one client's copy of a layer up to date.
//!
//! A [`TileSync`] remembers which tiles the client has, and finds the [`TileChanges`] that it
//! lacks. They go out in *pieces*, since a socket buffers a whole message until it is read.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{Layer, Rect, Tile, TileKey, TileLayer};
use crate::net::server::room::frames::{EncodedFrame, EncodedTile, LayerKind};

/// A piece ends with the tile that takes it past this.
const PIECE_BYTES: usize = 32 << 10;

/// The part of a layer that a client is to have.
#[derive(Clone, Copy)]
pub struct VisibleLayer<'a> {
    pub layer: &'a Layer,
    pub view: Rect,
    /// No cell is outside this, so a view that ends here cuts nothing off a tile.
    pub board: Rect,
}

pub struct TileSync {
    kind: LayerKind,
    /// The digest of each tile that the client has.
    sent: FxHashMap<TileKey, u64>,
    /// Where the last update was cut short. The next starts there, so that each tile has a turn.
    resume_at: Option<TileKey>,
}

/// The tiles of one update that have yet to be sent.
#[derive(Default)]
pub struct TileChanges {
    frame: Weak<EncodedFrame>,
    keys: VecDeque<TileKey>,
    /// The tiles that the view cuts through, which nobody else has a use for.
    clipped: FxHashMap<TileKey, EncodedTile>,
    gone: FxHashSet<TileKey>,
}

impl TileChanges {
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }
}

impl TileSync {
    pub fn new(kind: LayerKind) -> Self {
        Self {
            kind,
            sent: FxHashMap::default(),
            resume_at: None,
        }
    }

    /// Finds the tiles that the client lacks. `frame` is of the world that the layer is from.
    pub fn changes(&mut self, frame: &Arc<EncodedFrame>, visible: VisibleLayer<'_>) -> TileChanges {
        let mut changed = Vec::new();
        let mut clipped = FxHashMap::default();
        let mut gone: FxHashSet<TileKey> = self.sent.keys().copied().collect();

        // A view is small, or is of a layer that is, so its tiles are always within the limits.
        let tiles = visible
            .layer
            .tiled_in(visible.view)
            .unwrap_or_else(|error| {
                tracing::error!(%error, "cannot cut a view into tiles");
                Default::default()
            });
        let mut shared = frame.tiles(self.kind);
        for (key, tile) in tiles.tiles_in(visible.view) {
            let on_board = key.rect().intersection(visible.board).unwrap_or_default();
            let encoded = if visible.view.encloses(on_board) {
                shared
                    .entry(key)
                    .or_insert_with(|| EncodedTile::new(key, tile))
            } else if let Some(encoded) = clip(&tiles, visible.view, key) {
                clipped.entry(key).or_insert(encoded)
            } else {
                continue;
            };

            gone.remove(&key);
            if self.sent.get(&key) != Some(&encoded.digest) {
                changed.push(key);
            }
        }
        drop(shared);

        gone.shrink_to_fit();
        changed.extend(&gone);
        changed.sort_unstable();
        if let Some(resume_at) = self.resume_at.take() {
            let before = changed.partition_point(|&key| key < resume_at);
            changed.rotate_left(before);
        }
        TileChanges {
            frame: Arc::downgrade(frame),
            keys: changed.into(),
            clipped,
            gone,
        }
    }

    /// The next message of an update. There is none at its end, or once its frame is gone.
    pub fn next_piece(&mut self, changes: &mut TileChanges) -> Option<Vec<u8>> {
        let first = *changes.keys.front()?;
        let Some(frame) = changes.frame.upgrade() else {
            self.resume_at = Some(first);
            return None;
        };

        let shared = frame.tiles(self.kind);
        let mut piece = Vec::new();
        while piece.len() < PIECE_BYTES
            && let Some(key) = changes.keys.pop_front()
        {
            if changes.gone.contains(&key) {
                piece.extend(EncodedTile::new(key, &Tile::EMPTY).bytes);
                self.sent.remove(&key);
            } else if let Some(encoded) = changes.clipped.get(&key).or(shared.get(&key)) {
                piece.extend_from_slice(&encoded.bytes);
                self.sent.insert(key, encoded.digest);
            }
        }
        Some(piece)
    }
}

/// The part of a tile that is in view, unless nothing lives there.
fn clip(tiles: &TileLayer, view: Rect, key: TileKey) -> Option<EncodedTile> {
    let part = tiles.within(key.rect().intersection(view)?);
    Some(EncodedTile::new(key, part.tile(key)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Board, Grid, Soup};
    use crate::net::server::room::frames::FrameCache;
    use crate::net::tiles;
    use crate::world::World;

    const AREA: Rect = Rect::new(-200, -200, 500, 500);

    struct TestClient {
        sync: TileSync,
        cells: Layer,
    }

    impl TestClient {
        fn new() -> Self {
            Self {
                sync: TileSync::new(LayerKind::Cells),
                cells: Layer::default(),
            }
        }

        /// Takes an update, whose frame is dropped after some pieces. Gives their lengths.
        fn update(&mut self, layer: &Layer, view: Rect, max_pieces: usize) -> Vec<usize> {
            let world: Arc<dyn World> = Arc::new(Board::new(Grid::UNBOUNDED));
            let frame = FrameCache::default().of(&world);
            let board = Rect::PLANE;
            let mut changes = self
                .sync
                .changes(&frame, VisibleLayer { layer, view, board });

            let mut kept = Some(frame);
            let mut lengths = Vec::new();
            while let Some(piece) = self.sync.next_piece(&mut changes) {
                tiles::decode(&piece, &mut self.cells).unwrap();
                lengths.push(piece.len());
                kept.take_if(|_| lengths.len() == max_pieces);
            }
            lengths
        }
    }

    fn soup(density: f64, seed: u64) -> Layer {
        Soup::new(density, seed).cells(AREA).unwrap()
    }

    #[test]
    fn a_client_ends_up_with_exactly_the_cells_in_view() {
        let views = [AREA, Rect::new(-7, 5, 100, 61), Rect::new(250, 250, 99, 99)];
        let mut client = TestClient::new();

        for density in [0.4, 0.001, 0.0, 0.9] {
            let layer = soup(density, 1);
            for view in views {
                client.update(&layer, view, usize::MAX);
                assert_eq!(client.cells, layer.within(view));
            }
        }
    }

    #[test]
    fn cells_that_have_not_changed_are_not_sent_again() {
        let mut client = TestClient::new();
        client.update(&soup(0.4, 1), AREA, usize::MAX);

        assert!(client.update(&soup(0.4, 1), AREA, usize::MAX).is_empty());
    }

    #[test]
    fn a_large_update_comes_in_small_pieces() {
        let lengths = TestClient::new().update(&soup(0.4, 1), AREA, usize::MAX);

        assert!(lengths.len() > 1);
        assert!(lengths.iter().all(|&length| length < PIECE_BYTES + 1024));
    }

    #[test]
    fn updates_that_are_all_cut_short_still_reach_every_tile() {
        let mut client = TestClient::new();

        for seed in 1..=3 {
            assert_eq!(client.update(&soup(0.4, seed), AREA, 1).len(), 1);
        }

        assert_eq!(client.cells.slot_count(), soup(0.4, 1).slot_count());
    }
}
