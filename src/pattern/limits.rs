//! How much a reader may take in. A server sets less than a user who opens their own file.

use super::error::{Cause, MAX_FILE_BYTES, ParseError};
use crate::engine::{BoardError, Layer, LayerBuilder, MAX_TILES};

/// They hold while a file is read, so that one past them is refused before it takes the memory.
#[derive(Clone, Copy, Debug)]
pub struct ReadLimits {
    /// The longest text, out of any gzip.
    pub bytes: u64,
    /// The most tiles of cells, and again of territory.
    pub tiles: usize,
}

impl ReadLimits {
    /// As much as any board holds.
    pub const WIDEST: Self = Self {
        bytes: MAX_FILE_BYTES,
        tiles: MAX_TILES,
    };

    /// Whether cells may stay a tree, however many tiles they would fill.
    pub(super) fn allows_trees(self) -> bool {
        self.tiles >= MAX_TILES
    }

    /// The same cells as tiles.
    pub(super) fn expand(self, cells: &Layer) -> Result<Layer, Cause> {
        let push_all = |tiles: &mut LayerBuilder| cells.runs().try_for_each(|run| tiles.push(run));
        match LayerBuilder::gather_within(self.tiles, 0, push_all) {
            Ok((tiles, ())) => Ok(tiles),
            Err(BoardError::MemoryLimit) => Err(self.too_many_tiles()),
            Err(error) => Err(error.into()),
        }
    }

    /// The layer that `read` pushes from `text`.
    pub(super) fn gather<'a, T>(
        self,
        text: &[u8],
        read: impl Fn(&mut LayerBuilder) -> Result<T, ParseError<'a>>,
    ) -> Result<(Layer, T), ParseError<'a>> {
        LayerBuilder::gather_within(self.tiles, text.len(), read).map_err(|error| {
            if *error.cause == Cause::Board(BoardError::MemoryLimit) {
                self.too_many_tiles().at(error.at)
            } else {
                error
            }
        })
    }

    pub(super) fn too_many_tiles(self) -> Cause {
        if self.tiles < MAX_TILES {
            Cause::TooManyTiles { limit: self.tiles }
        } else {
            Cause::Board(BoardError::MemoryLimit)
        }
    }

    pub(super) fn too_long(self) -> Cause {
        if self.bytes < MAX_FILE_BYTES {
            Cause::TooLong { limit: self.bytes }
        } else {
            Cause::TooLarge
        }
    }
}
