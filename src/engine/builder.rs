//! Fills a new layer run by run, as fast as a reader can supply runs.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tile::{SPAN, low_bits};
use super::{BoardError, Key, Layer, MAX_COORDINATE, MAX_TILES, Point, Rect, Run, Tile};

/// Any input may take this many tiles on trust.
const TRUSTED_TILES: usize = 16_384;
/// It is trusted with one more tile for each this many bytes of its length.
const BYTES_PER_TILE: usize = 256;

pub struct LayerBuilder {
    tiles: Vec<(Key, Box<Tile>)>,
    index: FxHashMap<Key, usize>,
    /// The top-left cell and the index of the tile last written. The next run is usually there.
    recent: Option<(Point, usize)>,
    /// Tiles past this many are only counted: their cells are scribbled on the first one.
    room: Option<usize>,
    max_tiles: usize,
}

impl Default for LayerBuilder {
    fn default() -> Self {
        Self::within(MAX_TILES)
    }
}

impl LayerBuilder {
    fn within(max_tiles: usize) -> Self {
        Self {
            tiles: Vec::new(),
            index: FxHashMap::default(),
            recent: None,
            room: None,
            max_tiles: max_tiles.min(MAX_TILES),
        }
    }

    /// The layer that `read` pushes from an input of `length` bytes.
    ///
    /// A short input can ask for far more tiles than the limit. So those past what its length
    /// accounts for are only counted, and it is read again once they are known to fit.
    pub fn gather<T, E>(
        length: usize,
        read: impl Fn(&mut Self) -> Result<T, E>,
    ) -> Result<(Layer, T), E> {
        Self::gather_within(MAX_TILES, length, read)
    }

    /// The same, with the memory limit at `max_tiles`.
    pub fn gather_within<T, E>(
        max_tiles: usize,
        length: usize,
        read: impl Fn(&mut Self) -> Result<T, E>,
    ) -> Result<(Layer, T), E> {
        let mut builder = Self {
            room: Some(TRUSTED_TILES + length / BYTES_PER_TILE),
            ..Self::within(max_tiles)
        };
        let mut outcome = read(&mut builder)?;

        let has_skipped_tiles = builder.index.len() > builder.tiles.len();
        if has_skipped_tiles {
            builder = Self::within(max_tiles);
            outcome = read(&mut builder)?;
        }
        Ok((builder.finish(), outcome))
    }

    #[inline]
    pub fn push(&mut self, run: Run) -> Result<(), BoardError> {
        if let Some((corner, index)) = self.recent {
            let x = run.start.x.wrapping_sub(corner.x);
            let y = run.start.y.wrapping_sub(corner.y);
            if (0..SPAN).contains(&x) && (0..SPAN).contains(&y) && run.length <= SPAN - x {
                let (_, tile) = &mut self.tiles[index];
                tile.set(y as usize, low_bits(run.length) << x, Some(run.strain));
                return Ok(());
            }
        }
        self.push_across_tiles(run)
    }

    fn push_across_tiles(&mut self, run: Run) -> Result<(), BoardError> {
        if run.length > self.max_tiles as i64 * SPAN {
            return Err(BoardError::MemoryLimit);
        }
        if !Rect::PLANE.contains(run.start) || run.start.x + run.length - 1 > MAX_COORDINATE {
            return Err(BoardError::CoordinateLimit);
        }

        // Changing `run` itself would make every call of `push` copy it.
        let mut start = run.start;
        let mut remaining = run.length;
        while remaining > 0 {
            let key = Key::of(start);
            let index = self.tile_index(key)?;
            let corner = key.corner();
            let x = start.x - corner.x;
            let y = start.y - corner.y;
            let length = remaining.min(SPAN - x);

            let (_, tile) = &mut self.tiles[index];
            tile.set(y as usize, low_bits(length) << x, Some(run.strain));

            // A tile across the coordinate limit must keep taking this checked path.
            self.recent = if Rect::PLANE.encloses(key.rect()) {
                Some((corner, index))
            } else {
                None
            };

            start.x += length;
            remaining -= length;
        }
        Ok(())
    }

    fn tile_index(&mut self, key: Key) -> Result<usize, BoardError> {
        if let Some(&index) = self.index.get(&key) {
            return Ok(index);
        }
        if self.index.len() >= self.max_tiles {
            return Err(BoardError::MemoryLimit);
        }
        if self.room == Some(self.tiles.len()) {
            self.index.insert(key, 0);
            return Ok(0);
        }

        let index = self.tiles.len();
        self.index.insert(key, index);
        self.tiles.push((key, Box::new(Tile::EMPTY)));
        Ok(index)
    }

    pub fn finish(self) -> Layer {
        let mut layer = Layer::default();
        for (key, tile) in self.tiles {
            layer.put(key, Arc::from(tile));
        }
        layer
    }
}
