use crate::engine::{Board, Edges, Grid, Point, Rect, Rules, Soup};
use crate::lab::{StrainNames, explain, upcoming};
use crate::testing::board_of;

fn with_kill_rule(picture: &str) -> Board {
    let mut board = board_of(picture, Edges::Bounded);
    board.set_rules(Rules {
        kill: true,
        ..Rules::default()
    });
    board
}

#[test]
fn a_killed_cell_is_told_of_the_other_strain() {
    let board = with_kill_rule("OO./OI./...");
    assert_eq!(
        explain(&board, Point::new(1, 1), &StrainNames::default()).unwrap(),
        "dies: all 3 neighbors are the other strain"
    );
}

#[test]
fn a_survivor_is_told_its_neighbors() {
    let board = with_kill_rule("OO./OI./...");
    assert_eq!(
        explain(&board, Point::new(0, 0), &StrainNames::default()).unwrap(),
        "survives: 3 neighbors"
    );
}

#[test]
fn a_newborn_is_told_whose_its_parents_are() {
    let board = board_of("OII/...", Edges::Bounded);
    assert_eq!(
        explain(&board, Point::new(1, 1), &StrainNames::default()).unwrap(),
        "is born to User 2: 2 of its 3 parents are User 2's"
    );
}

#[test]
fn a_lonely_cell_is_told_that_it_has_too_few_neighbors() {
    let board = board_of("OII/...", Edges::Bounded);
    assert_eq!(
        explain(&board, Point::new(0, 0), &StrainNames::default()).unwrap(),
        "dies: only 1 neighbor"
    );
}

#[test]
fn the_preview_of_an_area_is_that_area_of_the_next_generation() {
    let whole = Rect::new(0, 0, 60, 70);
    let across_a_corner = Rect::new(-5, 50, 30, 40);

    for edges in [Edges::Wrap, Edges::Bounded, Edges::Unbounded] {
        let mut board = Board::new(Grid::new(edges, 60, 70).unwrap());
        board.fill(whole, Soup::new(0.4, 1)).unwrap();

        let preview = upcoming(&board, across_a_corner).unwrap();

        board.step(1).unwrap();
        assert_eq!(preview, board.layer().within(across_a_corner));
    }
}
