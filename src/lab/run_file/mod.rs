//! Runs as files.
//!
//! A checkpoint, a shard and a run that the editor keeps are one format, `current`: a line of JSON
//! with the parameters, the results so far and a checksum. `migrate` reads the formats that each
//! experiment had before, and `pairing_shards` those of a tournament, which held less.

mod checksum;
mod current;
mod error;
mod migrate;
mod pairing_shards;
#[cfg(test)]
mod tests;

pub use current::{command_in, read_runs, saved_finds_in, write_checkpoint, write_run};
pub use error::RunFileError;
pub use migrate::Migrate;
pub use pairing_shards::{PairingShardError, PairingShards};
