//! Why a session could not do something.

use std::error::Error;
use std::sync::Arc;

use crate::simulation::DuelSimulationError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum SessionError {
    #[error(transparent)]
    Simulation(#[from] DuelSimulationError),
    /// The network layer's own error, or the host's refusal.
    #[error(transparent)]
    Network(Arc<dyn Error + Send + Sync>),
    #[error("that cannot be done on a shared board")]
    NotOnSharedBoard,
    #[error("this board cannot be shared from here")]
    CannotShare,
    #[error("the board is still busy with an edit; try again in a moment")]
    Busy,
    #[error("this board is not shared")]
    NotShared,
    #[error("a shared board needs its territory, so choose Lab > Count from Here first")]
    CountSuspended,
    #[error("the board can no longer be reached")]
    Disconnected,
    #[error("only a part of the shared board is here, and the host did not send the rest ({0})")]
    OnlyPart(Box<SessionError>),
    #[error("cancelled")]
    Cancelled,
}

impl SessionError {
    pub fn network(error: impl Error + Send + Sync + 'static) -> Self {
        Self::Network(Arc::new(error))
    }
}
