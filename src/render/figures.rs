//! What a sheep and a wolf look like: flat shapes on a square of 100 x 100, from back to front.

use super::Palette;
use crate::pattern::Rgb;
use crate::world::Look;

/// In a cell of fewer pixels, a figure is a plain silhouette.
const DETAILS_FROM: i64 = 11;

pub type FigurePoint = (f32, f32);

enum FigurePart {
    /// A middle, and a radius across and down.
    Oval(FigurePoint, f32, f32),
    Polygon(&'static [FigurePoint]),
}

impl FigurePart {
    fn contains(&self, (x, y): FigurePoint) -> bool {
        match *self {
            Self::Oval((middle_x, middle_y), across, down) => {
                ((x - middle_x) / across).powi(2) + ((y - middle_y) / down).powi(2) <= 1.0
            }
            Self::Polygon(corners) => crossings_to_the_left(corners, (x, y)) % 2 == 1,
        }
    }
}

/// How many of a polygon's sides pass a spot on its left.
fn crossings_to_the_left(corners: &[FigurePoint], (x, y): FigurePoint) -> usize {
    let mut crossings = 0;
    for (index, &(from_x, from_y)) in corners.iter().enumerate() {
        let (to_x, to_y) = corners[(index + 1) % corners.len()];
        if (from_y > y) == (to_y > y) {
            continue;
        }
        let side_x = from_x + (to_x - from_x) * (y - from_y) / (to_y - from_y);
        crossings += usize::from(side_x < x);
    }
    crossings
}

pub struct Figure {
    parts: Vec<(FigurePart, Rgb)>,
}

impl Figure {
    /// The figure of a look in a cell that is `side` pixels wide, if it has one.
    pub fn of(look: Look, palette: Palette, side: i64) -> Option<Self> {
        let color = palette.color(look);
        let is_plain = side < DETAILS_FROM;
        let parts = match look {
            Look::Prey if is_plain => vec![(disc((50.0, 50.0), 52.0), color)],
            Look::Prey => sheep(color, palette),
            Look::Predator if is_plain => vec![(FigurePart::Polygon(PLAIN_WOLF), color)],
            Look::Predator => wolf(color, palette),
            Look::Strain(_) | Look::Faded(..) | Look::Plant => return None,
        };
        Some(Self { parts })
    }

    pub fn color_at(&self, spot: FigurePoint) -> Option<Rgb> {
        let (_, color) = self.parts.iter().rfind(|(shape, _)| shape.contains(spot))?;
        Some(*color)
    }
}

fn disc(middle: FigurePoint, radius: f32) -> FigurePart {
    FigurePart::Oval(middle, radius, radius)
}

/// The curls of a fleece.
const FLEECE: [(FigurePoint, f32); 7] = [
    ((20.0, 46.0), 15.0),
    ((31.0, 30.0), 15.0),
    ((51.0, 28.0), 15.0),
    ((63.0, 46.0), 15.0),
    ((54.0, 61.0), 15.0),
    ((31.0, 61.0), 15.0),
    ((42.0, 46.0), 24.0),
];
const HIND_LEG: &[FigurePoint] = &[(25.0, 66.0), (36.0, 66.0), (35.0, 95.0), (26.0, 95.0)];
const FORELEG: &[FigurePoint] = &[(51.0, 66.0), (62.0, 66.0), (61.0, 95.0), (52.0, 95.0)];

/// A sheep from the side. Its wool is white on either background, inside a rim of its look's color.
fn sheep(rim: Rgb, palette: Palette) -> Vec<(FigurePart, Rgb)> {
    let wool = palette.themed(rim, [255, 251, 238]);
    let skin = palette.themed([132, 116, 106], [84, 72, 66]);

    let mut parts = vec![
        (FigurePart::Polygon(HIND_LEG), skin),
        (FigurePart::Polygon(FORELEG), skin),
    ];
    for (middle, radius) in FLEECE {
        parts.push((disc(middle, radius + 4.0), rim));
    }
    for (middle, radius) in FLEECE {
        parts.push((disc(middle, radius - 1.0), wool));
    }

    let ear = FigurePart::Oval((66.0, 36.0), 10.0, 5.5);
    let head = FigurePart::Oval((83.0, 44.0), 14.0, 19.0);
    let forelock = (81.0, 25.0);
    let eye = disc((86.0, 42.0), 3.5);
    parts.extend([
        (ear, skin),
        (head, skin),
        (disc(forelock, 11.0), rim),
        (disc(forelock, 7.0), wool),
        (eye, wool),
    ]);
    parts
}

const PLAIN_WOLF: &[FigurePoint] = &[
    (0.0, -10.0),
    (50.0, 26.0),
    (100.0, -10.0),
    (100.0, 60.0),
    (50.0, 108.0),
    (0.0, 60.0),
];

/// These two go clockwise from the tip of the left ear.
const WOLF_RIM: &[FigurePoint] = &[
    (13.0, 0.0),
    (39.0, 22.0),
    (61.0, 22.0),
    (87.0, 0.0),
    (89.0, 40.0),
    (100.0, 62.0),
    (74.0, 77.0),
    (60.0, 99.0),
    (40.0, 99.0),
    (26.0, 77.0),
    (0.0, 62.0),
    (11.0, 40.0),
];
const WOLF_HEAD: &[FigurePoint] = &[
    (18.0, 12.0),
    (37.0, 28.0),
    (63.0, 28.0),
    (82.0, 12.0),
    (83.0, 42.0),
    (92.0, 60.0),
    (70.0, 72.0),
    (57.0, 93.0),
    (43.0, 93.0),
    (30.0, 72.0),
    (8.0, 60.0),
    (17.0, 42.0),
];
const MUZZLE: &[FigurePoint] = &[
    (50.0, 50.0),
    (66.0, 75.0),
    (57.0, 93.0),
    (43.0, 93.0),
    (34.0, 75.0),
];
const LEFT_EYE: &[FigurePoint] = &[(24.0, 44.0), (44.0, 53.0), (30.0, 59.0)];
const RIGHT_EYE: &[FigurePoint] = &[(76.0, 44.0), (56.0, 53.0), (70.0, 59.0)];

/// A wolf's gray head from the front, inside a rim of its look's color.
fn wolf(rim: Rgb, palette: Palette) -> Vec<(FigurePart, Rgb)> {
    let fur = palette.themed([92, 99, 114], [72, 78, 92]);
    let pale_fur = [176, 182, 194];
    let amber = [255, 208, 70];
    let black = [16, 16, 20];

    vec![
        (FigurePart::Polygon(WOLF_RIM), rim),
        (FigurePart::Polygon(WOLF_HEAD), fur),
        (FigurePart::Polygon(MUZZLE), pale_fur),
        (FigurePart::Polygon(LEFT_EYE), amber),
        (FigurePart::Polygon(RIGHT_EYE), amber),
        (FigurePart::Oval((50.0, 82.0), 9.0, 7.0), black),
    ]
}
