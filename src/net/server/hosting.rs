//! Shares the board of an editor's document.
//!
//! The room uses the document's own worker, and the host holds a seat in it without a socket. So
//! the document goes on as it did, and there is nothing to hand back when the sharing ends. A duel
//! has a worker of the room's, which the host reaches from here.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use super::duel::ActionTarget;
use super::error::ServerError;
use super::limits::ServerLimits;
use super::refusal::{Refusal, check_shareable, check_shareable_grid};
use super::room::seats::{JoinRequest, Visitor};
use super::room::simulation::{SimulationHandle, present_snapshot};
use super::room::{Room, RoomView};
use super::{Server, ServerOptions};
use crate::engine::Strain;
use crate::session::{
    ConnectionEvent, DuelRequest, Host, HostOptions, Mailbox, Participants, RoomDuels,
    SessionError, Wake, Worker,
};
use crate::simulation::{Action, AnyAction, DuelSimulationError, DuelSnapshot, Edit};

const ANY_PORT: u16 = 0;
/// Tests keep off the usual port. A guest that one of them cuts off would reconnect to whoever
/// has it next, which may be another test or someone's real server.
const PREFERRED_PORT: u16 = if cfg!(test) { ANY_PORT } else { 8080 };
/// How often to look whether a seat that was being kept has become free.
const SEAT_CHECK_INTERVAL: Duration = Duration::from_secs(5);

struct HostedRoom {
    /// It is there until the hosting is dropped.
    server: Option<Server>,
    room: Arc<Room>,
    visitor: Visitor,
    link: String,
    /// For the duel's refusals.
    mailbox: Mailbox,
}

/// Lets guests at a worker's board. `wake` is called when anything in the room changes.
pub fn host(
    worker: Worker,
    options: HostOptions,
    wake: Wake,
) -> Result<Box<dyn Host>, ServerError> {
    let snapshot = present_snapshot(&worker)?;
    check_shareable(&*snapshot.board.world)?;

    let limits = Arc::new(ServerLimits::default());
    let room = Arc::new(Room::new(worker, snapshot, limits));
    let request = JoinRequest {
        name: &options.name,
        ..JoinRequest::default()
    };
    let visitor = room.admit(request);

    let ip = if options.on_network {
        Ipv4Addr::UNSPECIFIED
    } else {
        Ipv4Addr::LOCALHOST
    };
    let server = match open_server(&room, ip, PREFERRED_PORT) {
        Err(ServerError::Listen { .. }) => open_server(&room, ip, ANY_PORT)?,
        outcome => outcome?,
    };

    let watcher = wake_on_changes(room.clone(), visitor.clone(), wake.clone());
    server.runtime.spawn(watcher);
    Ok(Box::new(HostedRoom {
        link: server.link.to_string(),
        server: Some(server),
        room,
        visitor,
        mailbox: Mailbox::new(wake),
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

async fn wake_on_changes(room: Arc<Room>, host: Visitor, wake: Wake) {
    let mut changes = room.changes();
    let mut known = room.view_for(&host).occupancy;
    // Someone may have come before this began to listen.
    wake();

    loop {
        let waiting = tokio::time::timeout(SEAT_CHECK_INTERVAL, changes.changed());
        let has_changed = waiting.await.is_ok();
        let occupancy = room.view_for(&host).occupancy;
        if has_changed || occupancy != known {
            known = occupancy;
            wake();
        }
    }
}

impl HostedRoom {
    /// Gives an action back if it is for the board, and would leave one that can be shared.
    fn dispatch(&self, action: AnyAction) -> Result<Option<AnyAction>, Refusal> {
        if let AnyAction::Simulation(Action::Edit { edit, .. }) = &action {
            check_edit(edit)?;
        }
        match self.room.route(&self.visitor, &action)? {
            ActionTarget::Board => return Ok(Some(action)),
            ActionTarget::Duel(duel) => self.send_to_duel(&duel, action)?,
            ActionTarget::Handled => {}
        }
        Ok(None)
    }

    fn send_to_duel(&self, duel: &SimulationHandle, action: AnyAction) -> Result<(), Refusal> {
        let mailbox = self.mailbox.clone();
        let reply = move |outcome: Result<(), DuelSimulationError>| {
            if let Err(error) = outcome {
                mailbox.post_error(error.into());
            }
        };
        duel.send(action, Box::new(reply))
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
fn is_single_user_only(action: &Action) -> bool {
    match action {
        Action::Undo | Action::Redo | Action::StepBack | Action::Seek(_) => true,
        Action::Edit { edit, .. } => matches!(edit, Edit::Switch(_)),
        _ => false,
    }
}

impl Host for HostedRoom {
    fn participants(&self) -> Participants {
        let RoomView {
            occupancy, duels, ..
        } = self.room.view_for(&self.visitor);
        Participants {
            seat: occupancy.seat,
            link: self.link.clone(),
            players: occupancy.players.map(|player| player.map(Into::into)),
            watchers: occupancy.watchers,
            duels: Some(RoomDuels {
                challenge: duels.challenge.map(Into::into),
                is_one_elsewhere: duels.beside.is_some(),
            }),
        }
    }

    fn sit(&mut self, seat: Strain) -> Result<(), SessionError> {
        let outcome = self.room.sit(&self.visitor, seat);
        outcome.map_err(SessionError::network)
    }

    fn route(&mut self, action: AnyAction) -> Result<Option<AnyAction>, SessionError> {
        if matches!(&action, AnyAction::Simulation(action) if is_single_user_only(action)) {
            return Err(SessionError::NotOnSharedBoard);
        }
        self.dispatch(action).map_err(SessionError::network)
    }

    fn order(&mut self, request: DuelRequest) -> Result<(), SessionError> {
        let outcome = self.room.handle_duel_request(&self.visitor, request);
        outcome.map_err(SessionError::network)
    }

    fn duel(&self) -> Option<Arc<DuelSnapshot>> {
        let view = self.room.view_for(&self.visitor);
        view.duels.players.is_some().then_some(view.snapshot)
    }

    fn poll(&mut self) -> Vec<ConnectionEvent> {
        let mut events = Vec::new();
        for message in self.room.take_news(&self.visitor) {
            events.push(ConnectionEvent::Announcement(message));
        }
        events.extend(self.mailbox.take());
        events
    }
}

impl Drop for HostedRoom {
    fn drop(&mut self) {
        if let Some(server) = self.server.take() {
            server.stop_in_background();
        }
    }
}
