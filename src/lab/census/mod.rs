//! Counts the objects that a board or many soups settle into, by code and by strain.

pub mod table;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::limit::check_limit;
use super::objects::{
    Catalog, Object, SettleLimits, StrainMix, common_name, is_mutualist, painted, settle,
};
use super::shard::Shard;
use crate::engine::{
    Board, BoardError, Grid, Point, Progress, Rect, Rules, SeededRng, Soup, Strain,
};
use crate::pattern::Pattern;

pub const MAX_SOUPS: u64 = 1_000_000_000_000;
pub const MAX_GENERATIONS: u64 = 1_000_000_000;
pub const USUAL_GENERATIONS: u64 = 100_000;
/// A board or soup that grows past this many cells counts as unsettled.
const MAX_BOARD_CELLS: u64 = 1_000_000;
const MAX_SOUP_CELLS: u64 = 20_000;

/// In the middle of a tile, where a soup wakes the fewest others.
const SOUP_AREA: Rect = Rect::new(16, 16, 16, 16);
const SOUP_DENSITY: f64 = 0.5;
/// The most soups for each thread in one round.
const LONGEST_ROUND: u64 = 1024;

/// How often one kind of object was found, and of which strains.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CensusEntry {
    /// Its apgcode. The one entry without a code counts what did not settle into objects.
    pub code: Option<String>,
    /// Its common name, if it has one.
    pub name: Option<&'static str>,
    /// How many there were: the sum of `first`, `second` and `mixed`.
    pub count: u64,
    /// Those wholly of the first strain.
    pub first: u64,
    /// Those wholly of the second strain.
    pub second: u64,
    /// Those with both strains.
    pub mixed: u64,
    /// Those of the mixed in which each strain survives only with the other.
    pub mutualists: u64,
}

/// The objects that a board or many soups settled into.
///
/// ```
/// use duolife::{Census, Pattern, Progress};
///
/// let board = "2ob2o$2ob2o!".parse::<Pattern>()?.to_board()?;
/// let entries = Census::of_board(&board, 1000, &Progress::default())?.entries();
/// assert_eq!(entries[0].name, Some("block"));
/// assert_eq!(entries[0].count, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census(pub(crate) StoredCensus);

/// A census as shards store it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredCensus {
    /// The boards or soups that were run.
    pub boards: u64,
    /// By the strains left in them: the first, the second, and both.
    unsettled: [u64; 3],
    objects: BTreeMap<String, ObjectKind>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct ObjectKind {
    pure: [u64; 2],
    /// By coloring.
    mixed: BTreeMap<String, u64>,
    mutualists: u64,
}

/// The soups of a census. Each follows from the seed and its number alone.
#[derive(Clone, Copy, Debug)]
pub struct Soups {
    pub count: u64,
    pub seed: u64,
    pub rules: Rules,
    pub generations: u64,
}

impl Census {
    /// Runs a board until it settles, for at most `generations`.
    ///
    /// # Errors
    /// The board has over a million cells or is past another limit, or the work was cancelled.
    pub fn of_board(
        board: &Board,
        generations: u64,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let [first, second] = board.population();
        let cells = first.saturating_add(second);
        check_limit("a census", cells, MAX_BOARD_CELLS, "live cells")?;
        check_limit("a census", generations, MAX_GENERATIONS, "generations")?;

        let limits = SettleLimits {
            generations,
            cells: MAX_BOARD_CELLS,
        };
        let mut catalog = Catalog::new(board.rules());
        let mut counts = StoredCensus::default();
        counts.add_board(board.clone(), limits, &mut catalog, progress)?;
        Ok(Self(counts))
    }

    /// Runs random soups of 16 x 16 on the plane, on all threads. A seed always gives the same.
    ///
    /// # Errors
    /// There are more than 10^12 soups, or the work was cancelled.
    pub fn of_soups(
        count: u64,
        seed: u64,
        rules: Rules,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let soups = Soups {
            count,
            seed,
            rules,
            generations: USUAL_GENERATIONS,
        };
        let counts = soups.count_until_cancelled(Shard::WHOLE, progress)?;
        progress.check()?;
        Ok(Self(counts))
    }

    /// An entry for each kind of object, commonest first, and then one for what did not settle.
    pub fn entries(&self) -> Vec<CensusEntry> {
        let mut entries = Vec::new();
        for (code, kind) in &self.0.objects {
            let [first, second] = kind.pure;
            let mixed = kind.mixed.values().sum();
            entries.push(CensusEntry {
                code: Some(code.clone()),
                name: common_name(code),
                count: first + second + mixed,
                first,
                second,
                mixed,
                mutualists: kind.mutualists,
            });
        }
        entries.sort_by_key(|entry| Reverse(entry.count));

        let [first, second, mixed] = self.0.unsettled;
        let count = first + second + mixed;
        if count > 0 {
            entries.push(CensusEntry {
                code: None,
                name: Some("unsettled"),
                count,
                first,
                second,
                mixed,
                mutualists: 0,
            });
        }
        entries
    }

    /// Each distinct mixed object and its count, commonest first. Its name is its code.
    pub fn mixed_objects(&self) -> Vec<(Pattern, u64)> {
        let mut shapes = Vec::new();
        for (code, kind) in &self.0.objects {
            for (coloring, &count) in &kind.mixed {
                if let Some(cells) = painted(code, coloring) {
                    shapes.push((Pattern::from_layer(cells).with_name(code), count));
                }
            }
        }
        shapes.sort_by_key(|&(_, count)| Reverse(count));
        shapes
    }
}

impl StoredCensus {
    fn add_board(
        &mut self,
        mut board: Board,
        limits: SettleLimits,
        catalog: &mut Catalog,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.boards += 1;
        let Some(ash) = settle(&mut board, limits, catalog, progress)? else {
            self.add_unsettled(board.population().map(|cells| cells > 0));
            return Ok(());
        };

        for object in ash.objects() {
            self.add_object(object, is_mutualist(object, catalog, progress)?);
        }
        for stray in &ash.strays {
            let has = |strain| stray.cells.iter().any(|cell| cell.1 == strain);
            self.add_unsettled(Strain::BOTH.map(has));
        }
        Ok(())
    }

    fn add_unsettled(&mut self, has_strains: [bool; 2]) {
        let index = match has_strains {
            [_, false] => 0,
            [false, true] => 1,
            [true, true] => 2,
        };
        self.unsettled[index] += 1;
    }

    fn add_object(&mut self, object: &Object, is_mutualist: bool) {
        let kind = self.objects.entry(object.code.clone()).or_default();
        match &object.makeup {
            StrainMix::Pure(strain) => kind.pure[strain.index()] += 1,
            StrainMix::Mixed { coloring } => {
                *kind.mixed.entry(coloring.clone()).or_default() += 1;
                kind.mutualists += u64::from(is_mutualist);
            }
        }
    }

    pub fn add(&mut self, other: Self) {
        self.boards += other.boards;
        for (sum, count) in self.unsettled.iter_mut().zip(other.unsettled) {
            *sum += count;
        }
        for (code, theirs) in other.objects {
            let ours = self.objects.entry(code).or_default();
            ours.pure[0] += theirs.pure[0];
            ours.pure[1] += theirs.pure[1];
            ours.mutualists += theirs.mutualists;
            for (coloring, count) in theirs.mixed {
                *ours.mixed.entry(coloring).or_default() += count;
            }
        }
    }

    /// Whether its soups could have given these counts. Such counts add up without overflow.
    pub fn is_possible(&self) -> bool {
        let mut objects = 0;
        for (code, kind) in &self.objects {
            let mixed = wide_sum(kind.mixed.values());
            let are_shapes = code
                .parse()
                .is_ok_and(|shape: Pattern| shape.size() != (0, 0))
                && code
                    .bytes()
                    .all(|byte| byte == b'_' || byte.is_ascii_alphanumeric())
                && kind
                    .mixed
                    .keys()
                    .all(|coloring| painted(code, coloring).is_some());
            if !are_shapes || u128::from(kind.mutualists) > mixed {
                return false;
            }
            objects += mixed + wide_sum(&kind.pure);
        }

        let boards = u128::from(self.boards);
        wide_sum(&self.unsettled) <= boards && objects <= boards * u128::from(MAX_SOUP_CELLS)
    }
}

fn wide_sum<'a>(counts: impl IntoIterator<Item = &'a u64>) -> u128 {
    counts.into_iter().map(|&count| u128::from(count)).sum()
}

impl Soups {
    /// Counts a shard's soups. They go in rounds, and a round that is cancelled is left out, so
    /// the result is always that of the first so many.
    pub fn count_until_cancelled(
        &self,
        shard: Shard,
        progress: &Progress,
    ) -> Result<StoredCensus, BoardError> {
        check_limit("a census", self.count, MAX_SOUPS, "soups")?;
        check_limit("a census", self.generations, MAX_GENERATIONS, "generations")?;
        let share = shard.share_of(self.count);
        progress.begin(share);

        let threads = rayon::current_num_threads() as u64;
        let mut catalogs: Vec<Catalog> = (0..threads).map(|_| Catalog::new(self.rules)).collect();
        let mut counts = StoredCensus::default();
        while counts.boards < share {
            // Rounds start short, so that a stop loses only a small part of the work.
            let length = (counts.boards / 4).clamp(threads, threads * LONGEST_ROUND);
            let turns = counts.boards..share.min(counts.boards + length);
            match self.count_round(shard, turns, &mut catalogs, progress) {
                Ok(round) => counts.add(round),
                Err(BoardError::Cancelled) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(counts)
    }

    /// Counts some of a shard's soups, on a thread for each catalog.
    fn count_round(
        &self,
        shard: Shard,
        turns: Range<u64>,
        catalogs: &mut [Catalog],
        progress: &Progress,
    ) -> Result<StoredCensus, BoardError> {
        let limits = SettleLimits {
            generations: self.generations,
            cells: MAX_SOUP_CELLS,
        };
        let next_turn = AtomicU64::new(turns.start);
        let take_turns = |catalog: &mut Catalog| -> Result<StoredCensus, BoardError> {
            let mut counts = StoredCensus::default();
            loop {
                let turn = next_turn.fetch_add(1, Ordering::Relaxed);
                if turn >= turns.end {
                    return Ok(counts);
                }
                let board = self.board(shard.unit_at(turn))?;
                counts.add_board(board, limits, catalog, progress)?;
                progress.advance(1);
            }
        };
        let parts: Vec<_> = catalogs.par_iter_mut().map(take_turns).collect();

        let mut counts = StoredCensus::default();
        for part in parts {
            counts.add(part?);
        }
        Ok(counts)
    }

    /// The start of a soup, counted from 0.
    pub fn board(&self, number: u64) -> Result<Board, BoardError> {
        let seed = SeededRng::new(self.seed, number).below(u64::MAX);
        let cells = Soup::new(SOUP_DENSITY, seed).cells(SOUP_AREA)?;

        let mut board = Board::new(Grid::UNBOUNDED);
        board.set_rules(self.rules);
        board.overlay(&cells, Point::default())?;
        Ok(board)
    }
}
