//! Pictures of boards that are held as trees.

use super::painted;
use crate::engine::tree::test_layers::vast;
use crate::engine::{Board, Grid, Point, Rect, Strain};
use crate::render::{Painter, Viewport};
use crate::testing::layer_of;

#[test]
fn a_vast_board_shows_each_strain_where_it_lives() {
    let cells = vast().within(Rect::new(0, 0, 1 << 33, 1 << 32));
    let first = cells.only(Strain::First);
    let second = cells.only(Strain::Second);
    let mut board = Board::new(Grid::UNBOUNDED);
    board.overlay(&first, Point::default()).unwrap();
    board.overlay(&second, Point::new(3 << 32, 0)).unwrap();

    let view = Viewport::fitting(board.bounds().unwrap(), (7, 3), 1);
    let picture = painted(&mut Painter::default(), &board, view);

    assert_eq!(picture, "......./.OO.II./.......");
}

#[test]
fn a_glider_is_painted_cell_for_cell_far_out() {
    let mut board = Board::new(Grid::UNBOUNDED);
    let place = Point::new(1 << 50, -(1 << 50));
    board.overlay(&layer_of(".O./..I/OIO"), place).unwrap();

    let view = Viewport::fitting(board.bounds().unwrap(), (3, 3), 1);
    let picture = painted(&mut Painter::default(), &board, view);

    assert_eq!(picture, ".O./..I/OIO");
}
