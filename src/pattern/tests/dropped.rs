//! What reading leaves out is listed, so that no file is replaced by one that holds less.

use super::parsed;
use crate::pattern::{Dropped, Pattern};

#[track_caller]
fn assert_drops(text: &str, dropped: Dropped) {
    assert_eq!(parsed(text).dropped(), [dropped], "{text}");
}

#[test]
fn a_plain_file_drops_nothing() {
    for text in [
        "#N Dot\n#O Ann\n#C One\n#\nx = 1, y = 1, rule = LifeHistory\nA!",
        "#Life 1.05\n#N\n#P 0 0\n*",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L A",
        "[M2] (golly 3.3)\n#R B3/S23\n*$",
    ] {
        assert_eq!(parsed(text).dropped(), [], "{text}");
    }
}

#[test]
fn the_marks_of_life_history_are_dropped() {
    assert_drops("x = 2, y = 1, rule = LifeHistory\nAB!", Dropped::Marks);
    assert_drops("[M2]\n#R LifeHistory\n1 1 0 0 3", Dropped::Marks);
}

#[test]
fn marks_get_no_warning() {
    let pattern = parsed("x = 2, y = 1, rule = LifeHistory\nAB!");
    assert_eq!(pattern.warnings(), [""; 0]);
}

#[test]
fn latin_1_is_dropped() {
    let pattern = Pattern::read(b"!Name: Caf\xe9\nO").unwrap();
    assert_eq!(pattern.dropped(), [Dropped::Characters]);
}

#[test]
fn notes_past_their_limits_are_dropped() {
    let long_line = "a".repeat(4001);
    assert_drops(&format!("#C {long_line}\no!"), Dropped::LongNotes);
    assert_drops(&format!("!Name: {long_line}\nO"), Dropped::LongNotes);

    let many_lines = "#C a\n".repeat(10_001);
    assert_drops(&format!("{many_lines}o!"), Dropped::LongNotes);
}

#[test]
fn lines_with_an_unknown_keyword_are_dropped() {
    assert_drops("#P 3 4\nx = 1, y = 1\no!", Dropped::UnknownLines);
    assert_drops("#MCell 4.20\n#SPEED 20\n#L A", Dropped::UnknownLines);
}

#[test]
fn a_line_with_no_keyword_is_a_comment() {
    assert_eq!(parsed("# One\nx = 1, y = 1\no!").comments(), ["One"]);
}

#[test]
fn the_ages_of_mcell_are_dropped() {
    assert_drops("#MCell 4.20\n#L AB", Dropped::Ages);
}
