//! Random cells. A *soup* fills an area at a density, and a seed always gives the same cells.

use std::ops::Range;
use std::sync::Arc;

use super::memory;
use super::rng::{SeededRng, threshold};
use super::tile::SPAN;
use super::{
    BoardError, CellRun, Layer, LayerBuilder, MAX_TILES, Point, Rect, Strain, Tile, TileKey,
    TileLayer,
};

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

/// Turns a fair coin's choice of strain into one with a soup's share. It has a generator of its
/// own, so the share changes no cell's place, and a larger share only ever gives the first strain
/// more.
struct StrainBias {
    /// From -1, where every cell goes to the second strain, to 1, where all go to the first.
    lean: f64,
    rng: SeededRng,
}

impl StrainBias {
    const STREAM: u64 = u64::MAX;

    /// None if the coin's choice stands.
    fn of(soup: Soup) -> Option<Self> {
        if !soup.two_strains || soup.share == Soup::EVEN_SHARE {
            return None;
        }
        Some(Self {
            lean: 2.0 * soup.share - 1.0,
            rng: SeededRng::new(soup.seed, Self::STREAM),
        })
    }

    /// Whether the next live cell is of the second strain, given the coin's choice.
    fn is_second(&mut self, by_coin: bool) -> bool {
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
            return sparse_cells(self, area);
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
        let mut growth = memory::GrowthCheck::default();
        let keys: Vec<TileKey> = TileKey::all_in(area).collect();
        for band in keys.chunk_by(|a, b| a.y == b.y) {
            memory::check_tiles(2 * band.len())?;
            growth.at(layer.slot_count())?;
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

/// A chance that is too small for the generator to tell from zero.
const NEGLIGIBLE: f64 = 1e-10;

/// A soup over more tiles than a layer can hold, which fits only if most of them stay empty.
///
/// It draws the gaps between live cells, so its cost follows their number and not the area.
fn sparse_cells(soup: Soup, area: Rect) -> Result<Layer, BoardError> {
    if soup.density.is_nan() || soup.density <= 0.0 {
        return Ok(Layer::default());
    }
    if expected_tiles(soup.density.min(1.0), area) > MAX_TILES as f64 {
        return Err(BoardError::MemoryLimit);
    }

    // An unlucky soup can still pass the limit. This finds out before taking the memory.
    let (layer, ()) = LayerBuilder::gather(0, |builder| scatter(soup, area, builder))?;
    Ok(layer)
}

/// How many tiles get a live cell, on average.
fn expected_tiles(density: f64, area: Rect) -> f64 {
    let tiles = TileKey::cover(area).area() as f64;
    let cells_per_tile = area.width as f64 * area.height as f64 / tiles;

    // This is 1 - (1 - density) ^ cells, in a form that keeps a tiny density from rounding away.
    let chance_of_life = -(cells_per_tile * (-density).ln_1p()).exp_m1();
    tiles * chance_of_life
}

fn scatter(soup: Soup, area: Rect, builder: &mut LayerBuilder) -> Result<(), BoardError> {
    let width = area.width as u128;
    let end = width * area.height as u128;
    let gaps = GapSampler::new(soup.density);
    let mut rng = SeededRng::new(soup.seed, 0);
    let mut bias = StrainBias::of(soup);

    let mut place = gaps.roll(&mut rng);
    while place < end {
        // The strain is always rolled, so that one strain gets the same cells as two.
        let mut is_second = rng.chance(0.5);
        if let Some(bias) = &mut bias {
            is_second = bias.is_second(is_second);
        }
        let strain = if is_second && soup.two_strains {
            Strain::Second
        } else {
            Strain::First
        };

        let offset = Point::new((place % width) as i64, (place / width) as i64);
        builder.push(CellRun {
            start: area.corner().plus(offset),
            length: 1,
            strain,
        })?;
        place = gaps.roll(&mut rng).saturating_add(place + 1);
    }
    Ok(())
}

/// The number of dead cells before the next live one.
///
/// Its binary digits are independent of each other, so each is rolled by itself. Unlike the usual
/// logarithm, that takes only arithmetic which is the same on every platform.
struct GapSampler {
    /// The chance that each digit is 1, the lowest first.
    digit_chances: Vec<f64>,
}

impl GapSampler {
    /// `density` is above 0.
    fn new(density: f64) -> Self {
        let mut digit_chances = Vec::new();

        // The chance of any life in a stretch of 1 cell, then of 2, 4, 8 and so on.
        let mut any_alive = density;
        while 1.0 - any_alive > NEGLIGIBLE {
            let all_dead = 1.0 - any_alive;
            digit_chances.push(all_dead / (1.0 + all_dead));
            any_alive *= 2.0 - any_alive;
        }
        Self { digit_chances }
    }

    fn roll(&self, rng: &mut SeededRng) -> u128 {
        let mut gap = 0u128;
        for &chance in self.digit_chances.iter().rev() {
            gap = gap.saturating_mul(2) | u128::from(rng.chance(chance));
        }
        gap
    }
}
