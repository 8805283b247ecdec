//! A shared board, the duel beside it, and the people around them.

mod actions;
mod audience;
mod entry;
pub mod frames;
pub mod registry;
pub mod seats;
pub mod simulation;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::watch;
use tokio::task::spawn_blocking;

use super::connection::notices;
use super::duel::{Arena, DuelSight, Scene, Venue};
use super::refusal::Refusal;
use crate::engine::Strain;
use crate::game::{COMPUTER, Move};
use crate::net::protocol::{Notice, Player, Request};
use crate::session::{DuelRequest, Worker};
use crate::simulation::{Action, Snapshot};
use actions::{action_for, duel_order_for};
use audience::Audience;
use seats::{Arrival, KeptSeat, Seats, Visitor};
use simulation::{Bell, Stage};

pub struct Room {
    board: Stage,
    people: Mutex<People>,
    bell: Bell,
    audience: Audience,
}

/// They are under one lock, so that a seat and its side in a duel never disagree.
#[derive(Default)]
struct People {
    seats: Seats,
    arena: Arena,
    /// What the players are told while the board cannot be saved.
    save_error: Option<String>,
}

/// All that one visitor sees of a room at one moment.
pub struct Sight {
    /// The board or the duel that the visitor is at, without what is hidden from them.
    pub snapshot: Arc<Snapshot>,
    pub company: Company,
    pub duels: DuelSight,
}

/// The people in a room, as one of them sees them.
#[derive(Debug, PartialEq, Eq)]
pub struct Company {
    /// That visitor's own seat.
    pub seat: Option<Strain>,
    pub players: [Option<Player>; 2],
    pub watchers: usize,
    /// Whether a newer connection has taken that visitor's seat.
    pub is_replaced: bool,
    /// Only players are told.
    pub save_error: Option<String>,
}

impl People {
    fn players(&self) -> [Option<Player>; 2] {
        let mut players = self.seats.players(Instant::now());
        if let Some(seat) = self.arena.computers_seat() {
            players[seat.index()] = Some(Player {
                name: COMPUTER.into(),
                connected: true,
            });
        }
        players
    }

    fn company(&self, visitor: &Visitor) -> Company {
        let seat = self.seats.seat_of(visitor);
        Company {
            seat,
            players: self.players(),
            watchers: self.seats.watchers(),
            is_replaced: self.seats.is_replaced(visitor),
            save_error: seat.and(self.save_error.clone()),
        }
    }
}

impl Room {
    /// A room around a worker's board, which `snapshot` shows.
    pub fn new(worker: Worker, snapshot: Arc<Snapshot>) -> Self {
        let bell = Arc::new(watch::Sender::new(()));
        let board = Stage::new(worker, snapshot, &bell);
        board.tell(Action::Share(true));
        Self {
            board,
            people: Mutex::default(),
            bell,
            audience: Audience::default(),
        }
    }

    pub fn audience(&self) -> &Audience {
        &self.audience
    }

    /// Gives up the board's worker, so that no request reaches it any more.
    pub fn close(&self) -> Option<Worker> {
        self.board.tell(Action::Share(false));
        self.board.close()
    }

    /// The room's board. It is never a duel's, so nothing on it is hidden.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.board.snapshot()
    }

    /// Sends the board an action of the server's own, without waiting for it.
    pub fn send_to_board(&self, action: Action) {
        self.board.tell(action);
    }

    /// Is marked whenever anyone's [`sight`](Self::sight) may have changed.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.bell.subscribe()
    }

    fn people(&self) -> MutexGuard<'_, People> {
        self.people.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn scene<'a>(&'a self, seats: &'a Seats) -> Scene<'a> {
        Scene {
            seats,
            board: &self.board,
            bell: &self.bell,
            now: Instant::now(),
        }
    }

    fn settle(&self, people: &mut People) {
        people.arena.settle(&self.scene(&people.seats));
    }

    /// Changes the seats or the arena, draws the consequences, and tells the sockets.
    fn change<T>(&self, change: impl FnOnce(&mut People) -> T) -> T {
        let mut people = self.people();
        let outcome = change(&mut people);
        self.settle(&mut people);
        self.bell.send_replace(());
        outcome
    }

    pub fn sight(&self, visitor: &Visitor) -> Sight {
        let mut people = self.people();
        self.settle(&mut people);

        let (snapshot, duels) = people.arena.sight(visitor, &self.scene(&people.seats));
        Sight {
            snapshot,
            company: people.company(visitor),
            duels,
        }
    }

    /// What has happened that a visitor has not been told of.
    pub fn take_news(&self, visitor: &Visitor) -> Vec<String> {
        self.people().arena.take_news(visitor)
    }

    pub fn seat_of(&self, visitor: &Visitor) -> Option<Strain> {
        self.people().seats.seat_of(visitor)
    }

    /// Who is in the seats, and how many watch.
    pub fn attendance(&self) -> ([Option<Player>; 2], usize) {
        let people = self.people();
        (people.players(), people.seats.watchers())
    }

    pub fn is_dueling(&self) -> bool {
        self.people().arena.is_dueling()
    }

    pub fn kept_seats(&self) -> [Option<KeptSeat>; 2] {
        self.people().seats.kept(Instant::now())
    }

    pub fn restore_seats(&self, kept: [Option<KeptSeat>; 2]) {
        self.change(|people| people.seats.restore(kept, Instant::now()));
    }

    /// Tells the players why the board cannot be saved, or that it can again.
    pub fn set_save_error(&self, error: Option<String>) {
        self.change(|people| people.save_error = error);
    }

    /// Lets a visitor in.
    pub fn admit(&self, arrival: Arrival) -> Visitor {
        self.change(|People { seats, arena, .. }| {
            let barred = arena.computers_seat();
            let visitor = seats.arrive(arrival, barred, Instant::now());
            arena.arrive(&visitor, &self.scene(seats));
            visitor
        })
    }

    /// Notes that a visitor's connection has ended. Their seat is kept for a while.
    pub fn depart(&self, visitor: &Visitor) {
        self.change(|people| {
            people.seats.depart(visitor, Instant::now());
            people.arena.depart(visitor);
        });
    }

    /// Notes that a visitor's connection has stopped answering, or answers again.
    pub fn set_silent(&self, visitor: &Visitor, is_silent: bool) {
        self.change(|people| people.seats.set_silent(visitor, is_silent));
    }

    pub fn rename(&self, visitor: &mut Visitor, name: &str) {
        self.change(|people| people.seats.rename(visitor, name));
    }

    pub fn stand_up(&self, visitor: &Visitor) {
        self.change(|people| people.seats.stand_up(visitor));
    }

    pub fn sit(&self, visitor: &Visitor, seat: Strain) -> Result<(), Refusal> {
        self.change(|People { seats, arena, .. }| {
            if arena.is_dueling() && seats.seat_of(visitor).is_some() {
                return Err(Refusal::ChangingSides);
            }
            let is_computers = arena.computers_seat() == Some(seat);
            if is_computers || !seats.sit_if_free(visitor, seat, Instant::now()) {
                return Err(Refusal::SeatTaken);
            }
            Ok(())
        })
    }

    pub async fn download(&self, visitor: &Visitor) -> Result<Notice, Refusal> {
        let snapshot = self.sight(visitor).snapshot;
        let writing = spawn_blocking(move || notices::download(&*snapshot.world));
        writing.await.map_err(|_| Refusal::Stopped)?
    }

    pub fn preview(&self, visitor: &Visitor, chosen: Move) -> Result<Notice, Refusal> {
        let sight = self.sight(visitor);
        let by = sight.company.seat.ok_or(Refusal::Watching)?;
        notices::preview(&sight.snapshot, by, chosen)
    }

    /// Answers a challenge, resigns, or goes between the board and the duel.
    pub fn obey(&self, visitor: &Visitor, order: DuelRequest) -> Result<(), Refusal> {
        self.change(|People { seats, arena, .. }| arena.obey(visitor, order, &self.scene(seats)))
    }

    /// Decides whether a player's action is for the board or for the duel.
    pub fn route(&self, visitor: &Visitor, action: &Action) -> Result<Venue, Refusal> {
        self.change(|People { seats, arena, .. }| arena.route(visitor, action, &self.scene(seats)))
    }

    /// Carries out a visitor's request. It returns once their sight shows the result.
    pub async fn act(&self, visitor: &Visitor, request: Request) -> Result<(), Refusal> {
        if let Some(order) = duel_order_for(&request) {
            self.obey(visitor, order)?;
            let duel = self.people().arena.stage();
            if let Some(duel) = duel {
                duel.catch_up().await;
            }
            return Ok(());
        }

        let sight = self.sight(visitor);
        let by = sight.company.seat.ok_or(Refusal::Watching)?;
        let snapshot = sight.snapshot;

        // Reading a pattern can take too long for a thread that serves sockets.
        let reading = spawn_blocking(move || action_for(request, by, &*snapshot.world));
        let action = reading.await.map_err(|_| Refusal::Stopped)??;

        match self.route(visitor, &action)? {
            Venue::Board => self.board.act(action).await,
            Venue::Duel(duel) => duel.act(action).await,
            Venue::Nowhere => Ok(()),
        }
    }
}
