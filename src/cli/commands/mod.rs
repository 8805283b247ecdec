//! The commands. Each is a struct of its flags, which clap fills in, with an `execute` method.

pub mod analyze;
pub mod breed;
pub mod census;
pub mod convert;
pub mod editor;
pub mod elementary;
pub mod info;
pub mod matches;
pub mod run;
pub mod serve;
pub mod sweep;
pub mod tournament;
pub mod watch;
