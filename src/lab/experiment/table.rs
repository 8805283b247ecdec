//! Results as rows, in the three forms that they are given in.

use super::fields::Fields;
use crate::engine::Strain;

/// Rows are made on request, since there may be millions.
pub trait Table {
    fn row_count(&self) -> usize;

    /// Of the rows for people.
    fn headings(&self) -> Vec<&'static str>;

    /// Whether a column for people holds words, which are aligned left.
    fn is_text(&self, column: usize) -> bool;

    fn row(&self, index: usize) -> Vec<String>;

    /// Lines that go under the rows for people. They name the seed and the rules.
    fn notes(&self) -> Vec<String>;

    fn csv_headings(&self) -> Vec<&'static str>;

    fn csv_row(&self, index: usize) -> Vec<String>;

    /// None for a row that an earlier line has told of.
    fn json_line(&self, index: usize) -> Option<Fields>;
}

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

pub fn yes_or_no(is_so: bool) -> String {
    let word = if is_so { "yes" } else { "no" };
    word.to_owned()
}

/// 1 or 2, as the users are numbered.
pub fn winner_number(winner: Option<Strain>) -> Option<usize> {
    winner.map(|strain| strain.index() + 1)
}
