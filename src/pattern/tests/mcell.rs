use super::{GLIDER, assert_contains, error_of, parsed, picture_of};
use crate::engine::Rect;

fn life_file(lines: &str) -> String {
    format!("#MCell 4.20\n#GAME Life\n{lines}")
}

#[test]
fn the_rule_has_survival_first() {
    let pattern = parsed(&life_file("#RULE 23/36\n#L A"));
    assert_eq!(pattern.rules().life.to_string(), "B36/S23");
}

#[test]
fn a_cell_of_any_age_is_alive() {
    let pattern = parsed(&life_file("#L .B$..aC$3X"));
    assert_eq!(picture_of(&pattern), GLIDER);
}

#[test]
fn a_count_goes_on_in_the_next_line() {
    let pattern = parsed(&life_file("#L .A$..A$3\n#L A"));
    assert_eq!(picture_of(&pattern), GLIDER);
}

#[test]
fn the_description_is_kept() {
    let pattern = parsed(&life_file("#D One cell.\n#L A"));
    assert_eq!(pattern.comments(), ["One cell."]);
}

#[test]
fn the_cells_are_in_the_middle_of_the_board() {
    let pattern = parsed(&life_file("#BOARD 5x3\n#L AAA"));
    let board = pattern.to_board().unwrap();
    assert_eq!(crate::testing::picture(&board), "...../.OOO./.....");
}

#[test]
fn an_odd_margin_is_split_as_in_golly() {
    let pattern = parsed(&life_file("#BOARD 11x11\n#L AA$AA"));
    assert_eq!(
        pattern.to_board().unwrap().bounds(),
        Some(Rect::new(5, 5, 2, 2))
    );
}

#[test]
fn the_board_wraps_only_if_it_says_so() {
    for (line, grid) in [("#WRAP 1", "8 x 6 wrap"), ("#WRAP 0", "8 x 6 bounded")] {
        let pattern = parsed(&life_file(&format!("#BOARD 8x6\n{line}\n#L A")));
        assert_eq!(pattern.grid().to_string(), grid);
    }
}

#[test]
fn diversities_are_left_out_with_a_warning() {
    let pattern = parsed(&life_file("#DIV #SYSTEM,act=1\n#L A"));
    assert_contains(&pattern.warnings()[0], "diversities");
}

#[test]
fn another_game_is_refused_by_name() {
    let error = error_of("#MCell 4.20\n#GAME Larger than Life\n#L A");
    assert_contains(&error, "\"Larger than Life\"");
}

#[test]
fn damage_is_an_error() {
    assert_contains(&error_of(life_file("#RULE 23/3")), "no pattern");
    assert_contains(&error_of(life_file("#L A?")), "unexpected '?'");
    assert_contains(&error_of(life_file("#L A$\nAA")), "keyword");
    assert_contains(&error_of(life_file("#L A$\n#LAA")), "keyword");
    assert_contains(&error_of(life_file("#BOARD big\n#L A")), "size");
    assert_contains(&error_of(life_file("#L 99999999999999A")), "limit");
}
