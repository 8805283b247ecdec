//! Simulations that stand in for workers and servers, and act only when told to.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use super::fake_room::FakeRoom;
use crate::engine::{Board, Grid, Point, Rect, Strain};
use crate::session::{
    Connection, ConnectionEvent, Connector, Delivery, DuelRequest, FetchReply, HostOptions,
    HostedRoomView, OpenedRoom, RemoteCells, RemoteSnapshot, SessionError,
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
    /// The room, if it stands for a server, which sends only a part of its board.
    remote_room: Option<FakeRoom>,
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
    Duel(DuelRequest),
    Fetch(FetchReply),
}

impl FakeWorker {
    fn new(simulation: DuelSimulation) -> Self {
        Self {
            has_had_cells: !simulation.snapshot().board.world.is_empty(),
            simulation,
            remote_room: None,
            is_reachable: true,
            is_closed: false,
            fetched: Vec::new(),
            inbox: VecDeque::new(),
            events: VecDeque::new(),
        }
    }

    pub fn is_remote(&self) -> bool {
        self.remote_room.is_some()
    }

    /// Deals with everything that has been sent, and shows the result.
    pub fn deliver(&mut self) {
        let mut taken = 0;
        while let Some(request) = self.inbox.pop_front() {
            match request {
                FakeRequest::Act(action) => {
                    self.route(action);
                    taken += 1;
                }
                FakeRequest::Duel(request) => self.request_duel(request),
                FakeRequest::Fetch(reply) => self.answer(reply),
            }
        }
        self.simulation.work_until_idle();

        if self.is_reachable {
            self.events.push_back(self.picture());
        }
        self.events.push_back(ConnectionEvent::Acknowledged(taken));
    }

    fn route(&mut self, action: AnyAction) {
        let routed = match &mut self.remote_room {
            Some(room) if self.is_reachable => room.route(action),
            _ => Ok(Some(action)),
        };
        match routed {
            Ok(Some(action)) => self.apply(action),
            Ok(None) => {}
            Err(error) => self.events.push_back(ConnectionEvent::Error(error)),
        }
    }

    fn request_duel(&mut self, request: DuelRequest) {
        if let Some(room) = &mut self.remote_room
            && self.is_reachable
            && let Err(error) = room.request_duel(request)
        {
            self.events.push_back(ConnectionEvent::Error(error));
        }
    }

    /// Applies an action to the board, as if someone else had sent it.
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
        self.simulation.work_until_idle();
        let snapshot = self.simulation.snapshot();
        self.fetched.push(snapshot.clone());
        if self.is_reachable {
            reply(Ok(snapshot));
        }
    }

    fn picture(&self) -> ConnectionEvent {
        let snapshot = self.simulation.snapshot();
        let Some(room) = &self.remote_room else {
            return ConnectionEvent::Snapshot(snapshot);
        };

        let snapshot = room.duel().unwrap_or(snapshot);
        let world = &*snapshot.board.world;
        let mut cells = Board::new(world.grid());
        cells.set_rules(world.rules());
        cells.set_generation(world.generation());
        cells
            .overlay(&world.live_in(GUESTS_WINDOW), Point::default())
            .expect("a part of a board fits on it");
        let bounds = world.extent().filter(|_| world.grid().rect().is_none());

        ConnectionEvent::Remote(Box::new(RemoteSnapshot {
            cells: RemoteCells::new(cells, GUESTS_WINDOW, bounds),
            status: BoardStatus {
                playback: snapshot.board.status.playback,
                ..BoardStatus::at_rest(snapshot.board.status.counts, world.generation())
            },
            duel_status: snapshot.duel_status.clone(),
            notice: None,
            participants: room.participants(),
        }))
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
            closes_worker: true,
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
        worker.remote_room = Some(FakeRoom::new(Strain::Second));
        if link == DEAD_LINK {
            worker.is_reachable = false;
            let failure = ConnectionEvent::Failed(SessionError::Disconnected);
            worker.events.push_back(failure);
        }
        Ok(self.connect(worker))
    }
}

/// The editor's end of a worker.
struct FakeConnection {
    worker: SharedFakeWorker,
    connector: FakeConnector,
    /// It is false of the copy that a host's connection holds.
    closes_worker: bool,
}

impl Connection for FakeConnection {
    fn send(&mut self, action: AnyAction) -> Result<Delivery, SessionError> {
        self.post(FakeRequest::Act(action));
        Ok(Delivery::Pending)
    }

    fn poll(&mut self) -> Vec<ConnectionEvent> {
        self.worker.borrow_mut().events.drain(..).collect()
    }

    fn fetch(&mut self, reply: FetchReply) {
        self.post(FakeRequest::Fetch(reply));
    }

    fn look_at(&mut self, _: Rect) {
        self.connector.0.borrow_mut().front = Some(self.worker.clone());
    }

    fn request_duel(&mut self, request: DuelRequest) -> Result<(), SessionError> {
        self.post(FakeRequest::Duel(request));
        Ok(())
    }

    fn host(&self, _: Arc<DuelSnapshot>, _: HostOptions) -> Result<OpenedRoom, SessionError> {
        let board = Self {
            worker: self.worker.clone(),
            connector: self.connector.clone(),
            closes_worker: false,
        };
        let room = FakeRoom::new(Strain::First);
        Ok(OpenedRoom {
            participants: room.participants(),
            connection: Box::new(FakeHostConnection { board, room }),
        })
    }
}

impl FakeConnection {
    fn post(&self, request: FakeRequest) {
        self.worker.borrow_mut().inbox.push_back(request);
    }
}

impl Drop for FakeConnection {
    fn drop(&mut self) {
        if self.closes_worker {
            self.worker.borrow_mut().is_closed = true;
        }
    }
}

/// A host's end of its own room.
struct FakeHostConnection {
    board: FakeConnection,
    room: FakeRoom,
}

impl Connection for FakeHostConnection {
    fn send(&mut self, action: AnyAction) -> Result<Delivery, SessionError> {
        match self.room.route(action)? {
            Some(action) => self.board.send(action),
            None => Ok(Delivery::TakenByRoom),
        }
    }

    fn poll(&mut self) -> Vec<ConnectionEvent> {
        let mut events = self.board.poll();
        events.push(ConnectionEvent::Room(HostedRoomView {
            participants: self.room.participants(),
            duel: self.room.duel(),
        }));
        events
    }

    fn fetch(&mut self, reply: FetchReply) {
        self.board.fetch(reply);
    }

    fn look_at(&mut self, area: Rect) {
        self.board.look_at(area);
    }

    fn sit(&mut self, seat: Strain) -> Result<(), SessionError> {
        self.room.sit(seat);
        Ok(())
    }

    fn request_duel(&mut self, request: DuelRequest) -> Result<(), SessionError> {
        self.room.request_duel(request)
    }
}
