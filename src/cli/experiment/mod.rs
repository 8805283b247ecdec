//! What the commands of all experiments share.
//!
//! A command finds its *stored* run, which is a checkpoint or some merged shards, if it has one. It
//! applies its flags to that run's parameters, or to the defaults. A [`Runner`] then plays what is
//! left, and prints and saves the results however the run ends.

mod checkpoint;
mod options;
mod printer;
mod runner;
mod stored;

pub use options::{ExperimentOptions, ShardOptions};
pub use printer::ReportPrinter;
pub use runner::{Runner, RunnerOutputs};
pub use stored::{Resumption, ShardFile};
