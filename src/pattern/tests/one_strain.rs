use super::{parsed, picture_of};
use crate::pattern::Format;

fn as_plain_rle(text: &str) -> String {
    let plain = parsed(text).as_one_strain().unwrap();
    plain.to_text(Format::Rle).unwrap()
}

#[test]
fn a_board_keeps_only_what_any_program_reads() {
    let board = "#CXRLE Pos=-2,1 Gen=7\n\
                 #N Pair\n\
                 #C duolife/1 world strains\n\
                 x = 3, y = 1, rule = Duolife-B36S23-Kill:T8,6\n\
                 B.B!\n";
    let plain = "#CXRLE Pos=-2,1 Gen=7\n\
                 #N Pair\n\
                 x = 3, y = 1, rule = B36/S23:T8,6\n\
                 obo!\n";
    assert_eq!(as_plain_rle(board), plain);
}

#[test]
fn cells_of_every_age_are_alive() {
    let plain = as_plain_rle("x = 3, y = 1, rule = Decay\nACI!");
    assert!(plain.ends_with("rule = B3/S23\n3o!\n"), "{plain}");
}

#[test]
fn an_elementary_board_gives_its_whole_picture() {
    let board = "#CXRLE Pos=0,-1 Gen=1\n\
                 #C duolife/1 world elementary\n\
                 #C duolife/1 lag 1\n\
                 #C duolife/1 setting wolfram 22\n\
                 x = 1, y = 1, rule = B3/S23:P7,3\n\
                 o!\n";
    let plain = parsed(board).as_one_strain().unwrap();
    assert_eq!(picture_of(&plain), ".O./OOO");
}

#[test]
fn two_species_cannot_be_one() {
    let board = parsed("x = 2, y = 1, rule = Duolife-B3S23-vs-B36S23\nAB!");
    assert!(board.as_one_strain().is_err());
}
