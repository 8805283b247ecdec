//! What follows the `!` of an RLE file.

use super::{GLIDER, assert_contains, parsed, picture_of};
use crate::pattern::{Dropped, Pattern};

fn glider_before(trailer: &str) -> Pattern {
    parsed(&format!("x = 3, y = 3\nbo$2bo$3o!{trailer}"))
}

#[test]
fn comments_after_the_end_are_kept() {
    let pattern = glider_before(" One\n#C Two\n\nThree\n#C [[ ZOOM 8 ]]");
    assert_eq!(pattern.comments(), ["One", "Two", "Three", "[[ ZOOM 8 ]]"]);
    assert_eq!(pattern.warnings(), [""; 0]);
}

#[test]
fn comments_among_the_runs_are_kept() {
    let pattern = parsed("x = 3, y = 3\nbo$\n#C One!\n2bo$3o!");
    assert_eq!(picture_of(&pattern), GLIDER);
    assert_eq!(pattern.comments(), ["One!"]);
}

#[test]
fn a_second_pattern_is_mentioned() {
    for second in ["x = 2, y = 2\n2o$2o!", "2o$2o!", "!Name: Block\nOO\nOO"] {
        let pattern = glider_before(&format!("\n{second}"));

        assert_eq!(picture_of(&pattern), GLIDER);
        assert_contains(&pattern.warnings()[0], "more than one pattern");
    }
}

#[test]
fn a_second_pattern_takes_its_own_notes_with_it() {
    let pattern = glider_before("\n#C Mine\n\n#N Block\nx = 2, y = 2\n2o$2o!");
    assert_eq!(pattern.name(), "");
    assert_eq!(pattern.comments(), ["Mine"]);
}

#[test]
fn a_viewers_paste_command_is_mentioned_and_kept() {
    let pattern = glider_before("\n#C [[ ZOOM 8\n#C PASTE 2o$2o! 10 10 ]]");

    assert_contains(&pattern.warnings()[0], "PASTE");
    assert_eq!(pattern.dropped(), []);
}

#[test]
fn the_word_paste_outside_a_script_is_no_command() {
    assert_eq!(
        glider_before("\n#C [[ ZOOM 8 ]] PASTE me").warnings(),
        [""; 0]
    );
}

#[test]
fn somebody_elses_rule_file_is_dropped() {
    let pattern = glider_before("\n@RULE Sand\n@TABLE\nn_states:2");

    assert_eq!(pattern.comments(), [""; 0]);
    assert_eq!(pattern.dropped(), [Dropped::RuleFile]);
}
