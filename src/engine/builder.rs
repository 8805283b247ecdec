//! Fills a new layer run by run, as fast as a reader can supply runs.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::memory;
use super::tile::{SPAN, low_bits};
use super::tree::Tree;
use super::{BoardError, CellRun, Layer, MAX_TILES, Point, Rect, Strain, Tile, TileKey, TileLayer};

/// Any input may allocate this many tiles before its size has been measured.
const TRUSTED_TILES: usize = 16_384;
/// It may allocate one more tile for each this many bytes of its length.
const BYTES_PER_TILE: usize = 256;
/// The most tiles if any cell is past the tiled plane. They become a tree then, in which a lone
/// tile needs a long branch of its own.
const MAX_FAR_TILES: usize = MAX_TILES / 8;

pub struct LayerBuilder {
    /// Each with its top-left cell, which may be further out than a [`TileKey`] reaches.
    tiles: Vec<(Point, Box<Tile>)>,
    index: FxHashMap<Point, usize>,
    /// The top-left cell and the index of the tile last written. The next run is usually there.
    recent: Option<(Point, usize)>,
    /// Tiles past this many are only counted: their cells overwrite the first tile, and the layer
    /// is thrown away.
    room: Option<usize>,
    max_tiles: usize,
    /// Whether a cell is past the tiled plane.
    is_far: bool,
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
            is_far: false,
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
    pub fn push(&mut self, run: CellRun) -> Result<(), BoardError> {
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

    fn push_across_tiles(&mut self, run: CellRun) -> Result<(), BoardError> {
        if run.length > self.max_tiles as i64 * SPAN {
            return Err(BoardError::MemoryLimit);
        }
        let last = run.start.plus(Point::new(run.length - 1, 0));
        if !Rect::TILED_PLANE.contains(run.start) || !Rect::TILED_PLANE.contains(last) {
            self.admit_far_run(run.start, last)?;
        }
        let plane = if self.is_far {
            Rect::PLANE
        } else {
            Rect::TILED_PLANE
        };

        // Changing `run` itself would make every call of `push` copy it.
        let mut start = run.start;
        let mut remaining = run.length;
        while remaining > 0 {
            let x = start.x.rem_euclid(SPAN);
            let y = start.y.rem_euclid(SPAN);
            let corner = Point::new(start.x - x, start.y - y);
            let index = self.tile_index(corner)?;
            let length = remaining.min(SPAN - x);

            let (_, tile) = &mut self.tiles[index];
            tile.set(y as usize, low_bits(length) << x, Some(run.strain));

            // A tile across the plane's edge must keep taking this checked path.
            self.recent = if plane.encloses(Rect::new(corner.x, corner.y, SPAN, SPAN)) {
                Some((corner, index))
            } else {
                None
            };

            start.x += length;
            remaining -= length;
        }
        Ok(())
    }

    #[cold]
    fn admit_far_run(&mut self, first: Point, last: Point) -> Result<(), BoardError> {
        if !Rect::PLANE.contains(first) || !Rect::PLANE.contains(last) {
            return Err(BoardError::CoordinateLimit);
        }
        if self.index.len() > MAX_FAR_TILES {
            return Err(BoardError::MemoryLimit);
        }
        self.is_far = true;
        self.max_tiles = self.max_tiles.min(MAX_FAR_TILES);
        Ok(())
    }

    fn tile_index(&mut self, corner: Point) -> Result<usize, BoardError> {
        if let Some(&index) = self.index.get(&corner) {
            return Ok(index);
        }
        if self.index.len() >= self.max_tiles {
            return Err(BoardError::MemoryLimit);
        }
        memory::check_growth(self.index.len())?;
        if self.room == Some(self.tiles.len()) {
            self.index.insert(corner, 0);
            return Ok(0);
        }

        let index = self.tiles.len();
        self.index.insert(corner, index);
        self.tiles.push((corner, Box::new(Tile::EMPTY)));
        Ok(index)
    }

    pub fn finish(self) -> Layer {
        if self.is_far {
            let tiles = self.tiles.iter().map(|(corner, tile)| (*corner, &**tile));
            return Tree::of_few_tiles(tiles).into();
        }

        let mut layer = TileLayer::default();
        for (corner, tile) in self.tiles {
            layer.put(TileKey::of(corner), Arc::from(tile));
        }
        layer.into()
    }
}

impl Layer {
    pub fn from_cells(
        cells: impl IntoIterator<Item = (Point, Strain)>,
    ) -> Result<Self, BoardError> {
        let mut builder = LayerBuilder::default();
        for (start, strain) in cells {
            builder.push(CellRun {
                start,
                length: 1,
                strain,
            })?;
        }
        Ok(builder.finish())
    }
}
