//! Gives the editor its sessions: workers for its own boards, and sockets for shared ones.

use std::io;

use crate::session::{Connection, Connector, LocalConnection, RoomOpener, SessionError, Wake};
use crate::simulation::DuelSimulation;

pub struct DesktopConnector {
    wake: Wake,
    open_room: RoomOpener,
}

impl DesktopConnector {
    pub fn new(wake: Wake) -> Self {
        Self {
            wake,
            #[cfg(feature = "net")]
            open_room: crate::net::room_opener(),
            #[cfg(not(feature = "net"))]
            open_room: std::sync::Arc::new(|_, _, _| Err(SessionError::CannotShare)),
        }
    }
}

impl Connector for DesktopConnector {
    fn start(&self, simulation: DuelSimulation) -> io::Result<Box<dyn Connection>> {
        let connection =
            LocalConnection::start(simulation, self.wake.clone(), self.open_room.clone())?;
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
