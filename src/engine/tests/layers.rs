//! Moving, cropping, erasing and overlaying layers.

use std::sync::Arc;

use proptest::prelude::*;

use crate::engine::{Layer, Point, Rect, Soup};
use crate::testing::seeded;

/// Cells in six tiles around the origin.
fn scattered(seed: u64) -> Layer {
    let area = Rect::new(-30, -20, 90, 70);
    Soup::new(0.1, seed).cells(area).unwrap()
}

fn areas() -> impl Strategy<Value = Rect> {
    (-33..=33i64, -33..=33i64).prop_map(|(x, y)| Rect::new(x, y, 50, 60))
}

#[test]
fn laying_cells_over_themselves_keeps_every_tile_shared() {
    let original = scattered(1);
    let mut copy = original.clone();

    copy.overlay(&original, Point::default()).unwrap();

    let copy = copy.tiled_in(Rect::PLANE).unwrap();
    for (key, tile) in original.tiled_in(Rect::PLANE).unwrap().tiles() {
        assert!(Arc::ptr_eq(copy.tile(key).unwrap(), tile), "{key:?}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn moving_a_layer_moves_each_cell(seed: u64, x in -100..100i64, y in -100..100i64) {
        let layer = scattered(seed);
        let offset = Point::new(x, y);
        let mut expected = Vec::new();
        for (point, strain) in layer.cells() {
            expected.push((point.plus(offset), strain));
        }

        let moved = layer.moved(offset).unwrap();

        prop_assert_eq!(Vec::from_iter(moved.cells()), expected);
    }

    #[test]
    fn cropping_a_layer_keeps_the_cells_inside(seed: u64, area in areas()) {
        let layer = scattered(seed);
        let inside = layer.cells().filter(|&(point, _)| area.contains(point));

        let cropped = layer.within(area);

        prop_assert_eq!(Vec::from_iter(cropped.cells()), Vec::from_iter(inside));
    }

    #[test]
    fn erasing_an_area_keeps_the_cells_outside(seed: u64, area in areas()) {
        let mut layer = scattered(seed);
        let outside = layer.cells().filter(|&(point, _)| !area.contains(point));
        let expected = Layer::from_cells(outside).unwrap();

        layer.erase(area);

        prop_assert_eq!(layer, expected);
    }
}
