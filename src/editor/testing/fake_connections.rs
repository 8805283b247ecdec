//! Simulations that stand in for workers and servers, and act only when told to.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use super::fake_host::FakeHost;
use crate::engine::{Board, Grid, Point, Rect, Strain};
use crate::session::{
    Connection, ConnectionEvent, Connector, FetchReply, Host, HostOptions, Participants,
    RemoteCells, RemoteSnapshot, SeatedPlayer, SessionError,
};
use crate::simulation::{AnyAction, BoardStatus, DuelSimulation, DuelSnapshot, Simulation, Speed};

/// How far from the origin a guest is sent the cells.
const GUESTS_WINDOW: Rect = Rect::new(-64, -64, 128, 128);
const SERVERS_HISTORY: usize = 1 << 20;
/// A link to a server that is not there.
pub const DEAD_LINK: &str = "nowhere";

pub type SharedFakeWorker = Rc<RefCell<FakeWorker>>;

/// One simulation, with what is on its way to and from it.
pub struct FakeWorker {
    pub simulation: DuelSimulation,
    /// Whether it stands for a server, which sends only a window on its board. It is one of the
    /// first release, whose duels take that board's place.
    pub is_remote: bool,
    /// Whether such a server can be reached.
    pub is_reachable: bool,
    /// Whether the editor has let go of it.
    pub is_closed: bool,
    /// The snapshots that have been fetched, for whoever wants to know.
    pub fetched: Vec<Arc<DuelSnapshot>>,
    pub has_had_cells: bool,
    inbox: VecDeque<FakeRequest>,
    events: VecDeque<ConnectionEvent>,
}

enum FakeRequest {
    Act(AnyAction),
    Fetch(FetchReply),
}

impl FakeWorker {
    fn new(simulation: DuelSimulation) -> Self {
        Self {
            has_had_cells: !simulation.snapshot().board.world.is_empty(),
            simulation,
            is_remote: false,
            is_reachable: true,
            is_closed: false,
            fetched: Vec::new(),
            inbox: VecDeque::new(),
            events: VecDeque::new(),
        }
    }

    /// Deals with everything that has been sent, and shows the result.
    pub fn deliver(&mut self) {
        let mut taken = 0;
        while let Some(request) = self.inbox.pop_front() {
            match request {
                FakeRequest::Act(action) => {
                    self.apply(action);
                    taken += 1;
                }
                FakeRequest::Fetch(reply) => self.answer(reply),
            }
        }
        self.simulation.settle();

        if self.is_reachable {
            self.events.push_back(self.picture());
        }
        self.events.push_back(ConnectionEvent::Acknowledged(taken));
    }

    pub fn apply(&mut self, action: impl Into<AnyAction>) {
        if !self.is_reachable {
            return;
        }
        if let Err(error) = self.simulation.apply(action) {
            self.events.push_back(ConnectionEvent::Error(error.into()));
        }
        if !self.has_had_cells {
            self.has_had_cells = !self.simulation.snapshot().board.world.is_empty();
        }
    }

    fn answer(&mut self, reply: FetchReply) {
        self.simulation.settle();
        let snapshot = self.simulation.snapshot();
        self.fetched.push(snapshot.clone());
        if self.is_reachable {
            reply(Ok(snapshot));
        }
    }

    fn picture(&self) -> ConnectionEvent {
        let snapshot = self.simulation.snapshot();
        if !self.is_remote {
            return ConnectionEvent::Snapshot(snapshot);
        }

        let snapshot = snapshot.visible_to(Some(Strain::Second));
        let world = &*snapshot.board.world;
        let mut cells = Board::new(world.grid());
        cells.set_rules(world.rules());
        cells.set_generation(world.generation());
        cells
            .overlay(&world.live_in(GUESTS_WINDOW), Point::default())
            .expect("a part of a board fits on it");
        let bounds = world.extent().filter(|_| world.grid().rect().is_none());

        ConnectionEvent::Remote(Box::new(RemoteSnapshot {
            window: RemoteCells::new(cells, GUESTS_WINDOW, bounds),
            status: BoardStatus {
                playback: snapshot.board.status.playback,
                ..BoardStatus::at_rest(snapshot.board.status.counts, world.generation())
            },
            duel_status: snapshot.duel_status.clone(),
            notice: None,
            participants: participants_with_seat(Strain::Second),
        }))
    }
}

pub fn participants_with_seat(seat: Strain) -> Participants {
    let player = SeatedPlayer {
        name: String::new(),
        is_connected: true,
    };
    Participants {
        seat: Some(seat),
        link: "a link".into(),
        players: [Some(player.clone()), Some(player)],
        watchers: 0,
        duels: None,
    }
}

/// Every worker that an editor has been given. Clones share them.
#[derive(Clone, Default)]
pub struct FakeConnector(Rc<RefCell<Registry>>);

#[derive(Default)]
struct Registry {
    all: Vec<SharedFakeWorker>,
    /// The one that the editor last looked at, which is that of the tab in front.
    front: Option<SharedFakeWorker>,
    /// What the next server to be joined holds.
    remote_board: Option<Board>,
}

impl FakeConnector {
    pub fn all(&self) -> Vec<SharedFakeWorker> {
        self.0.borrow().all.clone()
    }

    /// As of the editor's last poll.
    pub fn front(&self) -> SharedFakeWorker {
        let front = self.0.borrow().front.clone();
        front.expect("the editor has been polled")
    }

    pub fn set_remote_board(&self, board: Board) {
        self.0.borrow_mut().remote_board = Some(board);
    }

    pub fn forget_closed(&self) {
        let all = &mut self.0.borrow_mut().all;
        all.retain(|worker| !worker.borrow().is_closed);
    }

    fn connect(&self, worker: FakeWorker) -> Box<dyn Connection> {
        let worker = Rc::new(RefCell::new(worker));
        self.0.borrow_mut().all.push(worker.clone());
        Box::new(FakeConnection {
            worker,
            connector: self.clone(),
        })
    }
}

impl Connector for FakeConnector {
    fn start(&self, simulation: DuelSimulation) -> io::Result<Box<dyn Connection>> {
        Ok(self.connect(FakeWorker::new(simulation)))
    }

    fn join(&self, link: &str, _: &str) -> Result<Box<dyn Connection>, SessionError> {
        let board = self.0.borrow_mut().remote_board.take();
        let board = board.unwrap_or(Board::new(Grid::UNBOUNDED));
        let simulation = Simulation::new(Box::new(board), Speed::default(), SERVERS_HISTORY);

        let mut worker = FakeWorker::new(simulation.into());
        worker.is_remote = true;
        if link == DEAD_LINK {
            worker.is_reachable = false;
            let failure = ConnectionEvent::Failed(SessionError::Disconnected);
            worker.events.push_back(failure);
        }
        Ok(self.connect(worker))
    }

    fn host(&self, _: &dyn Connection, _: HostOptions) -> Result<Box<dyn Host>, SessionError> {
        Ok(Box::new(FakeHost::new()))
    }
}

/// The editor's end of a worker.
struct FakeConnection {
    worker: SharedFakeWorker,
    connector: FakeConnector,
}

impl Connection for FakeConnection {
    fn send(&mut self, action: AnyAction) -> Result<(), SessionError> {
        let inbox = &mut self.worker.borrow_mut().inbox;
        inbox.push_back(FakeRequest::Act(action));
        Ok(())
    }

    fn poll(&mut self) -> Option<ConnectionEvent> {
        self.worker.borrow_mut().events.pop_front()
    }

    fn fetch(&mut self, reply: FetchReply) {
        let inbox = &mut self.worker.borrow_mut().inbox;
        inbox.push_back(FakeRequest::Fetch(reply));
    }

    fn look_at(&mut self, _: Rect) {
        self.connector.0.borrow_mut().front = Some(self.worker.clone());
    }
}

impl Drop for FakeConnection {
    fn drop(&mut self) {
        self.worker.borrow_mut().is_closed = true;
    }
}
