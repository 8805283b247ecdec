use std::path::Path;

use proptest::prelude::*;

use super::{assert_contains, parsed, picture_of};
use crate::engine::{Edges, Grid, Orientation, Progress, Rect, Rules, Soup};
use crate::pattern::{Format, Loss, Pattern, Setup, golly_rule};
use crate::testing::{any_rules, layer_of, seeded};
use crate::world::{Change, KINDS, Record};

const AGES: &str = "x = 3, y = 1, rule = Decay:T9,9\nA.I!";
const ANIMALS: &str = "#CXRLE Pos=0,0\n\
                       #C duolife/1 world pasture\n\
                       #C duolife/1 markers 1,4,2,7 5,5,3,0\n\
                       x = 2, y = 1, rule = B3/S23:T9,9\n2o!";

fn shared_glider() -> Pattern {
    Pattern::from_layer(layer_of(".O./..O/IIO")).with_name("Shared glider")
}

fn losses_in_cells(text: &str) -> String {
    Loss::list(&parsed(text).losses(Format::Cells))
}

#[test]
fn cells_has_the_strains_in_a_comment() {
    assert_eq!(
        shared_glider().to_text(Format::Cells).unwrap(),
        "!Name: Shared glider\n!Strains: 2A2BA\n.O.\n..O\nOOO\n"
    );
}

#[test]
fn the_java_form_has_the_strains_as_letters() {
    assert_eq!(
        shared_glider().to_text(Format::Letters).unwrap(),
        "!Name: Shared glider\n!\n.O.\n..O\nIIO\n"
    );
}

#[test]
fn a_vast_shape_is_past_the_limit_as_cells_and_short_as_rle() {
    let vast = parsed("o999999999$999999999bo!");
    assert_contains(
        &vast.to_text(Format::Cells).unwrap_err().to_string(),
        "limit",
    );
    assert_eq!(
        vast.to_text(Format::Rle).unwrap(),
        "x = 1000000000, y = 1000000000, rule = B3/S23\no999999999$999999999bo!\n"
    );
}

#[test]
fn an_extension_chooses_the_format_in_any_case() {
    assert_eq!(Format::for_path(Path::new("a.CELLS")), Some(Format::Cells));
    assert_eq!(Format::for_path(Path::new("a.b.rle")), Some(Format::Rle));
    assert_eq!(Format::for_path(Path::new("rle")), None);
}

#[test]
fn cells_holds_all_of_a_shape_under_the_default_rules() {
    assert_eq!(losses_in_cells("x = 2, y = 1, rule = Immigration\nAB!"), "");
}

#[test]
fn cells_has_other_rules_and_the_switches_in_a_comment() {
    let pair = parsed("x = 2, y = 1, rule = Duolife-B36S23-NoReproduction-Kill\nAB!");

    let text = pair.to_text(Format::Cells).unwrap();

    assert_eq!(
        text,
        "!Name:\n!Rule: B36/S23, reproduction off, kill on\n!Strains: AB\nOO\n"
    );
    assert_eq!(parsed(&text).record(), pair.record());
    assert_eq!(pair.losses(Format::Cells), []);
}

#[test]
fn the_java_form_has_the_rule_in_its_second_line() {
    let pair = parsed("x = 2, y = 1, rule = Duolife-B36S23\nAB!");
    assert_eq!(
        pair.to_text(Format::Letters).unwrap(),
        "!Name:\n!Rule: B36/S23\nOI\n"
    );
}

#[test]
fn cells_passes_on_a_rule_and_a_grid_that_duolife_lacks() {
    let dot = parsed("x = 1, y = 1, rule = B2o/S2m34H:K10,10*\no!");

    let again = parsed(&dot.to_text(Format::Cells).unwrap());

    assert_eq!(again.unsupported(), dot.unsupported());
    assert_eq!(dot.losses(Format::Cells), []);
}

#[test]
fn cells_loses_a_rule_that_would_be_read_as_a_sentence() {
    assert_eq!(
        losses_in_cells("x = 1, y = 1, rule = My rule\no!"),
        "the rule My rule"
    );
}

#[test]
fn a_sentence_about_the_rule_is_a_comment() {
    let pattern = parsed("!Rule: two or three survive\nO");

    assert_eq!(pattern.comments(), ["Rule: two or three survive"]);
    assert!(!pattern.states_rule());
}

#[test]
fn cells_loses_the_generation_and_the_colors() {
    let board = "#CXRLE Pos=0,0 Gen=4\n#C duolife/2 colors 010203 040506\nx = 1, y = 1\no!";
    assert_eq!(losses_in_cells(board), "the generation or the colors");
}

#[test]
fn cells_loses_territory_only_beyond_the_live_cells() {
    let mut board = parsed("OOO").to_board().unwrap();
    board.track_territory();
    assert_eq!(Pattern::from_board(&board).losses(Format::Cells), []);

    board.step(1).unwrap();
    let losses = Pattern::from_board(&board).losses(Format::Cells);
    assert_eq!(losses, [Loss::Territory, Loss::Generation]);
}

#[test]
fn the_java_form_loses_the_notes() {
    assert_eq!(parsed("#O Ann\no!").losses(Format::Letters), [Loss::Notes]);
}

#[test]
fn macrocell_loses_a_frame() {
    assert_eq!(
        parsed("x = 3, y = 3\no!").losses(Format::Macrocell),
        [Loss::Frame]
    );
}

#[test]
fn cells_loses_ages_and_animals() {
    assert!(parsed(AGES).losses(Format::Cells).contains(&Loss::Ages));
    assert!(
        parsed(ANIMALS)
            .losses(Format::Letters)
            .contains(&Loss::Animals)
    );
}

#[test]
fn rle_loses_nothing() {
    assert_eq!(parsed(AGES).losses(Format::Rle), []);
    assert_eq!(parsed(ANIMALS).losses(Format::Rle), []);
}

#[test]
fn a_clip_keeps_its_ages_and_animals_as_a_shape_in_rle() {
    for board in [AGES, ANIMALS] {
        let clip = parsed(board).clip();
        let shape = Pattern::from_clip(&clip, Rules::default());

        let again = parsed(&shape.to_text(Format::Rle).unwrap());

        assert!(!again.is_board());
        let offset = clip.frame().corner().minus(again.clip().frame().corner());
        assert_eq!(again.clip().changed(Change::Move(offset)).unwrap(), clip);
    }
}

#[test]
fn a_clip_of_plain_cells_is_plain_rle() {
    let shape = Pattern::from_clip(&parsed("OOO").clip(), Rules::default());
    assert_eq!(
        shape.to_text(Format::Rle).unwrap(),
        "x = 3, y = 1, rule = B3/S23\n3o!\n"
    );
}

#[test]
fn rle_ends_in_the_rule_file_of_a_rule_that_is_ours() {
    let text = shared_glider().to_text(Format::Rle).unwrap();

    let (_, after_cells) = text.split_once("!\n").unwrap();

    assert_eq!(after_cells, golly_rule(Rules::default()));
}

#[test]
fn the_rule_file_is_not_read_back_as_comments() {
    for pattern in [shared_glider(), parsed(AGES)] {
        let again = parsed(&pattern.to_text(Format::Rle).unwrap());

        assert_eq!(again.comments(), [""; 0]);
        assert_eq!(again.dropped(), []);
    }
}

#[test]
fn compact_text_has_no_rule_file() {
    assert!(shared_glider().to_compact_text().unwrap().ends_with("!\n"));
}

fn turned(picture: &str, orientation: Orientation) -> String {
    let cells = layer_of(picture);
    let turned = orientation.apply(&cells, cells.bounds().unwrap()).unwrap();
    picture_of(&Pattern::from_layer(turned))
}

#[test]
fn a_shape_turns_and_flips() {
    assert_eq!(turned("OOI/O..", Orientation::CLOCKWISE), "OO/.O/.I");
    assert_eq!(turned("OOI/O..", Orientation::COUNTERCLOCKWISE), "I./O./OO");
    assert_eq!(turned("OOI/O..", Orientation::FLIP_LEFT_RIGHT), "IOO/..O");
    assert_eq!(turned("OOI/O..", Orientation::FLIP_TOP_BOTTOM), "O../OOI");
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_shape_written_and_read_is_the_same(
        width in 1..120i64,
        height in 1..70i64,
        density in 0.0..1.0,
        two_strains: bool,
        seed: u64,
    ) {
        let soup = Soup { two_strains, ..Soup::new(density, seed) };
        let cells = soup.cells(Rect::new(-7, 3, width, height)).unwrap();
        let pattern = Pattern::from_layer(cells).with_name("Soup");

        for format in [Format::Cells, Format::Letters, Format::Rle] {
            let text = pattern.to_text(format).unwrap();
            let again = parsed(&text);

            prop_assert_eq!(picture_of(&again), picture_of(&pattern));
            prop_assert_eq!(again.name(), "Soup");
            prop_assert!(again.warnings().is_empty());
            for line in text.lines() {
                let is_row = format != Format::Rle && !line.starts_with('!');
                prop_assert!(is_row || line.len() <= 70);
            }
        }
    }

    #[test]
    fn a_board_saved_mid_run_goes_on_as_the_unsaved_one(
        kind in 0..KINDS.len(),
        edges in 0..3usize,
        rules in any_rules(),
        two_strains: bool,
        side in 3..60u64,
        generations in 0..70u64,
        seed: u64,
    ) {
        let kind = KINDS[kind];
        let all_edges = [Edges::Wrap, Edges::Bounded, Edges::Unbounded];
        let edges = all_edges[if kind.has_strains { edges } else { edges % 2 }];
        let mut record = Record::new(kind, Grid::new(edges, side, side + 1).unwrap());
        record.rules = if kind.has_strains { rules } else { Rules::from(rules.life) };

        let progress = Progress::default();
        let mut world = record.build().unwrap();
        let soup = Soup { two_strains, ..Soup::new(0.4, seed) };
        world.fill_random(Rect::new(0, 0, side as i64, side as i64), soup).unwrap();
        if let Some(contest) = world.contest_mut() {
            contest.board_mut().track_territory();
        }
        world.advance(generations, &progress).unwrap();

        let text = Pattern::from_world(&*world).to_text(Format::Rle).unwrap();
        let mut reopened = Setup::default().world_for(Some(&parsed(&text))).unwrap();
        world.advance(9, &progress).unwrap();
        reopened.advance(9, &progress).unwrap();

        prop_assert_eq!(reopened.record(), world.record());
        prop_assert_eq!(reopened.live(), world.live());
    }
}
