//! Macrocell in and out, and boards that no other format holds.

use std::collections::HashSet;

use proptest::prelude::*;

use super::{assert_contains, error_of, parsed};
use crate::engine::{Board, Edges, Grid, Layer, Point, Rect, Rules, Soup, Strain};
use crate::pattern::{Format, Loss, Notes, Pattern, Setup, Surroundings};
use crate::testing::{board_of, seeded, solid_macrocell};
use crate::world::{KINDS, Kind, Record};

fn as_macrocell(pattern: &Pattern) -> String {
    pattern.to_text(Format::Macrocell).unwrap()
}

fn reopened(pattern: &Pattern) -> Pattern {
    let again = parsed(&as_macrocell(pattern));
    assert!(again.warnings().is_empty(), "{:?}", again.warnings());
    again
}

fn record_of(pattern: &Pattern) -> Record {
    Setup::default().world_for(Some(pattern)).unwrap().record()
}

fn soup(seed: u64, two_strains: bool) -> Soup {
    Soup {
        two_strains,
        ..Soup::new(0.4, seed)
    }
}

fn aged_soup(kind: &'static Kind) -> Pattern {
    let setup = Setup {
        kind: Some(kind),
        size: Some((20, 12)),
        soup: Some(soup(1, true)),
        ..Setup::default()
    };
    let mut world = setup.world_for(None).unwrap();
    world.advance(3, &Default::default()).unwrap();
    Pattern::from_world(&*world)
}

fn far_cell() -> Board {
    let mut board = Board::new(Grid::UNBOUNDED);
    board
        .set((1 << 60, -(1 << 60)), Some(Strain::Second))
        .unwrap();
    board
}

/// Asserts that nothing is written, and that the error recommends macrocell.
#[track_caller]
fn assert_refused(pattern: &Pattern, format: Format, cause: &str) {
    let mut text = Vec::new();

    let error = pattern.write(format, &mut text).unwrap_err().to_string();

    assert_contains(&error, cause);
    assert_contains(&error, "macrocell");
    assert!(text.is_empty());
}

#[test]
fn one_strain_is_plain_life() {
    let glider = parsed("#N Glider\n#CXRLE Pos=0,1\nx = 3, y = 3\nbo$2bo$3o!");

    let text = as_macrocell(&glider);

    assert_contains(&text, "\n#R B3/S23\n#N Glider\n");
    assert_contains(&text, "\n.*$..*$***$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3\n");
}

#[test]
fn two_strains_are_states() {
    let pair = parsed("#CXRLE Pos=0,1\nx = 2, y = 1\nAB!");

    let text = as_macrocell(&pair);

    assert_contains(&text, "\n#R Immigration\n");
    assert_contains(&text, "\n1 1 2 0 0\n2 1 0 0 0\n");
}

#[test]
fn a_root_of_any_level_has_its_center_at_0_1() {
    let mut text = String::from("[M2]\n1 1 0 0 0\n");
    for level in 1..=60 {
        let half = 1 << (level - 1);
        assert_eq!(parsed(&text).bounds(), Rect::new(-half, 1 - half, 1, 1));

        text.push_str(&format!("{} {level} 0 0 0\n", level + 1));
    }
}

#[test]
fn a_huge_tree_is_read_measured_and_written_without_its_cells() {
    let solid = parsed(&solid_macrocell(31));

    assert_eq!(solid.population(), [1 << 62, 0]);
    assert_eq!(solid.size(), (1 << 31, 1 << 31));
    assert_eq!(solid.to_board().unwrap().population(), [1 << 62, 0]);
    assert_eq!(reopened(&solid).bounds(), solid.bounds());
    assert!(as_macrocell(&solid).lines().count() < 40);
}

#[test]
fn a_tree_past_the_limits_of_a_board_is_refused() {
    assert_contains(&error_of(solid_macrocell(32)), "population");

    let mut far = String::from("[M2]\n*$\n");
    for level in 4..=62 {
        far.push_str(&format!("{level} {} 0 0 0\n", level - 3));
    }
    assert_contains(&error_of(far), "from the origin");
}

#[test]
fn equal_squares_of_tiles_are_written_once() {
    let mut cells = Vec::new();
    for square in Rect::new(0, 0, 16, 16).points() {
        cells.push((Point::new(64 * square.x, 64 * square.y + 1), Strain::First));
    }
    let lattice = Pattern::from_layer(Layer::from_cells(cells).unwrap());

    let text = as_macrocell(&lattice);

    // One node of each level from 3 to 11.
    let nodes = text.lines().filter(|line| !line.starts_with(['#', '[']));
    assert_eq!(nodes.count(), 9);
}

#[test]
fn notes_and_colors_come_back() {
    let notes = Notes::new("Pair", "Ann", "One\nduolife/1 end\nduolife/1 placed");
    let board = Pattern::from_board(&board_of("OI", Edges::Unbounded))
        .with_notes(notes)
        .with_colors([[1, 2, 3], [4, 5, 6]]);

    assert_eq!(reopened(&board), board);
}

#[test]
fn an_empty_board_comes_back_with_its_territory_tracked() {
    let mut board = Board::new(Grid::UNBOUNDED);
    board.track_territory();

    assert_eq!(reopened(&Pattern::from_board(&board)).to_board(), Ok(board));
}

#[test]
fn a_shape_keeps_its_position_only_if_it_has_one() {
    for text in ["#CXRLE Pos=70,-9\nx = 3, y = 1\n3o!", "x = 3, y = 1\n3o!"] {
        let shape = parsed(text);

        let again = reopened(&shape);

        assert!(!again.is_board());
        assert_eq!(record_of(&again), record_of(&shape));
    }
}

#[test]
fn a_file_that_golly_saved_stays_where_it_was() {
    let shape = parsed("[M2] (golly 3.3)\n*$\n4 1 0 0 0");

    assert_eq!(
        record_of(&shape).cells.bounds(),
        Some(Rect::new(-8, -7, 1, 1))
    );
}

#[test]
fn a_shape_with_a_position_stays_there_among_surroundings() {
    let shape = parsed("#CXRLE Pos=70,-9\nx = 3, y = 1\n3o!");
    let plane = Board::new(Grid::UNBOUNDED);
    let setup = Setup {
        surroundings: Some(Surroundings::of(&plane, Strain::First)),
        ..Setup::default()
    };

    let world = setup.world_for(Some(&shape)).unwrap();

    assert_eq!(world.live().bounds(), Some(Rect::new(70, -9, 3, 1)));
}

#[test]
fn other_worlds_come_back_whole_or_name_their_loss() {
    for kind in KINDS {
        let board = aged_soup(kind);

        let again = reopened(&board);

        let losses = board.losses(Format::Macrocell);
        if kind.name == "decay" {
            assert_eq!(losses, [Loss::Ages]);
            assert_eq!(again.kind(), kind);
            assert_eq!(&record_of(&again).cells, board.layer());
        } else {
            assert_eq!(losses, []);
            assert_eq!(record_of(&again), record_of(&board));
        }
    }
}

#[test]
fn gzipped_macrocell_holds_the_same() {
    let board = aged_soup(KINDS[0]);
    let mut bytes = Vec::new();

    board.write(Format::GzippedMacrocell, &mut bytes).unwrap();

    assert!(bytes.starts_with(&[0x1f, 0x8b]));
    assert_eq!(Pattern::read(&bytes).unwrap(), board);
}

#[test]
fn a_generation_past_64_bits_gets_a_warning() {
    let pattern = parsed("[M2]\n#G 18446744073709551616\n*$");

    assert_contains(&pattern.warnings()[0], "generation");
}

/// One cell, then two, then three, saved at `generation`.
fn timeline(generation: u64) -> String {
    format!(
        "[M2] (golly 3.3)\n#G {generation}\n#FRAMES 3 1,000 2^2\n\
         *$\n4 1 0 0 0\n#FRAME 0 2\n\
         **$\n4 3 0 0 0\n#FRAME 1 4\n\
         ***$\n4 5 0 0 0\n#FRAME 2 6\n"
    )
}

#[test]
fn a_timeline_gives_the_frame_of_its_generation() {
    for (generation, cells) in [(1000, 1), (1004, 2), (1008, 3)] {
        assert_eq!(parsed(&timeline(generation)).population(), [cells, 0]);
    }
}

#[test]
fn a_whole_timeline_is_not_called_cut_short() {
    let pattern = parsed(&timeline(1008));

    assert_eq!(
        pattern.warnings(),
        ["it is a timeline, of which only the present generation was read"]
    );
}

#[test]
fn a_timeline_without_its_last_frame_is_called_cut_short() {
    let whole = timeline(1008);
    let (start, _) = whole.split_once("***").unwrap();

    assert_contains(&parsed(start).warnings()[1], "cut short");
}

#[test]
fn a_newer_version_is_named() {
    assert_contains(&error_of("[M2]\n#C duolife/3 world x\n*$"), "newer");
}

#[test]
fn a_huge_board_is_refused_by_other_formats() {
    let solid = parsed(&solid_macrocell(30));

    assert_refused(&solid, Format::Rle, "tiles");
    assert_refused(&solid, Format::Cells, "file size limit");
    assert_refused(&solid, Format::Letters, "file size limit");
}

#[test]
fn a_far_board_is_refused_by_rle_and_kept_by_macrocell() {
    let board = Pattern::from_board(&far_cell());

    assert_refused(&board, Format::Rle, "from the origin");
    assert_eq!(board.native_format(), Format::Macrocell);
    assert_eq!(reopened(&board).to_board(), Ok(far_cell()));
}

#[test]
fn a_run_that_golly_would_misread_is_refused_by_rle() {
    let wide = parsed("o2147483648bo!");

    assert_refused(&wide, Format::Rle, "Golly misreads");
    assert_eq!(wide.native_format(), Format::Macrocell);
}

#[test]
fn a_position_that_golly_would_misread_is_refused_by_rle() {
    let far = parsed("#CXRLE Pos=0,-2147483649\nx = 1, y = 1\no!");

    assert_refused(&far, Format::Rle, "Golly misreads");
}

#[test]
fn a_far_shape_is_cropped_like_any_other() {
    let shape = Pattern::from_layer(far_cell().layer().clone());

    assert_contains(&shape.to_text(Format::Rle).unwrap(), "\nB!");
    assert_contains(&shape.to_text(Format::Letters).unwrap(), "\nI\n");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_board_comes_back_whole_from_lines_that_all_differ(
        edges in prop::sample::select(vec![Edges::Wrap, Edges::Bounded, Edges::Unbounded]),
        (x, y) in (0..70i64, 0..70i64),
        (reproduction, kill, two_strains, has_territory) in any::<(bool, bool, bool, bool)>(),
        seed in any::<u64>(),
    ) {
        let mut board = Board::new(Grid::new(edges, 101, 90).unwrap());
        board.set_rules(Rules { reproduction, kill, ..Rules::default() });
        board.fill(Rect::new(x, y, 30, 20), soup(seed, two_strains)).unwrap();
        if has_territory {
            board.track_territory();
        }
        board.step(3).unwrap();

        let text = as_macrocell(&Pattern::from_board(&board));

        prop_assert_eq!(parsed(&text).to_board(), Ok(board));
        let different_lines: HashSet<&str> = text.lines().collect();
        prop_assert_eq!(different_lines.len(), text.lines().count());
    }
}
