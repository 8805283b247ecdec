//! The same random soups, played to a verdict under every combination of some settings.

mod experiment;
mod playing;
mod results;
mod tables;

use serde::{Deserialize, Serialize};

pub use self::results::{PlayedSoup, SoupEnd, Summary, SweepRow};
use super::limit::check_limit;
pub use super::tally::Rate;
use crate::engine::{Board, BoardError, Edges, Grid, Rect, Rule, Rules, SeededRng, Soup};

pub const MAX_SOUPS: u64 = 10_000_000;
pub const MAX_COMBINATIONS: u64 = 10_000;
pub const MAX_SIDE: u64 = 4096;
pub const MAX_GENERATIONS: u64 = 100_000_000;
/// Soups of Life come to a verdict well before this. It is there for rules that never settle.
const DEFAULT_GENERATIONS: u64 = 100_000;

/// Soups' seeds start below this, so that a JSON reader's doubles hold them exactly.
const FIRST_SEEDS: u64 = 1_000_000_000_000;

/// The parameters of a sweep. Every combination of its lists plays soups of the same seeds, and
/// the results do not depend on the number of threads.
///
/// ```
/// use duolife::{Progress, Sweep};
///
/// let mut sweep = Sweep::new((12, 12), 7);
/// sweep.trials = 5;
/// sweep.kill = vec![false, true];
/// for row in sweep.play(&Progress::default())? {
///     println!("kill {}: {} coexist", row.combination.rules.kill, row.coexist());
/// }
/// # Ok::<(), duolife::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The same seed always gives the same soups.
    pub seed: u64,
    /// The size of each soup, which fills its board.
    pub size: (u64, u64),
    /// The board's edges, wrapping by default.
    pub edges: Edges,
    /// The soups of each combination, 100 by default.
    pub trials: u64,
    /// The limit of each soup, 100,000 by default.
    pub generations: u64,
    /// The chances that a cell is alive; 0.35 by default.
    pub densities: Vec<f64>,
    /// The first strain's shares of the live cells; 0.5 by default.
    pub shares: Vec<f64>,
    /// The settings of the kill rule; off by default.
    pub kill: Vec<bool>,
    /// The settings of the reproduction rule; on by default.
    pub reproduction: Vec<bool>,
    /// The rules; Conway's by default.
    pub rules: Vec<Rule>,
    /// The second strain's rules, each of which meets each of `rules`. With none, which is the
    /// default, both strains have the same.
    #[serde(default)]
    pub second_rules: Vec<Rule>,
    /// The settings of conversion; off by default.
    #[serde(default = "only_off")]
    pub conversion: Vec<bool>,
}

fn only_off() -> Vec<bool> {
    vec![false]
}

/// One value of each setting of a [`Sweep`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Combination {
    /// The chance that a cell is alive.
    pub density: f64,
    /// The first strain's share of the live cells.
    pub share: f64,
    /// Each strain's rule, and the switches.
    pub rules: Rules,
}

impl Sweep {
    /// The default parameters, which have one combination.
    pub fn new(size: (u64, u64), seed: u64) -> Self {
        let rules = Rules::default();
        Self {
            seed,
            size,
            edges: Edges::Wrap,
            trials: 100,
            generations: DEFAULT_GENERATIONS,
            densities: vec![0.35],
            shares: vec![Soup::EVEN_SHARE],
            kill: vec![rules.kill],
            reproduction: vec![rules.reproduction],
            rules: vec![rules.life],
            second_rules: Vec::new(),
            conversion: only_off(),
        }
    }

    /// The board that the soup of a seed starts from.
    ///
    /// # Errors
    /// The size is past a limit.
    pub fn start(&self, combination: Combination, seed: u64) -> Result<Board, BoardError> {
        let mut board = Board::new(self.grid()?);
        board.set_rules(combination.rules);

        let (width, height) = self.size;
        let soup = Soup {
            share: combination.share,
            ..Soup::new(combination.density, seed)
        };
        board.fill(Rect::new(0, 0, width as i64, height as i64), soup)?;
        Ok(board)
    }

    /// Checks the parameters against the limits, and gives the number of soups.
    pub(crate) fn checked_soups(&self) -> Result<usize, BoardError> {
        self.grid()?;

        let lengths = [
            self.densities.len(),
            self.shares.len(),
            self.kill.len(),
            self.reproduction.len(),
            self.conversion.len(),
            self.rules.len(),
            self.second_rules.len().max(1),
        ];
        let combinations = lengths.into_iter().fold(1, usize::saturating_mul) as u64;
        let soups = combinations.saturating_mul(self.trials);
        let mut fractions = self.densities.iter().chain(&self.shares);

        if soups == 0 {
            return Err(BoardError::EmptySweep);
        }
        check_limit("a sweep", combinations, MAX_COMBINATIONS, "combinations")?;
        let unit = "soups, which is trials times combinations";
        check_limit("a sweep", soups, MAX_SOUPS, unit)?;
        let unit = "generations a soup";
        check_limit("a sweep", self.generations, MAX_GENERATIONS, unit)?;
        if !fractions.all(|fraction| (0.0..=1.0).contains(fraction)) {
            return Err(BoardError::FractionOutOfRange);
        }
        for pair in self.rule_pairs() {
            let rules = Rules::default().with_pair(pair);
            rules.checked().map_err(BoardError::Rules)?;
        }
        Ok(soups as usize)
    }

    fn grid(&self) -> Result<Grid, BoardError> {
        let (width, height) = self.size;
        if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            return Err(BoardError::SoupSizeOutOfRange { limit: MAX_SIDE });
        }
        Grid::new(self.edges, width, height)
    }

    /// The seed of each combination's soup of this number, counted from 0.
    pub(crate) fn seed_of(&self, trial: u64) -> u64 {
        self.first_seed() + trial
    }

    /// The seeds count up from here, so they all differ, and sweeps 1 and 2 do not share theirs.
    fn first_seed(&self) -> u64 {
        SeededRng::new(self.seed, 0).below(FIRST_SEEDS)
    }

    /// Whether any setting but the rules has more than one value.
    pub(crate) fn varies_more_than_rules(&self) -> bool {
        let switches = [&self.kill, &self.reproduction, &self.conversion];
        let fractions = [&self.densities, &self.shares];
        switches.iter().any(|list| list.len() > 1) || fractions.iter().any(|list| list.len() > 1)
    }

    /// The density changes slowest, and the second rule fastest.
    pub(crate) fn combinations(&self) -> Vec<Combination> {
        let all_rules = self.all_rules();
        let mut combinations = Vec::new();
        for &density in &self.densities {
            for &share in &self.shares {
                for &rules in &all_rules {
                    combinations.push(Combination {
                        density,
                        share,
                        rules,
                    });
                }
            }
        }
        combinations
    }

    fn all_rules(&self) -> Vec<Rules> {
        let pairs = self.rule_pairs();
        let mut all_rules = Vec::new();
        for &kill in &self.kill {
            for &reproduction in &self.reproduction {
                for &conversion in &self.conversion {
                    let switches = Rules {
                        reproduction,
                        kill,
                        conversion,
                        ..Rules::default()
                    };
                    all_rules.extend(pairs.iter().map(|&pair| switches.with_pair(pair)));
                }
            }
        }
        all_rules
    }

    fn rule_pairs(&self) -> Vec<[Rule; 2]> {
        let mut pairs = Vec::new();
        for &first in &self.rules {
            if self.second_rules.is_empty() {
                pairs.push([first; 2]);
            }
            pairs.extend(self.second_rules.iter().map(|&second| [first, second]));
        }
        pairs
    }
}
