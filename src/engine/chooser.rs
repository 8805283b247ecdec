//! Chooses between the tile engine and the tree, by estimated [`Cost`].
//!
//! Tiles are predictable: each pass costs about what the last one did. The tree is not, and it is
//! often slower at first and much faster later. So the tree gets *credit*, which is how much it may
//! spend beyond what tiles would. That starts as a small share of the tiles' cost, and each leap
//! adds what it saved or takes away what it wasted. When the credit is gone, the board goes back to
//! tiles. The tree is tried only with credit above a *threshold*, which doubles after each failure.
//!
//! A soup that is still thinning out is the tree's worst case, and a settled one among the best. So
//! no try begins while the population is falling.

use super::cost::{self, Cost};
use super::{Layer, PASS};

/// The share of the tiles' cost for the distance ahead that the tree may risk.
const SHARE_OF_AHEAD: f64 = 0.25;
/// The share of what tiles have spent that it may risk too.
const SHARE_OF_SPENT: f64 = 0.1;
/// The cap on credit from the distance ahead, and again on credit from past savings.
const MAX_CREDIT: f64 = 1e9;
/// The first threshold is the cost of this many passes over every tile, plus the minimum.
const THRESHOLD_IN_PASSES: f64 = 30.0;
const MIN_THRESHOLD: f64 = 100_000.0;

/// A population is falling if it keeps less than this share while the board's age doubles.
const STEADY_SHARE: f64 = 0.95;

/// Which engine steps an unbounded board. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Whichever is estimated to be faster.
    #[default]
    Auto,
    Tiles,
    /// Edges, territory and samples still need tiles.
    Tree,
}

/// The cost of a pass of the tiles, and the population that it had.
#[derive(Clone, Copy, Debug)]
struct PassCost {
    cost: f64,
    population: f64,
}

/// Follows the population over spans that double.
#[derive(Debug, Default)]
struct PopulationTrend {
    /// The generations that tiles have stepped since the last edit.
    age: u64,
    age_at_mark: u64,
    population_at_mark: Option<f64>,
    is_steady: bool,
}

impl PopulationTrend {
    fn note(&mut self, generations: u64, population: f64) {
        self.age = self.age.saturating_add(generations);
        if self.age / 2 < self.age_at_mark {
            return;
        }
        if let Some(before) = self.population_at_mark {
            self.is_steady = population >= STEADY_SHARE * before;
        }
        self.age_at_mark = self.age;
        self.population_at_mark = Some(population);
    }
}

#[derive(Debug, Default)]
pub(super) struct EngineChooser {
    /// The credit from the past: a share of what tiles spent, and what leaps saved or wasted.
    balance: f64,
    failures: i32,
    last_pass: Option<PassCost>,
    trend: PopulationTrend,
    /// Whether the last try of the tree is still going on.
    is_trying: bool,
}

impl EngineChooser {
    /// Forgets all that was true only of the cells before an edit.
    pub fn note_edit(&mut self) {
        *self = Self {
            is_trying: self.is_trying,
            ..Self::default()
        };
    }

    pub fn is_measured(&self) -> bool {
        self.last_pass.is_some()
    }

    /// Notes that tiles have spent `total` on some generations, and `last_pass` on the last pass.
    pub fn note_tiles(&mut self, cells: &Layer, generations: u64, total: Cost, last_pass: Cost) {
        self.trend.note(generations, population_of(cells));
        self.balance = (self.balance + SHARE_OF_SPENT * total as f64).min(MAX_CREDIT);
        self.last_pass = Some(PassCost {
            cost: last_pass as f64,
            population: population_of(cells),
        });
    }

    /// Notes that the tree has spent something to step `generations` on from `cells`.
    pub fn note_leap(&mut self, cells: &Layer, generations: u64, spent: Cost) {
        let saved = self.cost_on_tiles(cells, generations);
        self.balance = (self.balance + saved - spent as f64).min(MAX_CREDIT);
        self.is_trying = true;
    }

    pub fn note_failure(&mut self) {
        self.failures += 1;
        self.is_trying = false;
    }

    /// Whether cells that are in tiles should go to the tree, with `distance` generations ahead.
    pub fn favors_tree(&self, cells: &Layer, distance: u64) -> bool {
        if self.is_trying {
            return self.cost_on_tiles(cells, distance) > first_threshold(cells);
        }
        let threshold = first_threshold(cells) * 2f64.powi(self.failures);
        self.trend.is_steady && self.credit(cells, distance) > threshold
    }

    /// What the tree may spend on a leap of `length`, with `distance` generations ahead.
    pub fn allowance(&self, cells: &Layer, length: u64, distance: u64) -> Cost {
        (self.credit(cells, distance) + self.cost_on_tiles(cells, length)) as Cost
    }

    fn credit(&self, cells: &Layer, distance: u64) -> f64 {
        let loan = SHARE_OF_AHEAD * self.cost_on_tiles(cells, distance);
        self.balance + loan.min(MAX_CREDIT)
    }

    fn cost_on_tiles(&self, cells: &Layer, generations: u64) -> f64 {
        let mut pass = cost_of_all_tiles(cells);
        if let Some(last_pass) = self.last_pass {
            pass = pass.min(last_pass.cost * population_of(cells) / last_pass.population);
        }
        pass * generations.div_ceil(PASS as u64) as f64
    }
}

fn first_threshold(cells: &Layer) -> f64 {
    MIN_THRESHOLD + THRESHOLD_IN_PASSES * cost_of_all_tiles(cells)
}

/// The cost of a pass in which no tile sleeps.
fn cost_of_all_tiles(cells: &Layer) -> f64 {
    cells.slot_count() as f64 * cost::of_tile(cells.population()) as f64
}

/// It is never 0, so that it can be divided by.
fn population_of(cells: &Layer) -> f64 {
    let [first, second] = cells.population();
    (first + second).max(1) as f64
}
