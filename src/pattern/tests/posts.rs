//! Patterns as people post them.

use super::{GLIDER, assert_contains, error_of, parsed, picture_of};
use crate::pattern::Dropped;

const RLE: &str = "#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";

const FORMS: [&str; 5] = [
    RLE,
    "bo$2bo$3o!",
    "!Name: Glider\n.O.\n..O\nOOO",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1",
    "[M2] (golly 3.3)\n.*$..*$***$",
];

#[track_caller]
fn assert_holds_a_glider(post: &str) {
    let pattern = parsed(post);
    assert_eq!(picture_of(&pattern), GLIDER, "{post}");
    assert_eq!(pattern.warnings(), [""; 0], "{post}");
}

fn quoted(text: &str) -> String {
    format!("> {}", text.replace('\n', "\n> "))
}

#[test]
fn a_pattern_is_found_in_a_code_block() {
    for form in FORMS {
        for (start, end) in [
            ("[code]", "[/code]"),
            ("Look: [CODE=rle]\n", "\n[/CODE] Nice, no?"),
            ("```\n", "\n```"),
            ("Look:\n\n```rle\n", "\n```\nNice, no?"),
            ("[quote=Ann post_id=7]", "[/quote]"),
            ("~~~\n", "\n~~~"),
        ] {
            assert_holds_a_glider(&format!("{start}{form}{end}"));
        }
    }
}

#[test]
fn a_pattern_is_found_after_prose() {
    for form in FORMS {
        for prose in [
            "Code: Select all",
            "I found this today, at last!\n",
            "Voilà :",
            "Glider.",
            "From https://example.org/?t=1",
        ] {
            assert_holds_a_glider(&format!("{prose}\n{form}"));
        }
    }
}

#[test]
fn a_pattern_is_found_inside_a_sentence() {
    assert_holds_a_glider("Try `bo$2bo$3o!` first.");
    assert_holds_a_glider("Code: Select all x = 3, y = 3, rule = B3/S23 bo$2bo$3o!");
}

#[test]
fn a_file_with_notes_is_found_after_losing_its_line_breaks() {
    assert_holds_a_glider(&RLE.replace('\n', " "));
}

#[test]
fn a_code_block_after_a_plain_pattern_is_mentioned() {
    let pattern = parsed(&format!("{RLE}\nOr: [code]x = 1, y = 1\no![/code]"));
    assert_contains(&pattern.warnings()[0], "more than one pattern");
}

#[test]
fn a_pattern_is_found_in_a_quote() {
    for form in FORMS {
        assert_holds_a_glider(&quoted(form));
        assert_holds_a_glider(&format!("Ann wrote:\n{}\nThanks!", quoted(&quoted(form))));
    }
}

#[test]
fn a_link_is_found_inside_a_sentence() {
    let post = "It is known (https://catagolue.hatsya.com/object/xq4_153/b3s23). Sorry!";
    assert_eq!(picture_of(&parsed(post)), "OOO/..O/.O.");
}

#[test]
fn a_forums_tag_is_no_part_of_a_links_rule() {
    let post = "[url]https://catagolue.hatsya.com/object/xq4_153/b36s23[/url]";
    assert_eq!(parsed(post).rules().life.to_string(), "B36/S23");
}

#[test]
fn cells_win_over_a_link() {
    assert_holds_a_glider(&format!(
        "https://catagolue.hatsya.com/object/xs4_33/b3s23\n{RLE}"
    ));
}

#[test]
fn a_web_pages_spaces_change_nothing() {
    for space in ["\u{a0}", "\u{202f}", " \u{200b}", "\u{feff} "] {
        assert_eq!(parsed(&RLE.replace(' ', space)), parsed(RLE));
    }
    assert_holds_a_glider("\u{200b}bo$\u{200b}2bo$3\u{2060}o!");
}

#[test]
fn a_joiner_inside_a_name_stays() {
    let name = "\u{1f469}\u{200d}\u{1f52c}";
    assert_eq!(parsed(&format!("#N {name}\no!")).name(), name);
}

#[test]
fn a_posted_pattern_keeps_its_notes_and_its_rule() {
    let pattern = parsed(&format!("Look:\n[code]{RLE}\n#C [[ ZOOM 8 ]][/code]\nBye"));

    assert_eq!(pattern.name(), "Glider");
    assert_eq!(pattern.comments(), ["[[ ZOOM 8 ]]"]);
    assert_eq!(pattern.rules().life.to_string(), "B36/S23");
}

#[test]
fn the_prose_counts_as_dropped() {
    assert_eq!(
        parsed(&format!("Look:\n{RLE}")).dropped(),
        [Dropped::SurroundingText]
    );
}

#[test]
fn a_second_code_block_is_mentioned() {
    let pattern = parsed(&format!("[code]{RLE}[/code] or [code]2o$2o![/code]"));

    assert_eq!(picture_of(&pattern), GLIDER);
    assert_contains(&pattern.warnings()[0], "more than one pattern");
}

#[test]
fn an_error_has_its_place_in_the_post() {
    let error = error_of("Look:\n\n> x = 3, y = 1\n> 3k!");
    assert_contains(&error, "line 4, column 4: unexpected 'k'");
}

#[test]
fn the_sound_end_of_a_damaged_file_is_not_taken_for_a_pattern() {
    for damaged in [
        "x = 3, y = 1\n3k!\nx = 1, y = 1\no!",
        "x : 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "3k$2m$\n2o$o!",
        ".?O\n..O\nOOO",
        ".é.\n..O\nOOO",
        ".O.\n>..O\nOOO",
        ".`O\nOOO",
        "Hello there\n...",
    ] {
        assert_contains(&error_of(damaged), "line ");
    }
}

#[test]
fn a_quote_that_was_wrapped_loses_no_cells() {
    assert_holds_a_glider("> bo$2bo$\n3o!");
    assert_holds_a_glider("> x = 3, y = 3\nbo$2bo$3o!");
    assert_holds_a_glider("> .O.\n> ..O\nOOO");
}

#[test]
fn a_header_that_a_sentence_quotes_is_not_the_pattern() {
    let sentence = "Start with `x = 3, y = 3, rule = B3/S23`, like this:";
    assert_holds_a_glider(&format!("{sentence}\n```\n{RLE}\n```"));
}

#[test]
fn an_ellipsis_is_not_a_row() {
    assert_holds_a_glider("Hmm\n...\nthis one:\n```\n.O.\n..O\nOOO\n```");
}

#[test]
fn a_sentence_may_end_in_the_runs() {
    assert_holds_a_glider("Here is a glider: bo$2bo$3o!");
}

#[test]
fn runs_may_begin_on_the_headers_line_and_go_on_below() {
    assert_holds_a_glider("x = 3, y = 3, rule = B3/S23 bo\n$2bo$3o!");
}

#[test]
fn a_posted_picture_may_begin_with_the_second_strain() {
    assert_eq!(picture_of(&parsed("```\nII\nOO\n```")), "II/OO");
}
