//! A shape keeps its frame, and comes off a torus in one piece.

use super::{GLIDER, parsed, picture_of};
use crate::engine::{Edges, Point, Rect};
use crate::pattern::{Format, Pattern, Setup};
use crate::testing::board_of;

const FRAMED: &str = "x = 5, y = 4, rule = B3/S23\n$b2o!\n";

fn shape_on(edges: Edges, picture: &str) -> String {
    picture_of(&Pattern::from_board(&board_of(picture, edges)).to_shape())
}

#[test]
fn a_shape_is_joined_across_both_seams() {
    let torn = ".O..../OO...O/....../....../....../O.....";
    assert_eq!(shape_on(Edges::Wrap, torn), GLIDER);
}

#[test]
fn a_shape_on_a_bounded_board_is_not_joined() {
    assert_eq!(shape_on(Edges::Bounded, "O....O"), "O....O");
}

#[test]
fn cells_that_fill_a_torus_stay_as_they_lie() {
    let crowded = "OO.OO/O..OO/OO.O.";
    assert_eq!(shape_on(Edges::Wrap, crowded), crowded);
}

#[test]
fn ages_are_joined_with_their_cells() {
    let board = parsed("#CXRLE Pos=-3,0\nx = 6, y = 1, rule = Decay:T6,6\nA4.C!");
    let text = board.to_shape().to_text(Format::Rle).unwrap();
    assert!(text.contains("rule = Decay\nCA!"), "{text}");
}

#[test]
fn cells_off_their_torus_stay_as_they_lie() {
    let board = parsed("#CXRLE Pos=50,50\nx = 3, y = 3, rule = B3/S23:T6,6\nbo$2bo$3o!");
    assert_eq!(picture_of(&board.to_shape()), GLIDER);
}

#[test]
fn rle_keeps_a_frame() {
    assert_eq!(parsed(FRAMED).to_text(Format::Rle).unwrap(), FRAMED);
}

#[test]
fn cells_keeps_a_frame() {
    let text = parsed(FRAMED).to_text(Format::Cells).unwrap();
    assert_eq!(text, "!Name:\n!\n.....\n.OO..\n.....\n.....\n");
}

#[test]
fn a_frame_does_not_move_cells_that_have_a_position() {
    let placed = parsed(&format!("#CXRLE Pos=7,7\n{FRAMED}"));
    let again = parsed(&placed.to_text(Format::Rle).unwrap());
    assert_eq!(again.bounds().corner(), Point::new(8, 8));
}

#[test]
fn cells_does_not_spell_out_a_vast_frame() {
    let text = parsed("x = 9000, y = 9000\no!")
        .to_text(Format::Cells)
        .unwrap();
    assert_eq!(text, "!Name:\n!\nO\n");
}

#[test]
fn a_frame_can_be_followed_onto_a_board_and_back() {
    let file = parsed(FRAMED);
    let setup = Setup::default();
    let world = setup.world_for(Some(&file)).unwrap();

    let frame = setup.frame_for(&file).unwrap();
    let shape = Pattern::from_world(&*world).with_frame(frame).to_shape();

    assert_eq!(frame, Rect::new(-2, -2, 5, 4));
    assert_eq!(shape.to_text(Format::Rle).unwrap(), FRAMED);
}
