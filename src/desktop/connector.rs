//! Gives the editor its sessions: workers for its own boards, and sockets for shared ones.

use std::io;

use crate::session::{Connection, Connector, Host, HostOptions};
use crate::session::{LocalConnection, SessionError, Wake};
use crate::simulation::DuelSimulation;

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
        let connection = LocalConnection::start(simulation, self.wake.clone())?;
        Ok(Box::new(connection))
    }

    #[cfg(feature = "net")]
    fn join(&self, link: &str, name: &str) -> Result<Box<dyn Connection>, SessionError> {
        crate::net::join(link, name, self.wake.clone()).map_err(SessionError::network)
    }

    #[cfg(feature = "net")]
    fn host(
        &self,
        connection: &dyn Connection,
        options: HostOptions,
    ) -> Result<Box<dyn Host>, SessionError> {
        let worker = connection.worker().ok_or(SessionError::CannotShare)?;
        crate::net::host(worker, options, self.wake.clone()).map_err(SessionError::network)
    }

    #[cfg(not(feature = "net"))]
    fn join(&self, _: &str, _: &str) -> Result<Box<dyn Connection>, SessionError> {
        Err(SessionError::CannotShare)
    }

    #[cfg(not(feature = "net"))]
    fn host(&self, _: &dyn Connection, _: HostOptions) -> Result<Box<dyn Host>, SessionError> {
        Err(SessionError::CannotShare)
    }
}
