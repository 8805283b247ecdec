//! The Lab menu.
//!
//! Each experiment has a *form* with its parameters, which its dialog edits and which makes its job,
//! and a *report* with its results. [`Experiments`] keeps the last of each, so that the user can
//! watch one game of a report in a tab (a [`WatchedGame`]) and come back for another.

pub mod analysis;
pub mod breeding;
pub mod census;
mod latest;
pub mod matches;
mod report;
pub mod sweep;
pub mod tournament;

pub use latest::{Experiments, job_for};
pub use report::{ExperimentReport, Page, WatchedGame};
