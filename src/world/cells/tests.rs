//! A tree reads as the same cells in tiles do.

use proptest::prelude::*;

use super::{Cells, OverviewCache, Region};
use crate::engine::tree::test_layers::{as_tree, vast};
use crate::engine::{Layer, MAX_COORDINATE, Point, Rect, Soup, Strain};
use crate::testing::seeded;
use crate::world::CellState;

fn soup(seed: u64) -> Layer {
    let area = Rect::new(-90, -70, 200, 150);
    Soup::new(0.1, seed).cells(area).unwrap()
}

fn points() -> impl Strategy<Value = Point> {
    (-100..100i64, -100..100i64).prop_map(Point::from)
}

fn rows_of(layer: &Layer, area: Rect) -> Vec<CellState> {
    let mut reader = layer.rows(area);
    let mut states = vec![0; area.area() as usize];
    for (row, y) in states.chunks_mut(area.width as usize).zip(area.y..) {
        reader.read(y, 0, row);
    }
    states
}

fn overview_of(layer: &Layer, blocks: Rect, shift: u32) -> Vec<CellState> {
    let region = Region { blocks, shift };
    layer.overview(region, &mut OverviewCache::default()).states
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_tree_has_the_rows_of_its_tiles(seed: u64, center in points(), corner in points()) {
        let tiles = soup(seed);
        let area = Rect::new(corner.x, corner.y, 75, 70);
        let far = Point::new(1 << 59, -(1 << 55) + 3);

        let tree = as_tree(&tiles, center).moved(far).unwrap();

        prop_assert_eq!(rows_of(&tree, area.moved(far)), rows_of(&tiles, area));
    }

    #[test]
    fn a_tree_looks_like_its_tiles_from_afar(seed: u64, center in points(), shift in 1..10u32) {
        let tiles = soup(seed);
        let blocks = Rect::new(-21, -10, 50, 31);

        let states = overview_of(&as_tree(&tiles, center), blocks, shift);

        prop_assert_eq!(states, overview_of(&tiles, blocks, shift));
    }
}

#[test]
fn lone_cells_keep_their_strains_when_the_whole_plane_is_in_view() {
    let first = (Point::new(-MAX_COORDINATE, 0), Strain::First);
    let second = (Point::new(MAX_COORDINATE, 0), Strain::Second);
    let layer = Layer::from_cells([first, second]).unwrap();

    let states = overview_of(&layer, Rect::new(-2, 0, 5, 1), 59);

    assert_eq!(states, [1, 0, 0, 0, 2]);
}

#[test]
fn tiles_show_in_a_view_that_is_wider_than_64_bits() {
    let layer = Layer::from_cells([(Point::new(7, 7), Strain::Second)]).unwrap();

    let states = overview_of(&layer, Rect::new(-100, 0, 200, 1), 60);

    assert_eq!(states[100], 2);
}

#[test]
fn a_crowded_tree_that_straddles_the_blocks_has_no_holes() {
    let layer = vast().only(Strain::Second);
    let layer = layer.moved(Point::new(12_345_678, 1 << 24)).unwrap();

    let states = overview_of(&layer, Rect::new(-150, -150, 300, 300), 25);

    assert!(states.iter().all(|&state| state == 2));
}

#[test]
fn an_overview_follows_a_tree_that_has_moved() {
    let region = Region {
        blocks: Rect::new(0, 0, 2, 1),
        shift: 40,
    };
    let mut cache = OverviewCache::default();
    let layer = vast().only(Strain::First);
    let moved = layer.moved(Point::new(3 << 39, 0)).unwrap();

    assert_eq!(layer.overview(region, &mut cache).states, [1, 0]);
    assert_eq!(moved.overview(region, &mut cache).states, [0, 1]);
}
