//! Why shards could not be merged.

use std::path::PathBuf;

use crate::pattern::{FileError, plain};

#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    #[error(transparent)]
    Unreadable(#[from] FileError),
    #[error("{}: {cause}", plain(&file.to_string_lossy()))]
    BadShard { file: PathBuf, cause: ShardError },
    #[error("there are no shards in these files")]
    NoShards,
    #[error("a shard is missing: none played {first:?} against {second:?}")]
    MissingShard { first: String, second: String },
    #[error("shard {number}/{count} is missing")]
    MissingNumber { number: usize, count: usize },
    #[error("the shards were played on other parameters than these flags give")]
    OtherFlags,
    #[error("the shards were played with {flag} {played}, not {given}")]
    OtherParameters {
        flag: &'static str,
        played: u64,
        given: u64,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error("this is not the output of a shard: {}", plain(&.0.to_string()))]
    NotAShard(serde_json::Error),
    #[error("this shard is damaged, or from a newer Duolife")]
    Damaged,
    #[error("this shard is from another tournament: its shapes, seed or parameters differ")]
    OtherTournament,
    #[error("this shard is from another {0}: its seed, parameters or number of shards differ")]
    OtherRun(&'static str),
    #[error("this shard is from another command than {0}")]
    OtherCommand(&'static str),
    #[error("this shard contradicts an earlier shard {number}/{count}")]
    OtherResults { number: usize, count: usize },
    #[error("this shard is damaged: its counts for {first:?} against {second:?} are impossible")]
    ImpossibleCounts { first: String, second: String },
    #[error("this shard contradicts an earlier result of {first:?} against {second:?}")]
    Contradiction { first: String, second: String },
}
