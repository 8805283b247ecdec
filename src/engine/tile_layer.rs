//! A sparse plane of cells as tiles, all within [`Rect::TILED_PLANE`].
//!
//! Tiles are shared between clones and copied on write, which makes a snapshot cheap.

use std::sync::Arc;

use super::memory;
use super::store::{Slot, TileStore};
use super::tile::SPAN;
use super::{BoardError, CellRun, MAX_TILES, Point, Rect, SIDE, Stamp, Strain, Tile, TileKey};

#[derive(Clone, Debug, Default)]
pub struct TileLayer {
    store: TileStore,
}

impl TileLayer {
    pub fn population(&self) -> [u64; 2] {
        self.store.population()
    }

    /// How many tiles it has, or has set a place aside for.
    pub fn slot_count(&self) -> usize {
        self.store.slots_in_use()
    }

    pub(super) fn store_mut(&mut self) -> &mut TileStore {
        &mut self.store
    }

    pub fn tile(&self, key: TileKey) -> Option<&Arc<Tile>> {
        self.store.tile(key)
    }

    pub fn tiles(&self) -> impl Iterator<Item = (TileKey, &Arc<Tile>)> {
        self.store.slots().iter().filter_map(Slot::entry)
    }

    /// The tiles that hold just so many live cells.
    pub fn tiles_of_population(&self, cells: u32) -> impl Iterator<Item = (TileKey, &Arc<Tile>)> {
        let has_as_many = move |slot: &&Slot| {
            let [first, second] = slot.population;
            u32::from(first + second) == cells
        };
        let slots = self.store.slots().iter().filter(has_as_many);
        slots.filter_map(Slot::entry)
    }

    /// The tiles that touch `area`, at the cost of the area or the layer, whichever is smaller.
    pub fn tiles_in(&self, area: Rect) -> Vec<(TileKey, &Arc<Tile>)> {
        self.entries_in(area, Slot::entry)
    }

    /// The same tiles, each with the stamp that it got when it last changed.
    pub fn stamped_tiles_in(&self, area: Rect) -> Vec<(TileKey, &Tile, Stamp)> {
        self.entries_in(area, Slot::stamped_entry)
    }

    fn entries_in<'a, T>(&'a self, area: Rect, entry: impl Fn(&'a Slot) -> Option<T>) -> Vec<T> {
        let mut entries = Vec::new();
        let Some(area) = area.intersection(Rect::TILED_PLANE) else {
            return entries;
        };

        let slots = self.store.slots();
        let is_small_area = TileKey::cover(area).area() < slots.len() as u64 / 2;
        if is_small_area {
            for key in TileKey::all_in(area) {
                if let Some(index) = self.store.find(key) {
                    entries.extend(entry(&slots[index]));
                }
            }
        } else {
            for slot in slots {
                if slot.key.rect().intersection(area).is_some() {
                    entries.extend(entry(slot));
                }
            }
        }
        entries
    }

    /// Replaces a whole tile.
    pub fn put(&mut self, key: TileKey, tile: Arc<Tile>) {
        let population = tile.population();
        self.store.put(key, tile, population);
    }

    pub fn get(&self, point: Point) -> Option<Strain> {
        if !Rect::TILED_PLANE.contains(point) {
            return None;
        }

        let key = TileKey::of(point);
        let local = point.minus(key.corner());
        self.tile(key)?.get(local.x as usize, local.y as usize)
    }

    /// Sets a cell that is within the tiled plane.
    pub(super) fn set(&mut self, point: Point, cell: Option<Strain>) -> Result<(), BoardError> {
        let old = self.get(point);
        if old == cell {
            return Ok(());
        }

        let key = TileKey::of(point);
        if self.store.find(key).is_none() && self.slot_count() >= MAX_TILES {
            return Err(BoardError::MemoryLimit);
        }

        let local = point.minus(key.corner());
        self.store.edit(key, |tile, population| {
            tile.set(local.y as usize, 1 << local.x, cell);
            if let Some(strain) = old {
                population[strain.index()] -= 1;
            }
            if let Some(strain) = cell {
                population[strain.index()] += 1;
            }
        });
        Ok(())
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        let tile_areas = self.tiles().map(|(key, _)| key.rect());
        let outer = tile_areas.reduce(Rect::union)?;

        // Only the outermost tiles need reading.
        let inner = outer.grown(-SPAN);
        let mut bounds: Option<Rect> = None;
        for (key, tile) in self.tiles() {
            if inner.encloses(key.rect()) {
                continue;
            }
            let Some(local) = tile.bounds() else {
                continue;
            };
            let area = local.moved(key.corner());
            bounds = Some(bounds.unwrap_or(area).union(area));
        }
        bounds
    }

    /// The live cells in reading order. A run ends at a tile's edge.
    pub fn runs(&self) -> impl Iterator<Item = CellRun> {
        let mut tiles: Vec<(TileKey, &Arc<Tile>)> = self.tiles().collect();
        tiles.sort_unstable_by_key(|(key, _)| *key);

        let mut bands = Vec::new();
        for band in tiles.chunk_by(|(a, _), (b, _)| a.y == b.y) {
            bands.push(band.to_vec());
        }
        bands.into_iter().flat_map(runs_in_band)
    }

    /// Lays the live cells of `top`, moved by `offset`, over this layer. All or nothing.
    /// They must land within the tiled plane.
    pub(super) fn overlay(&mut self, top: &Self, offset: Point) -> Result<(), BoardError> {
        if self.store.slots().is_empty() && offset == Point::default() {
            self.clone_from(top);
            return Ok(());
        }

        // Tiles that land on the grid are shared, and the others are cut up.
        if offset.x % SPAN != 0 || offset.y % SPAN != 0 {
            let area = top.bounds().unwrap_or_default().moved(offset);
            let covered = usize::try_from(TileKey::cover(area).area()).unwrap_or(usize::MAX);
            memory::check_tiles(covered.min(2 * top.slot_count()))?;
        }

        // A tile falls on four at most. A copy to go back to is made only if that may be too many.
        let may_overflow = self.slot_count() + 4 * top.slot_count() > MAX_TILES;
        let backup = if may_overflow {
            Some(self.clone())
        } else {
            None
        };

        for (top_key, tile) in top.tiles() {
            let target = top_key.rect().moved(offset);
            for key in TileKey::all_in(target) {
                let shift = target.corner().minus(key.corner());
                self.overlay_tile(key, tile, shift);
            }
            if self.slot_count() > MAX_TILES {
                *self = backup.unwrap_or_default();
                return Err(BoardError::MemoryLimit);
            }
        }
        Ok(())
    }

    fn overlay_tile(&mut self, key: TileKey, top: &Arc<Tile>, shift: Point) {
        let below = self.tile(key);
        if below.is_none() && shift == Point::default() {
            self.put(key, top.clone());
            return;
        }

        let piece = top.shifted(shift);
        if piece.is_empty() {
            return;
        }

        let Some(below) = below else {
            self.put(key, Arc::new(piece));
            return;
        };

        // A tile that would not change is left alone, and so stays shared with any snapshot.
        let mut merged = Tile::clone(below);
        merged.overlay(&piece);
        if merged != **below {
            self.put(key, Arc::new(merged));
        }
    }

    /// The cells inside `area`, where they are.
    pub fn within(&self, area: Rect) -> Self {
        let mut kept = Self::default();
        for (key, tile) in self.tiles_in(area) {
            if area.encloses(key.rect()) {
                kept.put(key, tile.clone());
            } else {
                kept.put(key, Arc::new(tile.inside(key.local(area))));
            }
        }
        kept
    }

    pub fn erase(&mut self, area: Rect) {
        let mut touched = Vec::new();
        for (key, tile) in self.tiles_in(area) {
            touched.push((key, tile.clone()));
        }

        for (key, tile) in touched {
            self.put(key, Arc::new(tile.outside(key.local(area))));
        }
    }

    /// A copy in which the cells of each strain have become what `cells` holds for it.
    pub(super) fn recolored(&self, cells: [Option<Strain>; 2]) -> Self {
        let mut layer = Self::default();
        for (key, tile) in self.tiles() {
            let changed = tile.recolored(cells);
            if changed == **tile {
                // The two layers go on sharing its memory.
                layer.put(key, tile.clone());
            } else {
                layer.put(key, Arc::new(changed));
            }
        }
        layer
    }

    /// The tiles that are not the same in both layers.
    pub(super) fn differences(&self, other: &Self) -> Vec<Rect> {
        let mut areas = Vec::new();
        for (key, tile) in self.tiles() {
            if other.tile(key) != Some(tile) {
                areas.push(key.rect());
            }
        }
        for (key, _) in other.tiles() {
            if self.tile(key).is_none() {
                areas.push(key.rect());
            }
        }
        areas
    }

    /// The memory that dropping this layer would free while `other` lives on.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        self.store.bytes_beyond(other.map(|other| &other.store))
    }
}

/// The runs of a row of tiles: the top row of each tile, then the second row of each, and so on.
fn runs_in_band(band: Vec<(TileKey, &Arc<Tile>)>) -> impl Iterator<Item = CellRun> {
    let tile_rows = 0..SIDE * band.len();
    tile_rows.flat_map(move |index| {
        let y = index / band.len();
        let (key, tile) = band[index % band.len()];
        let origin = key.corner().plus(Point::new(0, y as i64));
        CellRun::all_in(origin, tile.alive[y], tile.second[y])
    })
}

impl PartialEq for TileLayer {
    fn eq(&self, other: &Self) -> bool {
        // With equal populations, `other` can have no tiles beyond the ones that match.
        if self.population() != other.population() {
            return false;
        }
        self.tiles()
            .all(|(key, tile)| other.tile(key) == Some(tile))
    }
}

impl Eq for TileLayer {}
