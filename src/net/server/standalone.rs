//! A server that is the whole program, and runs until the system asks it to stop.

use super::signals::StopSignals;
use super::{Opening, Server, ServerError, ServerOptions};
use crate::net::link::Link;

pub struct Standalone {
    /// The link to give to others.
    pub link: Link,
    server: Server,
    signals: StopSignals,
}

impl Standalone {
    pub fn start(
        first: Opening,
        options: ServerOptions,
        is_hangup_ignored: bool,
    ) -> Result<Self, ServerError> {
        // This comes first, so that no signal can end the process in the middle of a save.
        let signals = StopSignals::catch(is_hangup_ignored).map_err(ServerError::Signal)?;

        let server = Server::start_with(first, options)?;
        Ok(Self {
            link: server.link.clone(),
            server,
            signals,
        })
    }

    /// Serves until a signal to stop, and then saves the rooms a last time.
    pub fn run_until_interrupted(mut self) -> Result<(), ServerError> {
        self.signals.wait();
        self.server.stop()
    }
}
