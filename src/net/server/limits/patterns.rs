//! Reads a visitor's pattern, within what a room can hold.

use crate::engine::Layer;
use crate::net::protocol::{MAX_BOARD_BYTES, MAX_SIDE};
use crate::net::server::refusal::{Refusal, Unshareable};
use crate::pattern::{Pattern, ReadLimits, decoded_within};
use crate::world::STRAINS;

/// Twice the tiles of the largest board with edges, and the text of any board that is fetched.
const LIMITS: ReadLimits = ReadLimits {
    bytes: MAX_BOARD_BYTES as u64,
    tiles: 4096,
};

/// An uploaded file's text, whatever its encoding and out of any gzip.
pub fn decode(bytes: &[u8]) -> Result<String, Refusal> {
    Ok(decoded_within(bytes, LIMITS)?)
}

fn read(text: &str) -> Result<Pattern, Refusal> {
    let pattern = Pattern::parse_within(text, LIMITS)?;
    if pattern.layer().is_empty() && !pattern.is_board() {
        return Err(Refusal::EmptyPattern);
    }
    Ok(pattern)
}

/// A pattern to open in place of the board.
pub fn read_board(text: &str) -> Result<Pattern, Refusal> {
    let pattern = read(text)?;
    // Another world would take memory for every cell of its board before it was refused.
    if pattern.kind() != STRAINS {
        let name = pattern.kind().name;
        return Err(Unshareable::OtherWorld { name }.into());
    }
    Ok(pattern)
}

/// A pattern to stamp.
pub fn read_shape(text: &str) -> Result<Pattern, Refusal> {
    let pattern = read(text)?;
    let (width, height) = pattern.size();
    if width.max(height) > MAX_SIDE as u64 {
        return Err(Refusal::ShapeTooLarge { width, height });
    }
    Ok(pattern)
}

/// Whether cells could be read again, from a file that starts at their top-left corner.
pub fn could_read(cells: &Layer) -> bool {
    let corner = cells.bounds().unwrap_or_default().corner();
    let moved = cells.moved(corner.negated());
    moved.is_ok_and(|moved| moved.slot_count() <= LIMITS.tiles)
}
