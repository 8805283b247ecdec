//! Reading within limits that are narrower than a board's.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{GLIDER, assert_contains, picture_of};
use crate::pattern::{Pattern, ReadLimits};
use crate::testing::solid_macrocell;

const NARROW: ReadLimits = ReadLimits {
    bytes: 1 << 20,
    tiles: 2,
};
const TOO_MANY_TILES: &str = "limit of 2 tiles";

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let outcome = Pattern::read_within(bytes.as_ref(), NARROW);
    outcome.unwrap_err().to_string()
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_stops_at_the_limit_of_tiles() {
    let files = [
        "x = 0, y = 0\n97o!".to_owned(),
        "97o$o!".to_owned(),
        "O".repeat(97),
        format!("#Life 1.05\n#P 0 0\n{}", "*".repeat(97)),
        "#Life 1.06\n0 0\n48 0\n96 0".to_owned(),
        "#MCell 4.20\n#L 97A".to_owned(),
        "1,".repeat(97),
        solid_macrocell(7),
        solid_macrocell(14),
        solid_macrocell(40),
    ];

    for file in files {
        assert_contains(&refusal(&file), TOO_MANY_TILES);
    }
}

#[test]
fn a_pattern_at_the_limit_is_read() {
    let pattern = Pattern::read_within(b"x = 0, y = 0\n96o!", NARROW).unwrap();

    assert_eq!(pattern.population(), [96, 0]);
}

#[test]
fn territory_stops_at_the_limit_of_tiles() {
    let file = "#C duolife/1 territory-at 0 0\n#C duolife/1 territory 97A!\nx = 1, y = 1\no!";

    let reason = refusal(file);

    assert_contains(&reason, TOO_MANY_TILES);
    assert!(!reason.contains("damaged"), "{reason}");
}

#[test]
fn a_tree_of_territory_stops_at_the_limit_of_tiles() {
    let nodes = solid_macrocell(30);
    let file = nodes
        .trim_end()
        .replace('\n', "\n#C duolife/1 territory-tree ");

    assert_contains(&refusal(file), TOO_MANY_TILES);
}

#[test]
fn a_tree_within_the_limits_becomes_tiles() {
    let pattern = Pattern::read_within(b"[M2]\n.*$..*$***$\n4 0 0 0 1", NARROW).unwrap();

    assert_eq!(picture_of(&pattern), GLIDER);
    assert!(pattern.layer().tree().is_none());
}

#[test]
fn a_tree_may_not_have_far_more_nodes_than_its_tiles_could_need() {
    let file = format!("[M2]\n{}", "$\n".repeat(1000));

    assert_contains(&refusal(file), "nodes");
}

#[test]
fn the_limit_on_text_holds_inside_gzip() {
    let file = gzipped(&".".repeat(NARROW.bytes as usize + 1));

    assert_contains(&refusal(file), "limit of 1 MiB");
}

#[test]
fn gzip_within_the_limits_is_read() {
    let pattern = Pattern::read_within(&gzipped("bo$2bo$3o!"), NARROW).unwrap();

    assert_eq!(picture_of(&pattern), GLIDER);
}
