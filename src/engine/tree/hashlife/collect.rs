//! Garbage collection. Squares point only one level down, so marking goes down the levels in turn,
//! and each table is then closed up and renumbered.

use super::budget::{LeapBudget, LeapInterruption};
use super::id::{Quarters, Root, SquareId};
use super::leaves::LeafPlane;
use super::squares::{LevelTable, SquareTables, WINDOW_LEVEL};
use super::table::{IndexedTable, TableEntry};

/// A set of one table's entries.
#[derive(Default)]
struct EntrySet {
    words: Vec<u64>,
    /// How many members come before each word.
    before: Vec<u32>,
    count: usize,
}

impl EntrySet {
    fn none_of(entries: usize) -> Self {
        Self {
            words: vec![0; entries.div_ceil(64)],
            ..Self::default()
        }
    }

    fn add(&mut self, index: usize) {
        self.words[index / 64] |= 1 << (index % 64);
    }

    fn finish(&mut self) {
        for word in &self.words {
            self.before.push(self.count as u32);
            self.count += word.count_ones() as usize;
        }
    }

    /// Where an entry will be once the others are gone, if it is kept.
    fn new_index(&self, index: usize) -> Option<usize> {
        let word = self.words[index / 64];
        let bit = 1 << (index % 64);
        let earlier = self.before[index / 64] + (word & (bit - 1)).count_ones();
        (word & bit != 0).then_some(earlier as usize)
    }

    fn indexes(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(place, &word)| set_bits(word).map(move |bit| 64 * place + bit))
    }
}

fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(bit)
    })
}

/// What is kept of one level. Only the leaves have mixed entries.
#[derive(Default)]
struct LevelMarks {
    plain: EntrySet,
    mixed: EntrySet,
}

impl LevelMarks {
    fn add(&mut self, id: SquareId) {
        if id.is_empty() || id == SquareId::UNKNOWN {
            return;
        }
        if id.is_mixed_leaf() {
            self.mixed.add(id.index());
        } else {
            self.plain.add(id.index());
        }
    }

    /// A square's new id. One that is not kept is unknown.
    fn new_id(&self, id: SquareId) -> SquareId {
        if id.is_empty() || id == SquareId::UNKNOWN {
            return id;
        }
        let kept = if id.is_mixed_leaf() {
            &self.mixed
        } else {
            &self.plain
        };
        match kept.new_index(id.index()) {
            Some(index) => id.moved_to(index),
            None => SquareId::UNKNOWN,
        }
    }
}

/// What is kept of the leaves, and then of each level above them.
pub struct Marks(Vec<LevelMarks>);

impl Marks {
    fn bytes(&self) -> usize {
        let leaves = &self.0[0];
        let mut bytes = leaves.plain.count * IndexedTable::<LeafPlane, ()>::ENTRY_BYTES;
        bytes += leaves.mixed.count * IndexedTable::<[LeafPlane; 2], ()>::ENTRY_BYTES;
        for level_table in &self.0[1..] {
            bytes += level_table.plain.count * IndexedTable::<Quarters, SquareId>::ENTRY_BYTES;
        }
        bytes
    }
}

fn place_of(root: Root) -> usize {
    (root.level - WINDOW_LEVEL) as usize + 1
}

/// Finds what `root` and the leap under way need, and their futures too if all fits in `room`.
pub fn mark(
    squares: &SquareTables,
    root: Root,
    room: usize,
    budget: &LeapBudget<'_>,
) -> Result<Marks, LeapInterruption> {
    let generous = mark_from(squares, root, true, budget)?;
    if generous.bytes() <= room {
        return Ok(generous);
    }
    mark_from(squares, root, false, budget)
}

fn mark_from(
    squares: &SquareTables,
    root: Root,
    keeps_futures: bool,
    budget: &LeapBudget<'_>,
) -> Result<Marks, LeapInterruption> {
    let mut levels = vec![LevelMarks {
        plain: EntrySet::none_of(squares.leaves.pure.entries().len()),
        mixed: EntrySet::none_of(squares.leaves.mixed.entries().len()),
    }];
    for level_table in &squares.level_tables {
        levels.push(LevelMarks {
            plain: EntrySet::none_of(level_table.table.entries().len()),
            mixed: EntrySet::default(),
        });
    }
    levels[place_of(root)].add(root.id);

    for (place, level_table) in squares.level_tables.iter().enumerate().rev() {
        let (lower, upper) = levels.split_at_mut(place + 1);
        let below = &mut lower[place];
        let own = &mut upper[0].plain;

        mark_in_use(level_table, own, below);
        for index in own.indexes() {
            budget.check()?;
            let entry = level_table.table.entries()[index];
            for quarter in entry.key {
                below.add(quarter);
            }
            if keeps_futures {
                below.add(entry.value);
            }
        }
    }

    for level in &mut levels {
        level.plain.finish();
        level.mixed.finish();
    }
    Ok(Marks(levels))
}

/// Marks the squares in use and their futures, so that the leap can resume where it was.
fn mark_in_use(level_table: &LevelTable, own: &mut EntrySet, below: &mut LevelMarks) {
    for &index in &level_table.in_use {
        own.add(index as usize);
        below.add(level_table.table.entries()[index as usize].value);
        if let Some(&future) = level_table.short_futures.get(&index) {
            below.add(future);
        }
    }
}

/// Drops all that is not marked, and gives the root's new id. After an error the squares must not
/// be used.
pub fn sweep(
    squares: &mut SquareTables,
    root: Root,
    marks: &Marks,
    budget: &LeapBudget<'_>,
) -> Result<Root, LeapInterruption> {
    let Marks(levels) = marks;
    let leaves = &mut squares.leaves;
    let pure = levels[0].plain.indexes();
    let mixed = levels[0].mixed.indexes();
    leaves.pure.keep(pure, |entry| entry, budget)?;
    leaves.mixed.keep(mixed, |entry| entry, budget)?;

    for (place, level_table) in squares.level_tables.iter_mut().enumerate() {
        sweep_level(
            level_table,
            &levels[place + 1].plain,
            &levels[place],
            budget,
        )?;
    }

    let id = levels[place_of(root)].new_id(root.id);
    Ok(Root { id, ..root })
}

fn sweep_level(
    level_table: &mut LevelTable,
    own: &EntrySet,
    below: &LevelMarks,
    budget: &LeapBudget<'_>,
) -> Result<(), LeapInterruption> {
    let renumber = |entry: TableEntry<Quarters, SquareId>| TableEntry {
        key: entry.key.map(|quarter| below.new_id(quarter)),
        value: below.new_id(entry.value),
    };
    level_table.table.keep(own.indexes(), renumber, budget)?;

    for (index, future) in std::mem::take(&mut level_table.short_futures) {
        let future = below.new_id(future);
        if let Some(index) = own.new_index(index as usize)
            && future != SquareId::UNKNOWN
        {
            level_table.short_futures.insert(index as u32, future);
        }
    }

    let in_use = level_table.in_use.iter();
    let renumbered = in_use.filter_map(|&index| own.new_index(index as usize));
    level_table.in_use = renumbered.map(|index| index as u32).collect();
    Ok(())
}
