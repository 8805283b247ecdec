//! The bodies of the lab's dialogs that run a long job and then show its report.

pub mod census;
pub mod parts;
pub mod sweep;
mod sweep_chart;
#[cfg(test)]
mod tests;
pub mod tournament;
