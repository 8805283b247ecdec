//! Where a layer keeps its tiles: in numbered slots, so that the stepper can swap a tile without
//! looking it up.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Stamp, Tile, TileKey};

/// A place for one tile. It is vacant while the stepper expects life to arrive there.
#[derive(Clone, Debug, Default)]
pub(super) struct Slot {
    pub key: TileKey,
    pub tile: Option<Arc<Tile>>,
    pub population: [u16; 2],
    pub stamp: Stamp,
}

impl Slot {
    /// Its key and tile, unless it is vacant.
    pub fn entry(&self) -> Option<(TileKey, &Arc<Tile>)> {
        let tile = self.tile.as_ref()?;
        Some((self.key, tile))
    }

    pub fn stamped_entry(&self) -> Option<(TileKey, &Tile, Stamp)> {
        let tile = self.tile.as_deref()?;
        Some((self.key, tile, self.stamp))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct TileStore {
    slots: Vec<Slot>,
    index: FxHashMap<TileKey, u32>,
    /// Slots that have been given up, and belong to no key.
    free: Vec<u32>,
    population: [u64; 2],
}

impl TileStore {
    #[inline]
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// How many slots belong to a key, the vacant ones included.
    pub fn slots_in_use(&self) -> usize {
        self.index.len()
    }

    pub fn population(&self) -> [u64; 2] {
        self.population
    }

    pub fn find(&self, key: TileKey) -> Option<usize> {
        let index = *self.index.get(&key)?;
        Some(index as usize)
    }

    pub fn tile(&self, key: TileKey) -> Option<&Arc<Tile>> {
        let index = self.find(key)?;
        self.slots[index].tile.as_ref()
    }

    /// The slot for `key`, made vacant if there was none.
    pub fn reserve(&mut self, key: TileKey) -> usize {
        if let Some(index) = self.find(key) {
            return index;
        }

        let index = match self.free.pop() {
            Some(index) => index as usize,
            None => {
                self.slots.push(Slot::default());
                self.slots.len() - 1
            }
        };
        self.slots[index].key = key;
        self.index.insert(key, index as u32);
        index
    }

    /// Gives up a vacant slot.
    pub fn release(&mut self, index: usize) {
        self.index.remove(&self.slots[index].key);
        self.free.push(index as u32);
    }

    /// Drops vacant slots and puts the rest in reading order, which keeps neighbors in cache.
    pub fn compact(&mut self) {
        let is_full = self.slots.iter().all(|slot| slot.tile.is_some());
        if is_full && self.slots.is_sorted_by_key(|slot| slot.key) {
            return;
        }

        self.slots.retain(|slot| slot.tile.is_some());
        self.slots.sort_unstable_by_key(|slot| slot.key);
        self.slots.shrink_to(2 * self.slots.len());
        self.free.clear();

        let keys = self.slots.iter().map(|slot| slot.key);
        self.index = keys.zip(0..).collect();
    }

    /// Exchanges a slot's tile with `tile`, which holds `population`. If that is nothing, the slot
    /// becomes vacant and `tile` stays where it is.
    #[inline]
    pub fn swap(&mut self, index: usize, tile: &mut Option<Arc<Tile>>, population: [u16; 2]) {
        let slot = &mut self.slots[index];
        for (strain, total) in self.population.iter_mut().enumerate() {
            *total += u64::from(population[strain]);
            *total -= u64::from(slot.population[strain]);
        }
        slot.population = population;
        slot.stamp = Stamp::fresh();

        if population == [0, 0] {
            slot.tile = None;
        } else {
            std::mem::swap(&mut slot.tile, tile);
        }
    }

    /// Replaces a whole tile with one that holds `population`.
    pub fn put(&mut self, key: TileKey, tile: Arc<Tile>, population: [u16; 2]) {
        let index = self.reserve(key);
        self.swap(index, &mut Some(tile), population);
        if population == [0, 0] {
            self.release(index);
        }
    }

    /// Changes a tile in place, or a copy if it is shared. `edit` keeps its population true.
    pub fn edit(&mut self, key: TileKey, edit: impl FnOnce(&mut Tile, &mut [u16; 2])) {
        let index = self.reserve(key);
        let slot = &mut self.slots[index];
        let mut population = slot.population;
        let mut tile = slot.tile.take().unwrap_or_else(|| Arc::new(Tile::EMPTY));

        edit(Arc::make_mut(&mut tile), &mut population);
        self.put(key, tile, population);
    }

    /// The memory that dropping this store would free while `other` lives on.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        const TILE_BYTES: usize = size_of::<Tile>() + 2 * align_of::<Tile>();
        const INDEX_ENTRY_BYTES: usize = 16;

        let mut bytes = self.slots.len() * size_of::<Slot>();
        bytes += self.index.capacity() * INDEX_ENTRY_BYTES;
        for (index, slot) in self.slots.iter().enumerate() {
            let Some(tile) = &slot.tile else {
                continue;
            };
            let theirs = other.and_then(|other| other.tile_likely_at(index, slot.key));
            let is_shared = theirs.is_some_and(|theirs| Arc::ptr_eq(theirs, tile));
            if !is_shared {
                bytes += TILE_BYTES;
            }
        }
        bytes
    }

    /// Related stores keep most tiles at the same index, which saves looking them up.
    fn tile_likely_at(&self, index: usize, key: TileKey) -> Option<&Arc<Tile>> {
        match self.slots.get(index) {
            Some(slot) if slot.key == key && slot.tile.is_some() => slot.tile.as_ref(),
            _ => self.tile(key),
        }
    }
}
