use proptest::prelude::*;

use super::{GLIDER, assert_contains, parsed, picture_of};
use crate::pattern::{Format, Notes, Pattern};
use crate::testing::{layer_of, seeded};

const FIXTURE: &str = include_str!("../../../tests/fixtures/shape-1-notes.cells");

fn glider_with(notes: Notes) -> Pattern {
    Pattern::from_layer(layer_of(GLIDER)).with_notes(notes)
}

fn text_with_notes(pattern: &Pattern, format: Format) -> String {
    let mut text = Vec::new();
    pattern.write_with_notes(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
fn assert_survives(notes: &Notes) {
    let pattern = glider_with(notes.clone());
    for format in [Format::Cells, Format::Rle] {
        let text = text_with_notes(&pattern, format);
        let again = parsed(&text);

        assert_eq!(again.notes(), notes, "{text}");
        assert_eq!(again.record(), pattern.record(), "{text}");
        assert!(!again.is_board(), "{text}");
        assert!(again.warnings().is_empty(), "{text}");
    }
}

#[test]
fn every_format_gives_its_name_author_and_comments() {
    for text in [
        "!Name: Dot\n!Author: Ann\n!One\n!\n!Two\nO",
        "#N Dot\n#O Ann\n#C One\n#D Two\nx = 1, y = 1\no!",
        "#Life 1.05\n#N Dot\n#D One\n#O Ann\n#C Two\n#P\n*",
        "#Life 1.06\n#N Dot\n#O Ann\n#D One\n#D Two\n0 0",
        "[M2]\n#N Dot\n#O Ann\n#C One\n#D Two\n*$",
    ] {
        assert_eq!(
            parsed(text).notes(),
            &Notes::new("Dot", "Ann", "One\nTwo"),
            "{text}"
        );
    }
}

#[test]
fn the_public_comments_have_the_authors_line_where_the_file_has_it() {
    assert_eq!(parsed("#C One\n#O Ann\no!").comments(), ["One", "Ann"]);
    assert_eq!(
        parsed("!Author: Ann\n!One\nO").comments(),
        ["Author: Ann", "One"]
    );
}

#[test]
fn several_authors_keep_a_line_each() {
    let pattern = parsed("#O Ann\n#O Bob\no!");
    assert_eq!(pattern.notes().author(), "Ann; Bob");
    assert_contains(&pattern.to_text(Format::Rle).unwrap(), "#O Ann\n#O Bob\n");
    assert_survives(pattern.notes());
}

#[test]
fn cells_has_two_header_lines_unless_notes_are_asked_for() {
    let pattern = glider_with(Notes::new("Glider", "Ann", "One"));
    let two_lines = "!Name: Glider\n!\n.O.\n..O\nOOO\n";
    assert_eq!(pattern.to_text(Format::Cells).unwrap(), two_lines);
    assert_eq!(text_with_notes(&pattern, Format::Letters), two_lines);
}

#[test]
fn a_shape_of_format_1_with_notes_opens_whole() {
    let pattern = parsed(FIXTURE);
    let comments = "A comment that is too long for one line goes on in the next, which is \
                    indented.\n\
                    A word that is longer than a line is broken: https://example.org/wiki/\
                    a-title-that-is-much-too-long-for-any-line-of-this-file\n\
                    Name: this is a comment, and not the name";
    assert_eq!(
        pattern.notes(),
        &Notes::new("Fixture", "Åsa Example", comments)
    );
    assert_eq!(picture_of(&pattern), ".O./..O/IIO");
}

#[test]
fn a_shape_of_format_1_with_notes_comes_back_from_rle_the_same() {
    let rle = parsed(FIXTURE).to_text(Format::Rle).unwrap();
    assert_eq!(text_with_notes(&parsed(&rle), Format::Cells), FIXTURE);
}

#[test]
fn an_indented_comment_after_a_short_one_is_its_own() {
    let pattern = parsed("!Parts:\n!  a glider\n!  a block\nO");
    assert_eq!(
        pattern.notes().comments(),
        ["Parts:", "a glider", "a block"]
    );
}

#[test]
fn text_that_looks_like_a_header_stays_text() {
    for text in [
        "Name: other",
        "author: other",
        "Strains: 5B",
        "Rule: B36/S23",
        "!Strains: 5B",
        "& more",
        "XRLE Pos=9,9 Gen=9",
        "#CXRLE Pos=9,9 Gen=9",
        "duolife/1 world decay",
        "duolife/2 world strains",
        "duolife/3 world strains",
        "@RULE Immigration",
        "x = 1, y = 1, rule = B36/S23",
        "OOO",
    ] {
        assert_survives(&Notes::new(text, text, text));
        assert_survives(&Notes::new("", "", text));

        // It may also come to the start of a line by wrapping.
        let full_line = "-".repeat(69);
        assert_survives(&Notes::new("", "", &format!("{full_line} {text}")));
        assert_survives(&Notes::new("", "", &format!("{full_line}\n{text}")));
    }
}

#[test]
fn a_name_stays_one_harmless_line() {
    let pattern = Pattern::from_layer(layer_of("O")).with_name("a\nOO\r\u{1b}[2J\u{2028}b");
    for format in [Format::Cells, Format::Rle] {
        let again = parsed(&pattern.to_text(format).unwrap());
        assert_eq!(again.name(), "a OO  [2J b");
        assert_eq!(again.record(), pattern.record());
    }
}

#[test]
fn a_comment_longer_than_a_reader_keeps_becomes_several() {
    let comment = ["word"; 2000].join(" ");
    let notes = Notes::new("", "", &comment);
    assert_eq!(notes.comments().join(" "), comment);
    assert_survives(&notes);
}

/// Words of any length, with characters of one to four bytes.
const LINE: &str = "(([a-c&!#:]{1,9}|[aé世🙂]{10,80}) ){0,12}";

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_notes_survive_within_70_columns(
        name in LINE,
        author in LINE,
        comments in prop::collection::vec(LINE, 0..4),
    ) {
        let notes = Notes::new(&name, &author, &comments.join("\n"));
        assert_survives(&notes);

        for line in text_with_notes(&glider_with(notes), Format::Cells).lines() {
            prop_assert!(line.len() <= 70);
        }
    }
}
