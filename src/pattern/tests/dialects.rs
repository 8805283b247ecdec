//! Headers, rules and grids as Golly and LifeViewer take them.

use super::{GLIDER, assert_contains, error_of, parsed, picture_of};
use crate::engine::{Edges, Grid, Progress};
use crate::pattern::{Format, Pattern, Setup};
use crate::testing::world_picture;
use crate::world::{ELEMENTARY, ELEMENTARY_RULE};

fn block_under(rule: &str) -> Pattern {
    let pattern = parsed(&format!("x = 2, y = 2, rule = {rule}\n2o$2o!"));
    assert_eq!(pattern.warnings(), [""; 0], "{rule}");
    pattern
}

fn picture_after(generations: u64, setup: &Setup, text: &str) -> String {
    let mut world = setup.world_for(Some(&parsed(text))).unwrap();
    world.advance(generations, &Progress::default()).unwrap();
    world_picture(&*world)
}

#[test]
fn a_rule_of_births_alone_runs_as_in_golly() {
    let mut board = block_under("B234").to_board().unwrap();
    board.step(10).unwrap();
    assert_eq!(board.population(), [152, 0]);
}

#[test]
fn history_alone_is_life_history() {
    let pattern = parsed("x = 3, y = 1, rule = History\nABC!");
    assert_eq!(picture_of(&pattern), "O.O");
    assert!(pattern.warnings().is_empty());
}

#[test]
fn life_super_is_read_as_life_history_is() {
    for rule in ["LifeSuper", "B3/S23Super"] {
        let pattern = parsed(&format!("x = 5, y = 1, rule = {rule}\nABMNpA!"));
        assert_eq!(picture_of(&pattern), "O.O.O");
        assert_eq!(pattern.warnings(), [""; 0]);
    }
}

#[test]
fn a_grid_of_endless_sides_is_the_plane() {
    for grid in ["T0,0", "P0,0", "t0", "T", ""] {
        let pattern = block_under(&format!("B3/S23:{grid}"));
        assert_eq!(pattern.grid(), Grid::UNBOUNDED);
    }
}

#[test]
fn a_square_torus_has_several_spellings() {
    for grid in ["T30", "T30,", "T30+0,30", "t30, 30-0"] {
        let pattern = block_under(&format!("B3/S23:{grid}"));
        assert_eq!(pattern.grid().to_string(), "30 x 30 wrap");
    }
}

#[test]
fn a_tube_or_a_shift_is_left_out_with_a_warning() {
    for grid in ["T0,20", "T30,0", "T30+5,20", "T30+05,20"] {
        let pattern = parsed(&format!("x = 1, y = 1, rule = B3/S23:{grid}\no!"));
        assert_contains(&pattern.warnings()[0], grid);
    }
}

#[test]
fn other_fields_may_stand_on_either_side_of_the_rule() {
    for fields in [
        "h=-1, v=0, rule = B36/S23:T8,6",
        "rule = B36/S23:T8,6, h = -1, v=0",
        "rule = B36/S23:T8,6 h=1",
        "rule = 23/36/2:T8,6,",
    ] {
        let pattern = parsed(&format!("x = 1, y = 1, {fields}\no!"));
        assert_eq!(pattern.rules().life.to_string(), "B36/S23", "{fields}");
        assert_eq!(pattern.grid().to_string(), "8 x 6 wrap", "{fields}");
        assert!(pattern.warnings().is_empty(), "{fields}");
    }
}

#[test]
fn the_runs_may_be_on_the_headers_line() {
    for (line, rule) in [
        ("x = 3, y = 3 bo$2bo$3o!", "B3/S23"),
        ("x = 3, y = 3, rule = B36/S23 bo$2bo$3o!", "B36/S23"),
        ("x = 3, y = 3, rule = 2x2 b o$2bo$ 3o! #C a = b", "B36/S125"),
        (
            "x = 3, y = 3, rule = Pedestrian Life bo$2bo$\n3o!",
            "B38/S23",
        ),
        ("x = 3, y = 3, rule = B36/S23:T30, 30 bo$2bo$3o!", "B36/S23"),
    ] {
        let pattern = parsed(line);
        assert_eq!(picture_of(&pattern), GLIDER, "{line}");
        assert_eq!(pattern.rules().life.to_string(), rule, "{line}");
        assert_eq!(pattern.warnings(), [""; 0], "{line}");
    }
}

#[test]
fn runs_that_touch_the_rule_are_refused() {
    let error = error_of("x = 3, y = 3, rule = B3/S23bo$2bo$3o!");
    assert_contains(&error, "runs into the cells");
}

#[test]
fn a_field_that_may_be_a_misspelled_rule_gets_a_warning() {
    let pattern = parsed("x = 1, y = 1, rules = B36/S23\no!");
    assert_contains(&pattern.warnings()[0], "rules");
}

#[test]
fn a_wolfram_rule_makes_an_elementary_board() {
    let text = "x = 1, y = 1, rule = w22:T7,4\no!";
    let picture = picture_after(3, &Setup::default(), text);
    assert_eq!(picture, "...O.../..OOO../.O...O./OOO.OOO");
}

#[test]
fn a_wolfram_rule_may_have_a_grid_of_endless_height() {
    let pattern = parsed("x = 1, y = 1, rule = W22:T100,0\no!");
    assert_eq!(pattern.grid().to_string(), "100 x 32 wrap");
}

#[test]
fn a_wolfram_rule_is_passed_on() {
    let pattern = parsed("x = 1, y = 1, rule = W22\no!");
    assert_contains(&pattern.to_text(Format::Rle).unwrap(), "rule = W22");
}

#[test]
fn a_saved_elementary_board_names_its_wolfram_rule_once() {
    let file = parsed("x = 1, y = 1, rule = W22:T7,4\no!");
    let world = Setup::default().world_for(Some(&file)).unwrap();

    let text = Pattern::from_world(&*world).to_text(Format::Rle).unwrap();

    assert_contains(&text, "rule = W22:T7,4");
    assert!(!text.contains("wolfram"), "{text}");
}

#[test]
fn rows_that_a_wolfram_rule_does_not_run_get_a_warning() {
    let pattern = parsed("x = 1, y = 2, rule = W22\no$o!");
    assert_contains(&pattern.warnings()[0], "top row");
}

#[test]
fn a_world_of_one_row_runs_as_a_wrapping_elementary_board() {
    let setup = Setup {
        kind: Some(ELEMENTARY),
        edges: Some(Edges::Wrap),
        settings: [(ELEMENTARY_RULE.key.to_owned(), 90.0)].into(),
        ..Setup::default()
    };
    assert_eq!(picture_after(2, &setup, "1,0,0,0,0"), "O..../.O..O/..OO.");
}
