//! The laboratory on boards that are too large or too far out for tiles.

use crate::engine::tree::test_layers::{lattice, vast};
use crate::engine::{Board, BoardError, Edges, Grid, Layer, Point, Progress, Rules};
use crate::lab::unwrap_torus::joined_across_seam;
use crate::lab::{Match, mutualists, period};
use crate::pattern::Pattern;

fn board_with(grid: Grid, cells: &Layer, offset: Point) -> Board {
    let mut board = Board::new(grid);
    board.overlay(cells, offset).unwrap();
    board
}

fn crowded_torus() -> Board {
    let grid = Grid::new(Edges::Wrap, 600_000, 600_000).unwrap();
    board_with(grid, &lattice(19), Point::default())
}

#[test]
fn no_period_is_sought_on_a_board_that_cannot_be_expanded() {
    let plane = board_with(Grid::UNBOUNDED, &vast(), Point::default());

    for board in [plane, crowded_torus()] {
        let outcome = period(&board, 10, &Progress::default());
        assert_eq!(outcome, Err(BoardError::MemoryLimit));
    }
}

#[test]
fn a_torus_that_cannot_be_expanded_is_not_gathered() {
    assert_eq!(
        joined_across_seam(&crowded_torus()),
        Err(BoardError::MemoryLimit)
    );
}

#[test]
fn a_vast_shape_plays_no_match_and_has_no_colorings() {
    let shape = Pattern::from_layer(vast());
    let progress = Progress::default();

    let tally = Match::new(1).play([&shape, &shape], &progress);
    let colorings = mutualists(&shape, Rules::default(), 10, 1, &progress);

    assert!(matches!(tally, Err(BoardError::Size { .. })));
    assert!(colorings.is_err());
}
