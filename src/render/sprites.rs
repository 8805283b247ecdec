//! Figures as pixels, worked out for the very size at which they are shown.

use super::canvas::{color_of, opaque};
use super::figures::Figure;
use super::{Canvas, Palette, mix};
use crate::engine::{Point, Rect};
use crate::pattern::Rgb;
use crate::world::{CellState, Kind};

/// A cell of fewer pixels has no room for a figure.
const FIGURES_FROM: i64 = 5;

/// The sprite of each state that has one. They are kept until the zoom or the colors change.
#[derive(Default)]
pub struct Sprites {
    made_for: Option<(&'static Kind, Palette, i64)>,
    /// From state 1 up.
    sprites: Vec<Option<Sprite>>,
}

impl Sprites {
    pub fn prepare(&mut self, kind: &'static Kind, palette: Palette, side: i64) {
        let wanted = Some((kind, palette, side));
        if self.made_for == wanted {
            return;
        }

        self.made_for = wanted;
        self.sprites.clear();
        if side < FIGURES_FROM {
            return;
        }
        for &(_, look) in kind.legend {
            let figure = Figure::of(look, palette, side);
            self.sprites
                .push(figure.map(|figure| Sprite::new(&figure, side)));
        }
    }

    pub fn get(&self, state: CellState) -> Option<&Sprite> {
        let place = state.checked_sub(1)?;
        self.sprites.get(usize::from(place))?.as_ref()
    }
}

pub struct Sprite {
    side: i64,
    /// In reading order, each pixel's color and how many percent of it the figure covers.
    pixels: Vec<(Rgb, u8)>,
}

impl Sprite {
    fn new(figure: &Figure, side: i64) -> Self {
        let square = Rect::new(0, 0, side, side);
        let pixels = square.points().map(|pixel| sample(figure, pixel, side));
        Self {
            side,
            pixels: pixels.collect(),
        }
    }

    pub fn paint(&self, corner: Point, canvas: &mut Canvas<'_>) {
        let square = Rect::new(corner.x, corner.y, self.side, self.side);
        let Some(shown) = square.intersection(canvas.frame()) else {
            return;
        };

        for y in shown.y..shown.bottom() {
            let first = (y - corner.y) * self.side + (shown.x - corner.x);
            let source = &self.pixels[first as usize..];
            for (pixel, &(color, percent)) in canvas.row_in(shown, y).iter_mut().zip(source) {
                *pixel = opaque(mix(color_of(*pixel), color, percent));
            }
        }
    }
}

/// Looks at a figure in several spots of one pixel, which smooths its edges.
fn sample(figure: &Figure, pixel: Point, side: i64) -> (Rgb, u8) {
    let spots_across = if side > 64 { 2 } else { 4 };
    let spots = Rect::new(0, 0, spots_across, spots_across);
    let percent_along = |pixel: i64, spot: i64| {
        let spots_before = (pixel * spots_across + spot) as f32 + 0.5;
        100.0 * spots_before / (side * spots_across) as f32
    };

    let mut sums = [0; 3];
    let mut hits = 0;
    for spot in spots.points() {
        let x = percent_along(pixel.x, spot.x);
        let y = percent_along(pixel.y, spot.y);
        let Some(color) = figure.color_at((x, y)) else {
            continue;
        };
        hits += 1;
        for (sum, channel) in sums.iter_mut().zip(color) {
            *sum += u64::from(channel);
        }
    }

    let color = sums.map(|sum| (sum / hits.max(1)) as u8);
    (color, (100 * hits / spots.area()) as u8)
}
