//! Shares the board of an editor's document.
//!
//! The room uses the document's own worker, and the host holds a seat in it without a socket. So
//! the document goes on as it did, and there is nothing to hand back when the sharing ends.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use super::refusal::{Refusal, check_shareable, check_shareable_grid};
use super::room::{Company, Room};
use super::seats::Visitor;
use super::{Server, ServerError, ServerOptions, present_snapshot};
use crate::engine::Strain;
use crate::session::{Host, HostOptions, SessionError, Table, Wake, Worker};
use crate::simulation::{Action, Edit};

const ANY_PORT: u16 = 0;
/// Tests keep off the usual port. A guest that one of them cuts off would reconnect to whoever
/// has it next, which may be another test or someone's real server.
const PREFERRED_PORT: u16 = if cfg!(test) { ANY_PORT } else { 8080 };
/// How often to look whether a seat that was being kept has become free.
const SEAT_CHECK_INTERVAL: Duration = Duration::from_secs(5);

struct Hosting {
    /// It is there until the hosting is dropped.
    server: Option<Server>,
    room: Arc<Room>,
    visitor: Visitor,
    link: String,
}

/// Lets guests at a worker's board. `wake` is called when the people at it change.
pub fn host(
    worker: Worker,
    options: HostOptions,
    wake: Wake,
) -> Result<Box<dyn Host>, ServerError> {
    let snapshot = present_snapshot(&worker)?;
    check_shareable(&*snapshot.world)?;

    let room = Arc::new(Room::new(worker, snapshot));
    let visitor = room.arrive(&options.name, None, None);
    let company = room.company(&visitor);

    let ip = if options.on_network {
        Ipv4Addr::UNSPECIFIED
    } else {
        Ipv4Addr::LOCALHOST
    };
    let server = match open_server(&room, ip, PREFERRED_PORT) {
        Err(ServerError::Listen { .. }) => open_server(&room, ip, ANY_PORT)?,
        outcome => outcome?,
    };

    let watcher = wake_on_changes(room.clone(), visitor.clone(), company, wake);
    server.runtime.spawn(watcher);
    Ok(Box::new(Hosting {
        link: server.link.to_string(),
        server: Some(server),
        room,
        visitor,
    }))
}

fn open_server(room: &Arc<Room>, ip: Ipv4Addr, port: u16) -> Result<Server, ServerError> {
    let options = ServerOptions {
        listen: SocketAddr::from((ip, port)),
        save: None,
        public_url: None,
    };
    Server::open(room.clone(), options)
}

async fn wake_on_changes(room: Arc<Room>, host: Visitor, mut known: Company, wake: Wake) {
    let mut news = room.subscribe();
    loop {
        let company = room.company(&host);
        if company != known {
            known = company;
            wake();
        }
        // News and the end of the wait are both reasons to look again.
        let _ = tokio::time::timeout(SEAT_CHECK_INTERVAL, news.changed()).await;
    }
}

impl Hosting {
    /// Checks that an action keeps to the room's rules, and leaves a board that can be shared.
    fn check(&self, action: &Action) -> Result<(), Refusal> {
        let seat = self.room.seat_of(&self.visitor).ok_or(Refusal::Watching)?;
        match action {
            Action::Edit { edit, .. } => check_edit(edit),
            _ => self.room.check_action(seat, action),
        }
    }
}

fn check_edit(edit: &Edit) -> Result<(), Refusal> {
    match edit {
        Edit::Open(world) => check_shareable(&**world)?,
        Edit::Resize(grid, _) => check_shareable_grid(*grid)?,
        _ => {}
    }
    Ok(())
}

/// Whether an action would take back other people's edits, or leave the strains world.
fn needs_solitude(action: &Action) -> bool {
    match action {
        Action::Undo | Action::Redo | Action::StepBack | Action::Seek(_) => true,
        Action::Edit { edit, .. } => matches!(edit, Edit::Switch(_)),
        _ => false,
    }
}

impl Host for Hosting {
    fn table(&self) -> Table {
        let company = self.room.company(&self.visitor);
        Table {
            seat: company.seat,
            link: self.link.clone(),
            players: company.players.map(|player| player.map(Into::into)),
            watchers: company.watchers,
        }
    }

    fn sit(&mut self, seat: Strain) -> Result<(), SessionError> {
        let outcome = self.room.sit(&self.visitor, seat);
        outcome.map_err(SessionError::network)
    }

    fn permit(&self, action: &Action) -> Result<(), SessionError> {
        if needs_solitude(action) {
            return Err(SessionError::NotOnSharedBoard);
        }
        self.check(action).map_err(SessionError::network)
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        if let Some(server) = self.server.take() {
            server.stop_in_background();
        }
    }
}
