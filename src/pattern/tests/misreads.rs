//! Files that could pass for something else are read right, or the user is told why not.

use super::{GLIDER, assert_contains, error_of, parsed, picture_of};
use crate::pattern::error::MAX_RECODED_BYTES;
use crate::testing::picture;

fn board_picture(text: &str) -> String {
    picture(&parsed(text).to_board().unwrap())
}

#[test]
fn a_file_of_only_hash_lines_is_an_error() {
    for text in ["##\n##", "#N Glider", "#Life 1.06", "###\n...\n###"] {
        assert_contains(&error_of(text), "starts with #");
    }
}

#[test]
fn rows_in_the_letters_of_rle_are_not_joined() {
    for text in ["bob\nbbo\nooo", "ooo\nbbo\nbob!", "bo\n2bo\n3o"] {
        assert_contains(&error_of(text), "ends each row with $");
    }
}

#[test]
fn one_row_of_bare_runs_may_span_lines() {
    assert_eq!(picture_of(&parsed("2ob\n2o!")), "OO.OO");
}

#[test]
fn boundary_cells_are_left_out_with_a_warning() {
    for text in [
        "x = 3, y = 2, rule = LifeHistory\n3A$.F!",
        "[M2]\n#R LifeHistory\n1 1 0 0 6",
    ] {
        assert_contains(&parsed(text).warnings()[0], "boundary cells");
    }
}

#[test]
fn a_blank_line_in_a_life_block_is_skipped() {
    let pattern = parsed("#Life 1.05\n#P 0 0\n.*\n\n..*\n***");
    assert_eq!(picture_of(&pattern), GLIDER);
}

#[test]
fn a_spreadsheets_blanks_are_dead_cells_up_to_its_edges() {
    for separator in [",", ";", "\t"] {
        let text = ",1,,\n,,1,\n1,1,1,\n,,,".replace(',', separator);
        assert_eq!(board_picture(&text), ".O../..O./OOO./....");
    }
}

#[test]
fn a_spreadsheets_first_row_may_be_blank() {
    for separator in [",", ";", "\t"] {
        let text = ",,\n,1,\n,,\n".replace(',', separator);
        assert_eq!(board_picture(&text), ".../.O./...");
    }
}

#[test]
fn trailing_separators_are_no_cells() {
    assert_eq!(board_picture("0;1;;\n1;0;;\n;;;"), ".O/O.");
    assert_eq!(board_picture("1;1;\n1;1;"), "OO/OO");
}

#[test]
fn a_pattern_larger_than_its_torus_gets_a_warning() {
    let pattern = parsed("x = 8, y = 1, rule = B3/S23:T4,4\n8o!");
    assert_contains(&pattern.warnings()[0], "larger than its own 4 x 4 wrap");
}

#[test]
fn a_pattern_off_its_bounded_board_gets_a_warning() {
    let pattern = parsed("#CXRLE Pos=9,0\nx = 1, y = 1, rule = B3/S23:P4,4\no!");
    assert_contains(&pattern.warnings()[0], "off its own 4 x 4 bounded");
}

#[test]
fn a_state_of_two_letters_is_refused_by_its_rule() {
    let error = error_of("x = 2, y = 1, rule = JvN29\n.pA!");
    assert_contains(&error, "state 25 under the rule JvN29");
}

#[test]
fn a_count_above_coordinates_is_named() {
    assert_contains(&error_of("5\n1 2\n2 3\n3 1"), "remove any count or size");
}

#[test]
fn digits_without_separators_are_named() {
    for text in ["010\n001\n111", "0 1 0\n0 0 1\n1 1 1"] {
        assert_contains(&error_of(text), "rows of 0 and 1 need a comma");
    }
}

#[test]
fn a_title_above_a_world_is_named() {
    for title in ["My world", "My world,,", "a,b,c", "2024", "Meadow\nby Ann"] {
        let error = error_of(format!("{title}\n0,1,0\n0,0,1"));
        assert_contains(&error, "remove any title");
    }
}

#[test]
fn a_huge_file_that_is_not_utf_8_is_refused_before_it_is_decoded() {
    let junk = vec![0xff; MAX_RECODED_BYTES + 1];
    assert_contains(&error_of(junk), "limit of 128 MiB");
}

#[test]
fn a_macrocell_file_without_its_root_gets_a_warning() {
    let leaves = "[M2]\n**$\n*$*$\n";
    assert_contains(&parsed(leaves).warnings()[0], "cut short");

    let whole = parsed(&format!("{leaves}4 1 0 0 2"));
    assert!(whole.warnings().is_empty());
}

#[test]
fn a_comment_that_could_be_a_row_gets_a_warning() {
    for text in [".O.\n#O.\n.O.", "##\n.O\nOO"] {
        assert_contains(&parsed(text).warnings()[0], "taken as a comment");
    }
    assert!(parsed("# Oops.\n#\n.O.").warnings().is_empty());
}

#[test]
fn runs_that_end_in_a_count_are_an_error() {
    for text in ["bo$2bo$3", "bo$2bo$3\n", "#MCell 4.20\n#L 3A$2"] {
        assert_contains(&error_of(text), "ends in a count");
    }
}

#[test]
fn a_count_with_a_space_in_it_is_an_error() {
    assert_contains(&error_of("x = 3, y = 1\n1 2o!"), "a count has no spaces");
}

#[test]
fn rows_under_a_header_that_join_into_one_get_a_warning() {
    let pattern = parsed("x = 3, y = 3\nbob\nbbo\nooo!");
    assert_contains(&pattern.warnings()[0], "ends a row with $");
}

#[test]
fn a_zip_is_refused_as_one() {
    assert_contains(
        &error_of(b"PK\x03\x04\x14\0\0\0\nx = 1, y = 1\no!"),
        "zip archive",
    );
}

#[test]
fn runs_of_many_states_with_no_header_are_refused_as_such() {
    assert_contains(&error_of("3A4W$2B!"), "state 23, and no header");
}
