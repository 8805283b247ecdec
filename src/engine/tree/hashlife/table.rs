//! A hash table whose entries keep their numbers.
//!
//! A leap spends its time waiting for these lookups. Unlike a library's table, this one can be
//! asked for their memory ahead of time, keeps to a budget, and can be cancelled while it grows.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::budget::{LeapBudget, LeapInterruption};
use super::id::SquareId;
use crate::engine::prefetch::prefetch_value;

const VACANT: u32 = 0;
const MIN_SLOTS: usize = 64;
/// How many entries are given their slots at a time, so that the cache misses overlap.
const BATCH: usize = 32;

#[derive(Clone, Copy)]
pub struct TableEntry<K, V> {
    pub key: K,
    pub value: V,
}

pub struct IndexedTable<K, V> {
    entries: Vec<TableEntry<K, V>>,
    slots: Slots,
}

/// Open addressing over a power of two slots, of which at most half are taken. A slot's low bits
/// hold an entry's index plus one. The bits left over hold more of its hash, so that entries with
/// other keys are seldom read.
struct Slots(Vec<u32>);

#[inline]
pub fn hash_of(key: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(key)
}

impl Slots {
    fn with_room_for(entries: usize) -> Result<Self, LeapInterruption> {
        let count = Self::count_for(entries);
        let mut slots = Vec::new();
        slots
            .try_reserve_exact(count)
            .map_err(|_| LeapInterruption::MemoryRefused)?;
        slots.resize(count, VACANT);
        Ok(Self(slots))
    }

    fn count_for(entries: usize) -> usize {
        (2 * entries + 2).next_power_of_two().max(MIN_SLOTS)
    }

    #[inline]
    fn mask(&self) -> usize {
        self.0.len() - 1
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        hash as usize & self.mask()
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        (place + 1) & self.mask()
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !(self.mask() as u32)
    }

    /// The entry that a slot points to, if that may have this hash.
    #[inline]
    fn candidate(&self, place: usize, hash: u64) -> Option<usize> {
        let number = (self.0[place] ^ self.tag(hash)) as usize;
        let index = number.wrapping_sub(1);
        (index < self.mask()).then_some(index)
    }

    #[inline]
    fn insert(&mut self, hash: u64, index: usize) {
        let mut place = self.home(hash);
        while self.0[place] != VACANT {
            place = self.after(place);
        }
        self.0[place] = self.tag(hash) | (index as u32 + 1);
    }
}

impl<K, V> Default for IndexedTable<K, V> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            slots: Slots(vec![VACANT; MIN_SLOTS]),
        }
    }
}

impl<K: Copy + Eq + Hash, V: Copy> IndexedTable<K, V> {
    /// About what an entry takes, with its slots.
    pub const ENTRY_BYTES: usize = size_of::<TableEntry<K, V>>() + 3 * size_of::<u32>();

    #[inline]
    pub fn entries(&self) -> &[TableEntry<K, V>] {
        &self.entries
    }

    #[inline]
    pub fn set_value(&mut self, index: usize, value: V) {
        self.entries[index].value = value;
    }

    pub fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<TableEntry<K, V>>() + size_of_val(&self.slots.0[..])
    }

    /// The first of the two reads that a lookup waits for.
    #[inline]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch_value(&self.slots.0[self.slots.home(hash)]);
    }

    /// The second, which needs the first.
    #[inline]
    pub fn prefetch_entry(&self, hash: u64) {
        if let Some(index) = self.slots.candidate(self.slots.home(hash), hash) {
            self.prefetch_index(index);
        }
    }

    #[inline]
    pub fn prefetch_index(&self, index: usize) {
        if let Some(entry) = self.entries.get(index) {
            prefetch_value(entry);
        }
    }

    /// The index of the entry with `key`. If there is none, one is made with `value`.
    #[cfg_attr(optimized, inline(always))]
    pub fn intern(
        &mut self,
        key: &K,
        hash: u64,
        value: V,
        budget: &mut LeapBudget<'_>,
    ) -> Result<usize, LeapInterruption> {
        let mut place = self.slots.home(hash);
        while self.slots.0[place] != VACANT {
            if let Some(index) = self.slots.candidate(place, hash)
                && self.entries[index].key == *key
            {
                return Ok(index);
            }
            place = self.slots.after(place);
        }

        let index = self.entries.len();
        if index == self.entries.capacity() {
            self.grow_entries(budget)?;
        }
        if 2 * index >= self.slots.0.len() {
            self.grow_slots(budget)?;
        }
        self.entries.push(TableEntry { key: *key, value });
        self.slots.insert(hash, index);
        Ok(index)
    }

    /// Grows by a quarter, since doubling would leave much of the budget unused.
    #[cold]
    fn grow_entries(&mut self, budget: &mut LeapBudget<'_>) -> Result<(), LeapInterruption> {
        let more = self.entries.len() / 4 + MIN_SLOTS / 2;
        if self.entries.len() + more > SquareId::COUNT {
            return Err(LeapInterruption::OutOfMemory);
        }
        budget.take_bytes(more * size_of::<TableEntry<K, V>>())?;
        let outcome = self.entries.try_reserve_exact(more);
        outcome.map_err(|_| LeapInterruption::MemoryRefused)
    }

    #[cold]
    fn grow_slots(&mut self, budget: &mut LeapBudget<'_>) -> Result<(), LeapInterruption> {
        budget.take_bytes(size_of_val(&self.slots.0[..]))?;
        self.slots = self.new_slots(budget)?;
        Ok(())
    }

    fn new_slots(&self, budget: &LeapBudget<'_>) -> Result<Slots, LeapInterruption> {
        let mut slots = Slots::with_room_for(self.entries.len())?;
        let mut hashes = [0; BATCH];
        for (number, batch) in self.entries.chunks(BATCH).enumerate() {
            budget.check()?;
            for (hash, entry) in hashes.iter_mut().zip(batch) {
                *hash = hash_of(&entry.key);
                prefetch_value(&slots.0[slots.home(*hash)]);
            }
            for (offset, &hash) in hashes[..batch.len()].iter().enumerate() {
                slots.insert(hash, number * BATCH + offset);
            }
        }
        Ok(slots)
    }

    /// Keeps only the entries at the rising indexes in `kept`, as `change` makes them. After an
    /// error the table must not be used.
    pub fn keep(
        &mut self,
        kept: impl Iterator<Item = usize>,
        change: impl Fn(TableEntry<K, V>) -> TableEntry<K, V>,
        budget: &LeapBudget<'_>,
    ) -> Result<(), LeapInterruption> {
        let mut count = 0;
        for index in kept {
            budget.check()?;
            self.entries[count] = change(self.entries[index]);
            count += 1;
        }
        self.entries.truncate(count);
        self.entries.shrink_to_fit();

        // The old slots go first, to make room for the new.
        self.slots = Slots(Vec::new());
        self.slots = self.new_slots(budget)?;
        Ok(())
    }
}
