//! Seeded randomness. A seed gives the same result on every platform and in every release,
//! so everything here is derived from ChaCha8's raw output and not from `rand`'s distributions.

use std::ops::Range;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::sparse_soup;
use super::tile::SPAN;
use super::{BoardError, Layer, MAX_TILES, Point, Rect, Tile, TileKey, TileLayer};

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
    fn roll(&mut self) -> u32 {
        self.0.next_u32()
    }
}

/// The upper 31 bits of a roll are below this with the given probability.
fn threshold(probability: f64) -> u32 {
    (probability.clamp(0.0, 1.0) * f64::from(1u32 << 31)) as u32
}

/// A recipe for random cells. A seed picks the same live cells for one strain as for two.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Soup {
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    /// Whether each live cell is of either strain, or of the first.
    pub two_strains: bool,
    /// The same seed always gives the same cells.
    pub seed: u64,
    /// With two strains, the chance that a live cell is of the first. It is 0.5 by default.
    pub share: f64,
}

/// Turns a fair coin's choice of strain into one with a soup's share. It has dice of its own, so
/// the share changes no cell's place, and a larger share only ever gives the first strain more.
pub(super) struct StrainBias {
    /// From -1, where every cell goes to the second strain, to 1, where all go to the first.
    lean: f64,
    rng: SeededRng,
}

impl StrainBias {
    const STREAM: u64 = u64::MAX;

    /// None if the coin's choice stands.
    pub(super) fn of(soup: Soup) -> Option<Self> {
        if !soup.two_strains || soup.share == Soup::EVEN_SHARE {
            return None;
        }
        Some(Self {
            lean: 2.0 * soup.share - 1.0,
            rng: SeededRng::new(soup.seed, Self::STREAM),
        })
    }

    /// Whether the next live cell is of the second strain, given the coin's choice.
    pub(super) fn is_second(&mut self, by_coin: bool) -> bool {
        if self.rng.chance(self.lean.abs()) {
            return self.lean < 0.0;
        }
        by_coin
    }

    /// The same for a row of a tile, from left to right.
    fn second_in_row(&mut self, mut alive: u64, by_coin: u64) -> u64 {
        let mut second = 0;
        while alive != 0 {
            let cell = 1 << alive.trailing_zeros();
            if self.is_second(by_coin & cell != 0) {
                second |= cell;
            }
            alive ^= cell;
        }
        second
    }
}

impl Soup {
    pub(crate) const EVEN_SHARE: f64 = 0.5;

    /// A soup of two strains, in even shares.
    pub fn new(density: f64, seed: u64) -> Self {
        Self {
            density,
            two_strains: true,
            seed,
            share: Self::EVEN_SHARE,
        }
    }

    pub(crate) fn cells(self, area: Rect) -> Result<Layer, BoardError> {
        if area.area() == 0 {
            return Ok(Layer::default());
        }
        if !Rect::PLANE.encloses(area) {
            return Err(BoardError::CoordinateLimit);
        }
        if TileKey::cover(area).area() > MAX_TILES as u64 {
            return sparse_soup::cells(self, area);
        }
        if threshold(self.density) == 0 {
            return Ok(Layer::default());
        }
        if !Rect::TILED_PLANE.encloses(area) {
            let at_origin = self.cells(Rect::new(0, 0, area.width, area.height))?;
            return at_origin.moved(area.corner());
        }

        let mut layer = TileLayer::default();
        let mut rng = SeededRng::new(self.seed, 0);
        let mut bias = StrainBias::of(self);
        let keys: Vec<TileKey> = TileKey::all_in(area).collect();
        for band in keys.chunk_by(|a, b| a.y == b.y) {
            let tiles = self.roll_band(&mut rng, &mut bias, band, area);
            for (&key, tile) in band.iter().zip(tiles) {
                layer.put(key, Arc::new(tile));
            }
        }
        Ok(layer.into())
    }

    /// One row of tiles. Its cells are rolled in the reading order of the whole area, so that a
    /// soup does not depend on where the tiles fall.
    fn roll_band(
        self,
        rng: &mut SeededRng,
        bias: &mut Option<StrainBias>,
        band: &[TileKey],
        area: Rect,
    ) -> Vec<Tile> {
        let mut tiles = vec![Tile::EMPTY; band.len()];
        let first = band[0].local(area);
        for y in first.y.max(0)..first.bottom().min(SPAN) {
            for (key, tile) in band.iter().zip(&mut tiles) {
                let local = key.local(area);
                let columns = local.x.max(0)..local.right().min(SPAN);
                let (alive, mut second) = self.roll_row(rng, columns);
                if let Some(bias) = bias {
                    second = bias.second_in_row(alive, second);
                }
                tile.alive[y as usize] = alive;
                tile.second[y as usize] = second;
            }
        }
        tiles
    }

    /// One row of a tile: its live cells, and those of the second strain.
    /// A cell takes one roll, whose lowest bit picks the strain.
    fn roll_row(self, rng: &mut SeededRng, columns: Range<i64>) -> (u64, u64) {
        let threshold = threshold(self.density);
        let strain_bit = u32::from(self.two_strains);

        let mut alive = 0;
        let mut second = 0;
        for x in columns {
            let roll = rng.roll();
            alive |= u64::from(roll >> 1 < threshold) << x;
            second |= u64::from(roll & strain_bit) << x;
        }
        (alive, alive & second)
    }
}
