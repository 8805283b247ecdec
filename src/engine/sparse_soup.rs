//! A soup over more tiles than a layer can hold, which fits only if most of them stay empty.
//!
//! It rolls the gaps between live cells, so its cost follows their number and not the area.

use super::soup::StrainBias;
use super::{
    BoardError, Layer, LayerBuilder, MAX_TILES, Point, Rect, Run, SeededRng, Soup, Strain, TileKey,
};

/// A chance that is too small for the dice to tell from none.
const NEGLIGIBLE: f64 = 1e-10;

pub(super) fn cells(soup: Soup, area: Rect) -> Result<Layer, BoardError> {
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
        builder.push(Run {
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
