//! Golly's extended RLE, which is also the format of saved boards.

mod body;
mod grid;
mod header;
mod notes;
mod read;
mod rule;
mod write;

pub(super) use body::{RunLines, with_digit};
pub(super) use header::is_header;
pub(super) use notes::{is_own_line, read_own_lines, write_own_lines};
pub(super) use read::{is_bare_body, is_saved_board, read, read_saved_board};
pub(super) use rule::{
    Alphabet, BOUNDARY_WARNING, adopt_rule, needs_letters, rule_field, two_strain_name,
};
pub(super) use write::{write, write_credit};
