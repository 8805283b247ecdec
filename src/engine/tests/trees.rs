//! A layer in the form of a tree: held to a plain set of cells, and far too large to expand.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::engine::tree::test_layers::{as_tree, lattice, vast};
use crate::engine::tree::{Leaf, Node, Tree};
use crate::engine::{BoardError, Layer, MAX_COORDINATE, Point, Progress, Rect, Soup, Strain};
use crate::testing::seeded;

const FAR: i64 = 1 << 50;
const ORIGIN: Point = Point::new(0, 0);

/// Cells by row and then column, which is reading order.
type Set = BTreeMap<(i64, i64), Strain>;

fn set_of(layer: &Layer, offset: Point) -> Set {
    let mut set = Set::new();
    for (point, strain) in layer.cells() {
        set.insert((point.y + offset.y, point.x + offset.x), strain);
    }
    set
}

#[track_caller]
fn assert_holds(layer: &Layer, set: &Set) {
    let mut cells = Vec::new();
    let mut population = [0, 0];
    for (&(y, x), &strain) in set {
        cells.push((Point::new(x, y), strain));
        population[strain.index()] += 1;
    }
    let squares = set.keys().map(|&(y, x)| Rect::new(x, y, 1, 1));

    assert_eq!(Vec::from_iter(layer.cells()), cells);
    assert_eq!(layer.population(), population);
    assert_eq!(layer.bounds(), squares.reduce(Rect::union));
}

fn scattered(seed: u64) -> Layer {
    let area = Rect::new(-50, -40, 110, 90);
    Soup::new(0.03, seed).cells(area).unwrap()
}

fn points() -> impl Strategy<Value = Point> {
    (-70..70i64, -70..70i64).prop_map(Point::from)
}

/// Near the origin, or past the tiled plane.
fn places() -> impl Strategy<Value = Point> {
    let edge = Rect::TILED_PLANE.right();
    let bases = prop::sample::select(vec![0, 0, edge, FAR, 200 - MAX_COORDINATE]);
    (points(), bases).prop_map(|(point, base)| point.plus(Point::new(base, -base)))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_tree_about_any_center_has_the_cells_of_its_tiles(seed: u64, center in places()) {
        let tiles = scattered(seed);

        let tree = as_tree(&tiles, center);

        assert_holds(&tree, &set_of(&tiles, ORIGIN));
        prop_assert_eq!(&tree, &tiles);
        prop_assert_eq!(tree.to_tiles(&Progress::default()).unwrap(), tiles);
    }

    #[test]
    fn a_tree_gives_each_cell(seed: u64, center in places(), corner in points()) {
        let tiles = scattered(seed);
        let tree = as_tree(&tiles, center);

        for point in Rect::new(corner.x, corner.y, 40, 10).points() {
            prop_assert_eq!(tree.get(point), tiles.get(point));
        }
    }

    #[test]
    fn cropping_and_erasing_split_a_tree(seed: u64, place in places(), corner in points()) {
        let tiles = scattered(seed);
        let mut tree = as_tree(&tiles.moved(place).unwrap(), place);
        let area = Rect::new(corner.x, corner.y, 70, 45).moved(place);
        let is_inside = |&((y, x), _): &_| area.contains(Point::new(x, y));
        let (inside, outside) = set_of(&tiles, place).into_iter().partition(is_inside);

        assert_holds(&tree.within(area), &inside);
        tree.erase(area);
        assert_holds(&tree, &outside);
    }

    #[test]
    fn any_form_is_laid_over_any_other(
        seed: u64,
        place in places(),
        offset in places(),
        centers in [prop::option::of(places()), prop::option::of(places())],
    ) {
        let mut layers = [scattered(seed).moved(place).unwrap(), scattered(!seed)];
        let mut expected = set_of(&scattered(seed), place);
        expected.extend(set_of(&layers[1], offset));
        for (layer, center) in layers.iter_mut().zip(centers) {
            if let Some(center) = center {
                *layer = as_tree(layer, center);
            }
        }
        let [mut below, top] = layers;

        below.overlay(&top, offset).unwrap();

        assert_holds(&below, &expected);
    }

    #[test]
    fn a_changed_cell_is_the_only_difference(seed: u64, center in places(), at in places()) {
        let before = as_tree(&scattered(seed), center);
        let strain = before.get(at).map_or(Strain::First, Strain::other);
        let mut expected = set_of(&before, ORIGIN);
        expected.insert((at.y, at.x), strain);

        let mut after = before.clone();
        after.set(at, Some(strain)).unwrap();

        assert_holds(&after, &expected);
        prop_assert_ne!(&after, &before);
        let differences = after.differences(&before).unwrap();
        prop_assert_eq!(differences.len(), 1);
        prop_assert!(differences[0].contains(at));
    }

    #[test]
    fn a_tree_is_recolored_as_tiles_are(seed: u64, center in places()) {
        let tiles = scattered(seed);
        let tree = as_tree(&tiles, center);
        let swap = |strain: Strain| Some(strain.other());

        prop_assert_eq!(tree.recolored(swap), tiles.recolored(swap));
        prop_assert_eq!(tree.only(Strain::Second), tiles.only(Strain::Second));
    }

    #[test]
    fn cells_are_gathered_anywhere_on_the_plane(seed: u64, place in places()) {
        let set = set_of(&scattered(seed), place);
        let cells = set.iter().map(|(&(y, x), &strain)| (Point::new(x, y), strain));

        assert_holds(&Layer::from_cells(cells).unwrap(), &set);
    }
}

#[test]
fn trees_with_equal_counts_and_bounds_can_still_differ() {
    let with_cell_at = |x| {
        let mut layer = vast();
        layer.set(Point::new(x, 9), Some(Strain::First)).unwrap();
        layer
    };

    assert_ne!(with_cell_at(3), with_cell_at(4));
    assert_eq!(with_cell_at(3), with_cell_at(3));
}

#[test]
fn a_vast_tree_is_realigned_without_being_expanded() {
    let realigned = as_tree(&vast(), Point::new(1_234_567, -7_654_321));

    assert_eq!(realigned, vast());
    assert!(realigned.bytes_beyond(None) < 1 << 20);
}

#[test]
fn a_vast_tree_is_laid_over_itself() {
    let mut layer = vast();

    layer.overlay(&vast(), Point::new(5, 7)).unwrap();

    assert_eq!(layer.population(), [1 << 61, 1 << 61]);
}

#[test]
fn half_of_a_vast_tree_is_erased() {
    let mut layer = vast();

    layer.erase(Rect::new(-FAR, -FAR, FAR + 1, 2 * FAR));

    // The first column of the right half goes too.
    assert_eq!(layer.population(), [(1 << 59) - (1 << 30), 1 << 59]);
}

#[test]
fn a_view_of_a_vast_tree_is_tiles() {
    let view = vast().within(Rect::new(0, 0, 64, 64));

    assert!(view.tree().is_none());
    assert_eq!(view.population(), [4, 4]);
}

#[test]
fn the_first_cells_of_a_vast_tree_come_at_once() {
    let corner = -(1 << 34);

    let columns = Vec::from_iter(vast().cells().take(3).map(|(point, _)| point.x));

    assert_eq!(columns, [corner, corner + 1, corner + 32]);
}

#[test]
fn an_edit_of_a_vast_tree_takes_one_path_of_memory() {
    let before = vast();
    let mut after = before.clone();

    after.set(Point::new(9, 9), Some(Strain::First)).unwrap();

    assert_eq!(before.bytes_beyond(Some(&before)), 0);
    assert!((1..8192).contains(&after.bytes_beyond(Some(&before))));
}

#[test]
fn a_population_past_64_bits_is_refused() {
    let mut layer = lattice(36);

    let outcome = layer.overlay(&layer.clone(), Point::new(0, 1));

    assert_eq!(outcome, Err(BoardError::PopulationLimit));
    assert_eq!(layer.population(), [1 << 62, 1 << 62]);
}

#[test]
fn tiles_are_refused_for_what_is_too_large_or_too_far() {
    let far = scattered(1).moved(Point::new(FAR, 0)).unwrap();
    let progress = Progress::default();

    assert_eq!(vast().to_tiles(&progress), Err(BoardError::MemoryLimit));
    assert_eq!(far.to_tiles(&progress), Err(BoardError::CoordinateLimit));
}

#[test]
fn a_change_of_form_can_be_cancelled() {
    let tiles = scattered(1);
    let tree = as_tree(&tiles, ORIGIN);
    let progress = Progress::default();
    progress.cancel();

    assert_eq!(tiles.to_tree(&progress).err(), Some(BoardError::Cancelled));
    assert_eq!(tree.to_tiles(&progress), Err(BoardError::Cancelled));
}

#[test]
fn cells_reach_every_corner_of_the_plane_and_no_further() {
    let mut layer = Layer::default();
    for x in [-MAX_COORDINATE, MAX_COORDINATE] {
        for y in [-MAX_COORDINATE, MAX_COORDINATE] {
            layer.set(Point::new(x, y), Some(Strain::First)).unwrap();
        }
    }

    assert_eq!(layer.bounds(), Some(Rect::PLANE));
    for offset in [(1, 0), (-1, 0), (0, 1), (0, -1), (i64::MAX, i64::MIN)] {
        assert_eq!(layer.moved(offset.into()), Err(BoardError::CoordinateLimit));
    }
}

#[test]
fn a_tree_is_moved_back_and_forth_across_the_whole_plane() {
    let start = Point::new(200 - MAX_COORDINATE, 0);
    let across = Point::new(-2 * start.x, 0);
    let mut layer = Layer::default();

    for _ in 0..5 {
        layer.overlay(&scattered(1), start.plus(across)).unwrap();
        layer = layer.moved(across.negated()).unwrap();
        assert_holds(&layer, &set_of(&scattered(1), start));
        layer = layer.moved(across).unwrap();
    }
}

#[test]
fn a_root_of_any_level_is_placed_or_refused() {
    let mut leaf = Leaf::EMPTY;
    leaf.alive[0] = 1;
    let mut corner = Node::leaf(leaf);
    let alone = Tree::new(ORIGIN, corner.clone()).unwrap();
    for _ in 0..200 {
        corner = Node::branch([corner, None, None, None]).unwrap();
    }
    let at_center = Node::branch([None, None, None, corner.clone()]).unwrap();

    assert_eq!(alone.bounds(), Some(Rect::new(-16, -16, 1, 1)));
    assert_eq!(Tree::new(ORIGIN, at_center).unwrap().area().width, 64);
    assert_eq!(
        Tree::new(ORIGIN, corner).err(),
        Some(BoardError::CoordinateLimit)
    );
}

#[test]
fn a_soup_is_the_same_however_far_out() {
    let area = Rect::new(0, 0, 100, 100);
    let offset = Point::new(FAR, -FAR);
    let soup = Soup::new(0.1, 1);

    let far = soup.cells(area.moved(offset)).unwrap();

    assert_holds(&far, &set_of(&soup.cells(area).unwrap(), offset));
}
