//! The flags that several commands share.
//!
//! A struct of *options* is a group of flags, which a command flattens into its own. Its methods
//! turn them into the library's types. A *value* is what one flag takes, such as a size.

pub mod board;
pub mod cells;
pub mod engine;
pub mod matches;
pub mod rules;
pub mod seed;
pub mod values;
mod world_settings;

/// Where `--help` lists the flags that describe a board.
const BOARD_HEADING: &str = "Board options";
