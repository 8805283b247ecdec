//! The search for ways to share a shape between the strains, so that each needs the other.

use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::limit::check_limit;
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

/// The mutualistic ways to share a shape's cells between the strains.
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
    let colorings = Colorings::search(shape, rules, generations, seed, progress)?;
    Ok((0..colorings.found.len()).filter_map(move |index| colorings.shape(index)))
}

/// A finished search. Colorings are kept as numbers, since there may be a million.
///
/// In an exhaustive search, each bit of a number is the strain of one cell. In a sampled one, the
/// number picks the stream of random draws that colors the cells.
#[derive(Clone, Debug)]
pub struct Colorings {
    points: Vec<Point>,
    rules: Rules,
    seed: u64,
    pub tried: u64,
    pub found: Vec<u64>,
}

impl Colorings {
    pub fn search(
        shape: &Pattern,
        rules: Rules,
        generations: u64,
        seed: u64,
        progress: &Progress,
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
        let mut search = Self {
            points,
            rules,
            seed,
            tried: SAMPLES,
            found: Vec::new(),
        };

        if search.is_exhaustive() {
            search.tried = 1 << search.points.len();
            search.found = search.try_all(generations, progress)?;
        } else {
            search.found = search.try_samples(generations, progress)?;
        }
        Ok(search)
    }

    /// Whether a search of this shape needs no seed.
    pub fn tries_all(shape: &Pattern) -> bool {
        cell_count(shape) <= EXHAUSTIVE_CELLS as u64
    }

    /// One of the finds, as a shape that carries the rules it was found under.
    pub fn shape(&self, index: usize) -> Option<Pattern> {
        let number = *self.found.get(index)?;
        let cells = self.cells(number).ok()?;
        let name = format!("Mutualist {}", index + 1);

        let shape = Pattern::from_layer(cells).with_rules(self.rules);
        Some(shape.with_name(&name))
    }

    fn is_exhaustive(&self) -> bool {
        self.points.len() <= EXHAUSTIVE_CELLS
    }

    fn try_all(&self, generations: u64, progress: &Progress) -> Result<Vec<u64>, BoardError> {
        if !self.rules.has_interchangeable_strains() {
            return self.try_first(self.tried, generations, progress);
        }

        // A swap of strains swaps the outcome, so half the colorings tell all. The swap of a
        // coloring is its number with every bit flipped.
        let mut found = self.try_first(self.tried / 2, generations, progress)?;
        let all_bits = self.tried - 1;
        let swaps: Vec<u64> = found.iter().rev().map(|number| number ^ all_bits).collect();
        found.extend(swaps);
        Ok(found)
    }

    fn try_samples(&self, generations: u64, progress: &Progress) -> Result<Vec<u64>, BoardError> {
        // Two numbers may draw the same coloring.
        let mut colorings = FxHashSet::default();
        let mut distinct = Vec::new();
        for number in self.try_first(self.tried, generations, progress)? {
            if colorings.insert(self.strains(number)) {
                distinct.push(number);
            }
        }
        Ok(distinct)
    }

    /// The mutualists among the first `count` numbers, in order. They are tried on all cores.
    fn try_first(
        &self,
        count: u64,
        generations: u64,
        progress: &Progress,
    ) -> Result<Vec<u64>, BoardError> {
        progress.begin(count);
        (0..count)
            .into_par_iter()
            .filter_map(|number| self.try_one(number, generations, progress).transpose())
            .collect()
    }

    /// Gives the number back if its coloring is a mutualist.
    fn try_one(
        &self,
        number: u64,
        generations: u64,
        progress: &Progress,
    ) -> Result<Option<u64>, BoardError> {
        progress.advance(1);
        progress.check()?;

        let cells = self.cells(number)?;
        let is_find = is_mutualistic(&cells, self.rules, generations, progress)?;
        Ok(is_find.then_some(number))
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
        if self.is_exhaustive() {
            write!(f, "{found} of all {tried} colorings")
        } else {
            write!(f, "{found} of {tried} random colorings")
        }
    }
}

fn cell_count(shape: &Pattern) -> u64 {
    shape.population().iter().sum()
}
