//! `.cells`: rows of dots and letters, with the strains and the rules in comments.

mod fold;
mod read;
mod rule_line;
mod write;

pub(super) use read::{read, read_row};
pub(super) use rule_line::holds_unsupported;
pub(super) use write::{Form, fits, is_short_name, write};

/// The most bytes in a comment line.
const LINE_LENGTH: usize = 70;

const NAME: &str = "!Name:";
const AUTHOR: &str = "!Author:";
const STRAINS: &str = "!Strains:";
const RULE: &str = "!Rule:";
