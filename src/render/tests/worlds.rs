//! The colors and figures of the other worlds.

use crate::engine::{Edges, Grid, Point};
use crate::pattern::Rgb;
use crate::render::{Painter, Palette, Style, Viewport, export};
use crate::world::pasture::{SHEEP, WOLF};
use crate::world::{CellState, KINDS, Kind, Record};

fn palettes() -> [Palette; 2] {
    [true, false].map(|is_dark| Palette {
        is_dark,
        ..Palette::default()
    })
}

fn luminance(color: Rgb) -> f64 {
    let [red, green, blue] = color.map(|channel| (f64::from(channel) / 255.0).powf(2.2));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// From 1 for the background's own color, to about 20.
fn contrast(color: Rgb, palette: Palette) -> f64 {
    let ratio = (luminance(color) + 0.05) / (luminance(palette.background()) + 0.05);
    ratio.max(1.0 / ratio)
}

#[test]
fn every_state_of_every_world_shows_against_the_ground() {
    for palette in palettes() {
        for kind in KINDS {
            for &(name, look) in kind.legend {
                let contrast = contrast(palette.color(look), palette);
                assert!(contrast > 1.8, "{name} has a contrast of {contrast}");
            }
        }
    }
}

#[test]
fn each_age_of_decay_is_fainter_than_the_one_before() {
    for palette in palettes() {
        let colors = palette.states(Kind::named("decay").unwrap());
        for pair in colors[1..].windows(2) {
            assert!(contrast(pair[0], palette) > contrast(pair[1], palette));
        }
    }
}

#[test]
fn every_count_is_keyed_in_a_color_that_is_on_the_board() {
    for kind in KINDS {
        for count in kind.counts {
            let is_on_board = kind.legend.iter().any(|(_, look)| *look == count.look);
            assert!(is_on_board, "{} of {}", count.label, kind.label);
        }
    }
}

/// The pixels of a pasture of one cell with an animal on it.
fn portrait(mut painter: Painter, animal: CellState, palette: Palette, side: i64) -> Vec<Rgb> {
    let grid = Grid::new(Edges::Bounded, 1, 1).unwrap();
    let kind = Kind::named("pasture").unwrap();
    let mut world = Record::new(kind, grid).build().unwrap();
    world.paint(&[Point::default()], animal).unwrap();

    let view = Viewport::fitting(grid.extent(), (side, side), side);
    let style = Style {
        palette,
        ..Style::default()
    };
    let bytes = export::picture(&mut painter, &*world, view, style);
    let (pixels, _) = bytes.as_chunks();
    pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect()
}

/// An animal with `#` where it is and `.` for the background.
fn silhouette(painter: Painter, animal: CellState, side: i64) -> String {
    let palette = Palette::default();
    let pixels = portrait(painter, animal, palette, side);
    let letter_of = |&color: &Rgb| {
        if contrast(color, palette) > 1.8 {
            '#'
        } else {
            '.'
        }
    };

    let mut rows: Vec<String> = Vec::new();
    for row in pixels.chunks(side as usize) {
        rows.push(row.iter().map(letter_of).collect());
    }
    rows.join("/")
}

#[test]
fn a_small_wolf_has_ears_and_a_snout() {
    assert_eq!(
        silhouette(Painter::for_window(), WOLF, 6),
        "##..##/######/######/######/.####./..##.."
    );
}

#[test]
fn a_large_sheep_stands_on_legs() {
    let picture = silhouette(Painter::for_window(), SHEEP, 20);
    assert_eq!(picture.split('/').nth(18), Some(".....##...##........"));
}

#[test]
fn in_an_exported_picture_an_animal_is_a_square() {
    let picture = silhouette(Painter::default(), WOLF, 6);
    assert_eq!(picture, ["######"; 6].join("/"));
}

#[test]
fn in_both_themes_a_sheep_is_white_and_a_wolf_is_dark() {
    const SIDE: i64 = 20;
    let above_the_middle = (7 * SIDE + SIDE / 2) as usize;

    for palette in palettes() {
        let sheep = portrait(Painter::for_window(), SHEEP, palette, SIDE);
        let wolf = portrait(Painter::for_window(), WOLF, palette, SIDE);

        assert!(luminance(sheep[above_the_middle]) > 0.8);
        assert!(luminance(wolf[above_the_middle]) < 0.2);
    }
}
