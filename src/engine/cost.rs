//! Estimated costs of the engines' work, so that they can be compared without a clock.
//!
//! The unit is about a nanosecond with AVX2. No result depends on these figures, only its speed.

pub type Cost = u64;

/// Sixteen generations of four leaves of one strain, and storing the result.
pub const PURE_LEAF: Cost = 650;
pub const MIXED_LEAF: Cost = 1200;
/// The fourteen lookups that make the future of a larger square.
pub const BRANCH: Cost = 400;
/// Copying a square between a tree and the tables.
pub const COPY: Cost = 300;
/// What a pass costs besides its tiles.
pub const PASS: Cost = 200;

/// A pass over one tile, on a board with this population.
pub fn of_tile(population: [u64; 2]) -> Cost {
    if population.contains(&0) { 330 } else { 520 }
}
