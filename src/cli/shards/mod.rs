//! Splitting an experiment over machines.
//!
//! A *shard* is part I of N of an experiment, printed as one line of JSON. *Merging* all N gives
//! the result of a single run. A census and a sweep use *numbered* shards, which hold their number
//! and the experiment's *parameters* in full. A tournament has a format of its own, beside its
//! command.

pub mod error;
pub mod numbered;
