//! Gives the editor its sessions: workers for its own boards, and sockets for shared ones.

use std::io;

use crate::session::{Connection, Connector, LocalConnection, RoomOpener, SessionError, Wake};
use crate::simulation::DuelSimulation;

#[cfg(feature = "net")]
const OPEN_ROOM: RoomOpener = crate::net::host;
#[cfg(not(feature = "net"))]
const OPEN_ROOM: RoomOpener = |_, _, _| Err(SessionError::CannotShare);

pub struct DesktopConnector {
    wake: Wake,
}

impl DesktopConnector {
    pub fn new(wake: Wake) -> Self {
        Self { wake }
    }
}

impl Connector for DesktopConnector {
    fn start(&self, simulation: DuelSimulation) -> io::Result<Box<dyn Connection>> {
        let connection = LocalConnection::start(simulation, self.wake.clone(), OPEN_ROOM)?;
        Ok(Box::new(connection))
    }

    #[cfg(feature = "net")]
    fn join(&self, link: &str, name: &str) -> Result<Box<dyn Connection>, SessionError> {
        crate::net::join(link, name, self.wake.clone()).map_err(SessionError::network)
    }

    #[cfg(not(feature = "net"))]
    fn join(&self, _: &str, _: &str) -> Result<Box<dyn Connection>, SessionError> {
        Err(SessionError::CannotShare)
    }
}
