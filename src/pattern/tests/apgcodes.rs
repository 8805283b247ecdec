use std::path::Path;

use super::{assert_contains, error_of, parsed, picture_of};
use crate::pattern::Pattern;

#[test]
fn a_code_is_read_as_its_shape() {
    assert_eq!(picture_of(&parsed("xq4_153")), "OOO/..O/.O.");
    assert_eq!(picture_of(&parsed(" xs8_33y033 \r\n")), "OO....OO/OO....OO");
    assert_eq!(parsed("xs12_g8o653z11").size(), (6, 6));
}

#[test]
fn a_code_stands_for_a_file() {
    let found = Pattern::find(Path::new("xs4_33")).unwrap();
    assert_eq!(picture_of(&found), "OO/OO");
    assert_eq!(found.name(), "xs4_33");
}

#[test]
fn a_damaged_code_is_refused_at_the_damage() {
    assert_contains(&error_of("xq4_15!3"), "column 7: unexpected '!'");
    assert_contains(&error_of("xp2_7y"), "column 7: unexpected end of line");
    assert_contains(&error_of("xp2_"), "column 5: unexpected end of line");
    assert_contains(&error_of("xs6_69"), "the code has 4 cells");
    assert_contains(&error_of("xs4_33\nxs4_33"), "line 2, column 1: give one");
}

#[test]
fn a_link_gives_its_shape_and_its_rule() {
    let link = "https://catagolue.hatsya.com/object/xq4_153/b36s23";
    for pattern in [parsed(link), Pattern::find(Path::new(link)).unwrap()] {
        assert_eq!(picture_of(&pattern), "OOO/..O/.O.");
        assert_eq!(pattern.rules().life.to_string(), "B36/S23");
    }
}

#[test]
fn a_code_with_no_shape_is_refused_as_such() {
    for code in [
        "zz_LINEAR",
        "ov_p177",
        "yl144_1_16_afb5",
        "a.org/object/zz_LINEAR/b3s23",
    ] {
        assert_contains(&error_of(code), "holds no cells");
    }
}
