//! What must hold of whatever a reader accepts.

use std::io;

use duolife::internals::Setup;
use duolife::{Format, Pattern, Progress};

/// Anything larger is only read, so that the fuzzer stays quick.
const MAX_CELLS: u64 = 2000;
const MAX_AREA: u64 = 100_000;

/// Reads `data` behind a prefix that steers it to one reader. What is read must be written and
/// read again to the same cells, and must build a world or be refused.
pub fn read(prefix: &[u8], data: &[u8]) {
    let Ok(pattern) = Pattern::read(&[prefix, data].concat()) else {
        return;
    };
    let [first, second] = pattern.population();
    if first + second > MAX_CELLS {
        return;
    }

    check_round_trip(&pattern, Format::Macrocell);
    match pattern.write(Format::Rle, io::sink()) {
        Ok(()) => check_round_trip(&pattern, Format::Rle),
        // A tree can reach further than RLE does.
        Err(error) => assert!(error.to_string().contains("macrocell")),
    }
    if is_small(pattern.size()) {
        check_round_trip(&pattern, Format::Cells);
        check_round_trip(&pattern, Format::Letters);
    }
    run_briefly(&pattern);
}

fn is_small((width, height): (u64, u64)) -> bool {
    width.saturating_mul(height) < MAX_AREA
}

fn check_round_trip(pattern: &Pattern, format: Format) {
    let mut text = Vec::new();
    pattern.write(format, &mut text).unwrap();

    let again = Pattern::read(&text).unwrap();
    let holds_boards = matches!(format, Format::Rle | Format::Macrocell);
    // `.cells` joins a shape across its board's seam, and draws all of an elementary picture.
    let has_edges = Setup::default().size_for(Some(pattern)).is_some();
    if holds_boards || !has_edges {
        assert!(again.cells().eq(pattern.cells()));
    }
    if holds_boards {
        assert_eq!(again.name(), pattern.name());
    }
}

fn run_briefly(pattern: &Pattern) {
    let setup = Setup::default();
    if let Some(size) = setup.size_for(Some(pattern))
        && !is_small(size)
    {
        return;
    }
    if let Ok(mut world) = setup.world_for(Some(pattern)) {
        // Reaching a limit is no fault.
        world.advance(2, &Progress::default()).ok();
    }
}
