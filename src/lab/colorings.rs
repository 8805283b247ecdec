//! The search for ways to share a shape between the strains, so that each needs the other.

use std::fmt;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::limit::check_limit;
use super::numerals::with_commas;
use super::objects::{Catalog, MutualismTest, RunLimit};
use super::relationship::is_mutualistic;
use crate::engine::{BoardError, Layer, Point, Progress, Rules, SeededRng, Strain};
use crate::pattern::Pattern;

/// Every coloring of a shape with this many cells or fewer is tried.
const EXHAUSTIVE_CELLS: usize = 20;
/// How many colorings of a larger shape are tried.
const SAMPLES: u64 = 20_000;
const MAX_SEARCHED_CELLS: u64 = 10_000;
/// Shapes are moved here, so that a small one is stepped in one tile.
const MIDDLE_OF_A_TILE: Point = Point::new(20, 20);

/// The mutualistic ways to share a shape's cells between the strains. Each run goes exactly
/// `generations` far. To let the runs settle, use [`settled_mutualists`].
///
/// A shape of up to 20 cells has all its colorings tried, and a coloring and its swap count as
/// two. A larger one has 20,000 tried, drawn from `seed`.
///
/// # Errors
/// The shape has more than 10,000 cells, growth has reached a limit, or the search was cancelled.
///
/// ```
/// use duolife::{Pattern, Progress, Rules, mutualists};
///
/// let block = Pattern::built_in("block").unwrap();
/// assert_eq!(mutualists(&block, Rules::default(), 200, 0, &Progress::default())?.count(), 6);
/// # Ok::<(), duolife::BoardError>(())
/// ```
pub fn mutualists(
    shape: &Pattern,
    rules: Rules,
    generations: u64,
    seed: u64,
    progress: &Progress,
) -> Result<impl Iterator<Item = Pattern> + use<>, BoardError> {
    let colorings = Colorings::search(shape, rules, Some(generations), seed, progress)?;
    Ok(colorings.into_shapes())
}

/// As [`mutualists`], but each run goes on as in [`settled_relationship`](crate::settled_relationship).
/// It also gives the number of colorings, found or not, that were judged at a limit.
///
/// # Errors
/// The shape has more than 10,000 cells, they are too far apart, or the search was cancelled.
///
/// ```
/// use duolife::{Pattern, Progress, Rules, settled_mutualists};
///
/// let block = Pattern::built_in("block").unwrap();
/// let (found, at_limit) = settled_mutualists(&block, Rules::default(), 0, &Progress::default())?;
/// assert_eq!((found.count(), at_limit), (6, 0));
/// # Ok::<(), duolife::BoardError>(())
/// ```
pub fn settled_mutualists(
    shape: &Pattern,
    rules: Rules,
    seed: u64,
    progress: &Progress,
) -> Result<(impl Iterator<Item = Pattern> + use<>, u64), BoardError> {
    let colorings = Colorings::search(shape, rules, None, seed, progress)?;
    let at_limit = colorings.at_limit;
    Ok((colorings.into_shapes(), at_limit))
}

/// A search, and what it has found so far. Colorings are kept as numbers, since there may be a
/// million.
///
/// In an exhaustive search, each bit of a number is the strain of one cell. In a sampled one, the
/// number picks the stream of random draws that colors the cells.
#[derive(Clone, Debug)]
pub struct Colorings {
    points: Vec<Point>,
    rules: Rules,
    /// How far each run goes, unless it goes on until it settles.
    generations: Option<u64>,
    seed: u64,
    pub tried: u64,
    /// In order, with no coloring twice.
    pub found: Vec<u64>,
    /// How many of those tried were judged at a limit.
    pub at_limit: u64,
}

/// What came of trying some numbers. The fields are as in [`Colorings`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColoringFinds {
    pub tried: u64,
    pub found: Vec<u64>,
    pub at_limit: u64,
}

impl Colorings {
    /// A search that has tried nothing yet.
    pub fn new(
        shape: &Pattern,
        rules: Rules,
        generations: Option<u64>,
        seed: u64,
    ) -> Result<Self, BoardError> {
        check_limit(
            "a search of colorings",
            cell_count(shape),
            MAX_SEARCHED_CELLS,
            "cells",
        )?;

        let points = shape
            .cells()
            .map(|(point, _)| point.plus(MIDDLE_OF_A_TILE))
            .collect();
        Ok(Self {
            points,
            rules,
            generations,
            seed,
            tried: 0,
            found: Vec::new(),
            at_limit: 0,
        })
    }

    /// A search that has tried every number.
    pub fn search(
        shape: &Pattern,
        rules: Rules,
        generations: Option<u64>,
        seed: u64,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let mut search = Self::new(shape, rules, generations, seed)?;
        progress.begin(search.numbers_to_try());
        search.add(search.try_range(0..search.numbers_to_try(), progress)?);
        Ok(search)
    }

    /// Whether a search of this shape needs no seed.
    pub fn tries_all(shape: &Pattern) -> bool {
        cell_count(shape) <= EXHAUSTIVE_CELLS as u64
    }

    /// How many colorings a whole search covers.
    pub fn total(&self) -> u64 {
        if self.is_exhaustive() {
            return 1 << self.points.len();
        }
        SAMPLES
    }

    /// The search is whole once the numbers below this have been tried.
    pub fn numbers_to_try(&self) -> u64 {
        self.total() / self.colorings_a_number()
    }

    /// Tries some numbers on all cores, and advances `progress` by one for each.
    pub fn try_range(
        &self,
        numbers: Range<u64>,
        progress: &Progress,
    ) -> Result<ColoringFinds, BoardError> {
        let numbers = numbers.start..numbers.end.min(self.numbers_to_try());
        let new_catalog = || Catalog::new(self.rules);
        let tests: Vec<MutualismTest> = numbers
            .clone()
            .into_par_iter()
            .map_init(new_catalog, |catalog, number| {
                self.try_one(number, catalog, progress)
            })
            .collect::<Result<_, _>>()?;

        let colorings = self.colorings_a_number();
        let mut finds = ColoringFinds::default();
        for (number, test) in numbers.zip(tests) {
            finds.tried += colorings;
            if test.is_by_limit {
                finds.at_limit += colorings;
            }
            if test.is_mutualistic {
                finds.found.push(number);
                finds.found.extend(self.swap_of(number));
            }
        }
        Ok(finds)
    }

    /// Takes in what came of a range. Ranges may be added in any order, but each only once.
    pub fn add(&mut self, finds: ColoringFinds) {
        self.tried = self.tried.saturating_add(finds.tried);
        self.at_limit = self.at_limit.saturating_add(finds.at_limit);

        let mut found = std::mem::take(&mut self.found);
        found.extend(finds.found);
        found.sort();
        if !self.is_exhaustive() {
            // Two numbers may draw the same coloring.
            let mut colorings = FxHashSet::default();
            found.retain(|&number| colorings.insert(self.strains(number)));
        }
        self.found = found;
    }

    /// One of the finds, named by its place among them.
    pub fn shape(&self, index: usize) -> Option<Pattern> {
        let shape = self.shape_of(*self.found.get(index)?)?;
        Some(shape.with_name(&format!("Mutualist {}", index + 1)))
    }

    /// The coloring with a number, as a shape that carries the rules of the search.
    pub fn shape_of(&self, number: u64) -> Option<Pattern> {
        let cells = self.cells(number).ok()?;
        Some(Pattern::from_layer(cells).with_rules(self.rules))
    }

    fn into_shapes(self) -> impl Iterator<Item = Pattern> {
        (0..self.found.len()).filter_map(move |index| self.shape(index))
    }

    fn is_exhaustive(&self) -> bool {
        self.points.len() <= EXHAUSTIVE_CELLS
    }

    /// Where a swap of strains only swaps the outcome, half the colorings tell all.
    fn skips_swaps(&self) -> bool {
        self.is_exhaustive() && self.rules.has_interchangeable_strains() && !self.points.is_empty()
    }

    fn colorings_a_number(&self) -> u64 {
        if self.skips_swaps() { 2 } else { 1 }
    }

    /// The other coloring that trying a number tells about. It has every bit flipped.
    fn swap_of(&self, number: u64) -> Option<u64> {
        let all_bits = self.total() - 1;
        self.skips_swaps().then_some(number ^ all_bits)
    }

    fn try_one(
        &self,
        number: u64,
        catalog: &mut Catalog,
        progress: &Progress,
    ) -> Result<MutualismTest, BoardError> {
        progress.advance(1);
        progress.check()?;

        let cells = self.cells(number)?;
        let Some(generations) = self.generations else {
            return MutualismTest::when_settled(&cells, catalog, progress);
        };
        Ok(MutualismTest {
            is_mutualistic: is_mutualistic(&cells, self.rules, generations, progress)?,
            is_by_limit: false,
        })
    }

    fn cells(&self, number: u64) -> Result<Layer, BoardError> {
        let points = self.points.iter().copied();
        Layer::from_cells(points.zip(self.strains(number)))
    }

    /// The strain of each point in a coloring.
    fn strains(&self, number: u64) -> Vec<Strain> {
        let mut strains = Vec::with_capacity(self.points.len());
        if self.is_exhaustive() {
            for index in 0..self.points.len() {
                let bit = (number >> index) & 1;
                strains.push(Strain::BOTH[bit as usize]);
            }
        } else {
            let mut rng = SeededRng::new(self.seed, number);
            for _ in &self.points {
                strains.push(Strain::BOTH[rng.below(2) as usize]);
            }
        }
        strains
    }
}

impl fmt::Display for Colorings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = self.found.len();
        let tried = self.tried;
        if !self.is_exhaustive() {
            write!(f, "{found} of {tried} random colorings")?;
        } else if tried < self.total() {
            write!(f, "{found} of {tried} colorings, out of {}", self.total())?;
        } else {
            write!(f, "{found} of all {tried} colorings")?;
        }

        if let Some(generations) = self.generations {
            write!(f, ", at generation {}", with_commas(generations))?;
        }
        if self.at_limit > 0 {
            let [generations, cells] = RunLimit::OF_SMALL_SHAPES;
            let count = self.at_limit;
            write!(
                f,
                "; {count} were judged at the limit of {generations} or {cells}"
            )?;
        }
        Ok(())
    }
}

fn cell_count(shape: &Pattern) -> u64 {
    shape.population().iter().sum()
}
