//! Golly's extended RLE, which is also the format of saved boards.

pub(super) mod body;
mod grid;
mod header;
mod read;
mod rule;
mod trailer;
mod write;

pub(super) use body::{RunLines, with_digit};
pub(super) use grid::{grid_name, parse_grid};
pub(super) use header::{is_bare_body, is_header, starts_with_size};
pub(super) use read::{is_saved_board, read, read_saved_board};
pub(super) use rule::{
    Alphabet, HistoryMarks, adopt_rule, needs_letters, passed_on_rule, rule_field, two_strain_name,
};
pub(super) use write::{write, write_credit};
