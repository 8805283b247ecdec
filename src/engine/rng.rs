//! Seeded randomness. A seed gives the same result on every platform and in every release,
//! so everything here is derived from ChaCha8's raw output and not from `rand`'s distributions.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Point, Rect};

/// A seed short enough to read out and type in.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// A portable random number generator.
#[derive(Clone, Debug)]
pub struct SeededRng(ChaCha8Rng);

impl SeededRng {
    /// Each `stream` of a seed is independent of the others.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        let scaled = u128::from(self.0.next_u64()) * u128::from(bound);
        (scaled >> 64) as u64
    }

    /// One of some choices, of which there is at least one.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    /// A cell of `area`.
    pub fn point_in(&mut self, area: Rect) -> Point {
        let x = self.below(area.width as u64) as i64;
        let y = self.below(area.height as u64) as i64;
        area.corner().plus(Point::new(x, y))
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.roll() >> 1 < threshold(probability)
    }

    #[inline]
    pub(super) fn roll(&mut self) -> u32 {
        self.0.next_u32()
    }
}

/// The upper 31 bits of a roll are below this with the given probability.
pub(super) fn threshold(probability: f64) -> u32 {
    (probability.clamp(0.0, 1.0) * f64::from(1u32 << 31)) as u32
}
