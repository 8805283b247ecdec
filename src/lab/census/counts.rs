//! The counts of a census, and how a settled board adds to them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Board, BoardError, Progress, Strain};
use crate::lab::limit::check_limit;
use crate::lab::objects::{
    Catalog, Object, SettleLimits, StrainMix, common_name, is_mutualist, painted, settle,
};
use crate::pattern::Pattern;

pub const MAX_GENERATIONS: u64 = 1_000_000_000;
pub const USUAL_GENERATIONS: u64 = 100_000;
/// A board that grows past this many cells counts as unsettled.
pub const MAX_BOARD_CELLS: u64 = 1_000_000;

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
    /// The seed of the first soup that had one. A census of a board has none.
    pub sample_seed: Option<u64>,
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

/// A census as runs store it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredCensus {
    /// The boards or soups that were run.
    pub boards: u64,
    /// By the strains left in them: the first, the second, and both.
    unsettled: [u64; 3],
    unsettled_sample: Option<SampleSoup>,
    objects: BTreeMap<String, ObjectKind>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct ObjectKind {
    pure: [u64; 2],
    /// By coloring.
    mixed: BTreeMap<String, u64>,
    mutualists: u64,
    sample: Option<SampleSoup>,
}

/// A soup in which something was found. Of two, the earlier is kept, so shards change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SampleSoup {
    pub number: u64,
    pub seed: u64,
}

fn keep_earlier(kept: &mut Option<SampleSoup>, other: Option<SampleSoup>) {
    *kept = kept.iter().copied().chain(other).min();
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
        counts.add_board(board.clone(), None, limits, &mut catalog, progress)?;
        Ok(Self(counts))
    }

    /// An entry for each kind of object, commonest first, and then one for what did not settle.
    pub fn entries(&self) -> Vec<CensusEntry> {
        self.0.entries()
    }

    /// Each distinct mixed object and its count, commonest first. Its name is its code.
    pub fn mixed_objects(&self) -> Vec<(Pattern, u64)> {
        self.0.mixed_objects()
    }
}

impl StoredCensus {
    pub fn entries(&self) -> Vec<CensusEntry> {
        let mut entries = Vec::new();
        for (code, kind) in &self.objects {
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
                sample_seed: kind.sample.map(|soup| soup.seed),
            });
        }
        entries.sort_by_key(|entry| Reverse(entry.count));

        let [first, second, mixed] = self.unsettled;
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
                sample_seed: self.unsettled_sample.map(|soup| soup.seed),
            });
        }
        entries
    }

    pub fn mixed_objects(&self) -> Vec<(Pattern, u64)> {
        let mut shapes = Vec::new();
        for (code, kind) in &self.objects {
            for (coloring, &count) in &kind.mixed {
                if let Some(cells) = painted(code, coloring) {
                    shapes.push((Pattern::from_layer(cells).with_name(code), count));
                }
            }
        }
        shapes.sort_by_key(|&(_, count)| Reverse(count));
        shapes
    }

    pub(super) fn add_board(
        &mut self,
        mut board: Board,
        sample: Option<SampleSoup>,
        limits: SettleLimits,
        catalog: &mut Catalog,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.boards += 1;
        let Some(ash) = settle(&mut board, limits, catalog, progress)? else {
            self.add_unsettled(board.population().map(|cells| cells > 0), sample);
            return Ok(());
        };

        for object in ash.objects() {
            self.add_object(object, is_mutualist(object, catalog, progress)?, sample);
        }
        for stray in &ash.strays {
            let has = |strain| stray.cells.iter().any(|cell| cell.1 == strain);
            self.add_unsettled(Strain::BOTH.map(has), sample);
        }
        Ok(())
    }

    fn add_unsettled(&mut self, has_strains: [bool; 2], sample: Option<SampleSoup>) {
        keep_earlier(&mut self.unsettled_sample, sample);
        let index = match has_strains {
            [_, false] => 0,
            [false, true] => 1,
            [true, true] => 2,
        };
        self.unsettled[index] += 1;
    }

    fn add_object(&mut self, object: &Object, is_mutualist: bool, sample: Option<SampleSoup>) {
        let kind = self.objects.entry(object.code.clone()).or_default();
        keep_earlier(&mut kind.sample, sample);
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
        keep_earlier(&mut self.unsettled_sample, other.unsettled_sample);
        for (code, theirs) in other.objects {
            let ours = self.objects.entry(code).or_default();
            ours.pure[0] += theirs.pure[0];
            ours.pure[1] += theirs.pure[1];
            ours.mutualists += theirs.mutualists;
            keep_earlier(&mut ours.sample, theirs.sample);
            for (coloring, count) in theirs.mixed {
                *ours.mixed.entry(coloring).or_default() += count;
            }
        }
    }

    /// Whether boards of up to so many cells could have given these counts. Such counts add up
    /// without overflow.
    pub fn is_possible(&self, most_cells: u64) -> bool {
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

        let most_groups = u128::from(self.boards) * u128::from(most_cells);
        wide_sum(&self.unsettled) + objects <= most_groups
    }
}

fn wide_sum<'a>(counts: impl IntoIterator<Item = &'a u64>) -> u128 {
    counts.into_iter().map(|&count| u128::from(count)).sum()
}
