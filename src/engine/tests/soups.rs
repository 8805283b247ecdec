//! Seeded soups, which must be the same in every release.

use crate::engine::{BoardError, Edges, Point, Rect, Soup, Strain};
use crate::testing::{board_of, picture};

#[test]
fn a_seed_always_gives_the_same_soup() {
    let mut board = board_of("......../......../........", Edges::Wrap);

    board
        .fill(board.grid().extent(), Soup::new(0.5, 42))
        .unwrap();

    assert_eq!(picture(&board), "IIIOOI.O/..IOIOIO/IIO.O...");
}

#[test]
fn a_soup_does_not_depend_on_where_the_tiles_fall() {
    let soup = Soup::new(0.5, 42);
    let in_one_tile = Rect::new(0, 0, 40, 40);
    let offset = Point::new(-17, 30);

    let in_four_tiles = soup.cells(in_one_tile.moved(offset)).unwrap();

    let expected = soup.cells(in_one_tile).unwrap().moved(offset).unwrap();
    assert!(in_four_tiles == expected);
}

const HUGE: Rect = Rect::new(0, 0, 1_000_000, 1_000_000);

#[test]
fn a_soup_of_no_density_is_empty_at_any_size() {
    for area in [Rect::new(0, 0, 30_000, 30_000), HUGE, Rect::PLANE] {
        assert!(Soup::new(0.0, 1).cells(area).unwrap().is_empty());
    }
}

#[test]
fn the_least_density_leaves_the_whole_plane_empty() {
    let soup = Soup::new(f64::MIN_POSITIVE, 1);

    assert!(soup.cells(Rect::PLANE).unwrap().is_empty());
}

#[test]
fn a_huge_thin_soup_has_the_cells_that_its_density_promises() {
    let cells = Soup::new(1e-8, 1).cells(HUGE).unwrap();

    for population in cells.population() {
        assert!((4700..5300).contains(&population), "{population}");
    }
}

#[test]
fn a_huge_thin_soup_has_the_same_cells_for_one_strain() {
    let mut soup = Soup::new(1e-10, 1);
    let of_two = soup.cells(HUGE).unwrap();

    soup.two_strains = false;

    assert!(soup.cells(HUGE).unwrap() == of_two.given_to(Strain::First));
}

#[test]
fn a_soup_whose_cells_would_not_fit_is_refused() {
    for density in [1e-6, 0.5, 1.0, f64::INFINITY] {
        let outcome = Soup::new(density, 1).cells(HUGE);

        assert_eq!(outcome.err(), Some(BoardError::MemoryLimit));
    }
}

/// A dense soup, and one so wide that it is scattered, each of about 5,000 cells.
const DENSE_AND_SPARSE: [(f64, i64); 2] = [(0.5, 100), (5e-9, 1_000_000)];

fn cells_with_share(share: f64, (density, side): (f64, i64)) -> Vec<(Point, Strain)> {
    let soup = Soup {
        share,
        ..Soup::new(density, 5)
    };
    let layer = soup.cells(Rect::new(0, 0, side, side)).unwrap();
    layer.cells().collect()
}

#[test]
fn the_first_strain_gets_its_share_of_a_soup() {
    for kind in DENSE_AND_SPARSE {
        for (share, tolerance) in [(0.0, 0.0), (0.2, 0.02), (0.7, 0.02), (1.0, 0.0)] {
            let cells = cells_with_share(share, kind);

            let first = cells.iter().filter(|(_, strain)| *strain == Strain::First);
            let found = first.count() as f64 / cells.len() as f64;
            assert!((found - share).abs() <= tolerance, "{found} for {share}");
        }
    }
}

#[test]
fn a_larger_share_only_hands_cells_to_the_first_strain() {
    for kind in DENSE_AND_SPARSE {
        let soups = [0.3, 0.5, 0.6].map(|share| cells_with_share(share, kind));

        for pair in soups.windows(2) {
            assert_eq!(pair[0].len(), pair[1].len());
            for (before, after) in pair[0].iter().zip(&pair[1]) {
                assert_eq!(before.0, after.0);
                assert!(before.1 == after.1 || after.1 == Strain::First);
            }
        }
    }
}
