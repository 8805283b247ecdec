//! Takes a board toward a goal on HashLife, in leaps that double.
//!
//! The second half of a long leap is made of the same futures as a leap half as long, so doubling
//! costs little more than going at once, and leaves something to show when it is cancelled.

use std::fmt;

use fearless_simd::Level as SimdLevel;

use super::Tree;
use super::hashlife::{HashLife, LeapBudget, MAX_LEAP};
use crate::engine::{BoardError, Rules};

const FIRST_STRIDE: u64 = 64;

pub struct Leaper {
    hashlife: HashLife,
    /// The longest that the next leap may be. It is a power of two.
    stride: u64,
}

impl Leaper {
    pub fn new(rules: Rules, simd: SimdLevel) -> Result<Self, BoardError> {
        Ok(Self {
            hashlife: HashLife::new(rules, simd)?,
            stride: FIRST_STRIDE,
        })
    }

    /// Whether what it remembers is of any use under `rules`.
    pub fn serves(&self, rules: Rules) -> bool {
        self.hashlife.serves(rules)
    }

    #[cfg(test)]
    pub fn collections(&self) -> u64 {
        self.hashlife.collections()
    }

    #[cfg(test)]
    pub fn leaves(&self) -> usize {
        self.hashlife.leaves()
    }

    /// Goes back to short leaps, as cells that have been edited call for.
    pub fn slow_down(&mut self) {
        self.stride = FIRST_STRIDE;
    }

    /// How long the next leap will be, if it meets no limit. It leaves a whole number of strides,
    /// so that the odd lengths, which share few futures, come while the pattern is young.
    pub fn next_length(&self, distance: u64) -> u64 {
        (distance - 1) % self.stride + 1
    }

    /// Leaps `distance` at most. It gives the cells and how far they went, or none if `budget` runs
    /// out first.
    pub fn leap(
        &mut self,
        tree: &Tree,
        distance: u64,
        max_bytes: usize,
        budget: &mut LeapBudget<'_>,
    ) -> Result<Option<(Tree, u64)>, BoardError> {
        loop {
            let length = self.next_length(distance);
            match self.hashlife.leap(tree, length, max_bytes, budget) {
                Ok(later) => {
                    if later.is_some() && distance >= self.stride {
                        self.stride = (2 * self.stride).min(MAX_LEAP);
                    }
                    return Ok(later.map(|later| (later, length)));
                }
                // Shorter leaps close in on the last generation that is within the limit.
                Err(BoardError::CoordinateLimit | BoardError::PopulationLimit) if length > 1 => {
                    self.stride = length.next_power_of_two() / 2;
                }
                Err(error) => return Err(error),
            }
        }
    }
}

impl fmt::Debug for Leaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Leaper")
            .field("stride", &self.stride)
            .finish_non_exhaustive()
    }
}
