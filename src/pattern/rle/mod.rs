//! Golly's extended RLE, which is also the format of saved boards.

mod body;
mod notes;
mod read;
mod rule;
mod write;

pub(super) use body::RunLines;
pub(super) use read::{is_bare_body, is_header, read};
pub(super) use rule::{Alphabet, adopt_rule, two_strain_name};
pub(super) use write::write;
