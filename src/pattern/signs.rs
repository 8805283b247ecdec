//! The lines that are sure signs of the start of a pattern, in a text that may hold other things.

use super::{mcell, rle};

/// Whether a line names a format, which it does only at the start of a file.
pub fn is_signature(line: &[u8]) -> bool {
    [b"[M2]".as_slice(), b"#Life 1.0", mcell::SIGNATURE]
        .iter()
        .any(|signature| line.starts_with(signature))
}

/// Whether a line among other text is surely the first of a pattern.
pub fn starts_a_pattern(line: &[u8]) -> bool {
    let is_runs = rle::is_bare_body(line) && line.contains(&b'$');
    is_signature(line) || line.starts_with(b"!Name:") || rle::starts_with_size(line) || is_runs
}
