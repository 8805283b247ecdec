//! Why a file gives no run.

use crate::pattern::plain;

#[derive(Debug, thiserror::Error)]
pub enum RunFileError {
    #[error("this is not a whole checkpoint or shard: {}", plain(&.0.to_string()))]
    Unreadable(#[from] serde_json::Error),
    #[error("this is not a checkpoint or shard of Duolife's")]
    OtherFormat,
    #[error("this is of version {0}, which needs a newer Duolife")]
    NewerVersion(u32),
    #[error("this is from another command than {0}")]
    OtherCommand(&'static str),
    #[error("this is damaged: it does not match its checksum")]
    WrongChecksum,
    #[error("this is damaged: its parameters could not have given its results")]
    Impossible,
    #[error("this shard is of a kind that merges only with others from its own release")]
    PairingShard,
}
