//! Why a server could not start, or could not save as it stopped.

use std::io;
use std::net::SocketAddr;

use super::refusal::Unshareable;
use super::store::StoreError;
use crate::net::link::LinkError;
use crate::pattern::FileError;

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error(transparent)]
    Unshareable(#[from] Unshareable),
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        address: SocketAddr,
        cause: io::Error,
    },
    #[error("cannot start the server: {0}")]
    Threads(io::Error),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Save(#[from] FileError),
    #[error(transparent)]
    Store(#[from] StoreError),
}
