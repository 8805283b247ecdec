//! The shared board and the people around it. It decides who may do and see what.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::{oneshot, watch};
use tokio::task::spawn_blocking;

use super::answers;
use super::audience::Audience;
use super::orders::action_for;
use super::refusal::Refusal;
use super::seats::{Arrival, KeptSeat, Seats, Visitor};
use crate::engine::Strain;
use crate::game::{COMPUTER, DuelSetup, Move};
use crate::net::protocol::{Notice, Player, Request};
use crate::session::Worker;
use crate::simulation::{Action, SimulationError, Snapshot};

type Outcome = Result<(), SimulationError>;

pub struct Room {
    /// It is gone once the room has closed.
    worker: Mutex<Option<Worker>>,
    /// The latest snapshot. It is also marked as changed when the seats change.
    news: Arc<watch::Sender<Arc<Snapshot>>>,
    seats: Mutex<Seats>,
    save_error: Mutex<Option<String>>,
    audience: Audience,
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Room {
    /// A room around a worker's board, which `snapshot` shows.
    pub fn new(worker: Worker, snapshot: Arc<Snapshot>) -> Self {
        let news = Arc::new(watch::Sender::new(snapshot));

        // An editor's worker outlives the room, and must not keep any of it alive.
        let weak_news = Arc::downgrade(&news);
        worker.subscribe(move |snapshot| {
            let Some(news) = weak_news.upgrade() else {
                return false;
            };
            news.send_replace(snapshot.clone());
            true
        });

        Self {
            worker: Mutex::new(Some(worker)),
            news,
            seats: Mutex::default(),
            save_error: Mutex::default(),
            audience: Audience::default(),
        }
    }

    pub fn audience(&self) -> &Audience {
        &self.audience
    }

    /// Gives up the worker, so that no request reaches the board any more.
    pub fn close(&self) -> Option<Worker> {
        lock(&self.worker).take()
    }

    pub fn subscribe(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.news.subscribe()
    }

    /// The latest snapshot, with whatever a duel hides.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.news.borrow().clone()
    }

    /// The latest snapshot, as a visitor may see it.
    pub fn seen_by(&self, visitor: &Visitor) -> Arc<Snapshot> {
        self.snapshot().seen_by(self.seat_of(visitor))
    }

    pub fn seat_of(&self, visitor: &Visitor) -> Option<Strain> {
        lock(&self.seats).seat_of(visitor)
    }

    /// Who is in the seats, and how many watch.
    pub fn attendance(&self) -> ([Option<Player>; 2], usize) {
        let computers_seat = self.computers_seat();
        let seats = lock(&self.seats);

        let mut players = seats.players(Instant::now());
        if let Some(seat) = computers_seat {
            players[seat.index()] = Some(Player {
                name: COMPUTER.into(),
                connected: true,
            });
        }
        (players, seats.watchers())
    }

    pub fn company(&self, visitor: &Visitor) -> Company {
        let (players, watchers) = self.attendance();
        let seats = lock(&self.seats);
        let seat = seats.seat_of(visitor);
        Company {
            seat,
            players,
            watchers,
            is_replaced: seats.is_replaced(visitor),
            save_error: seat.and(lock(&self.save_error).clone()),
        }
    }

    pub fn is_dueling(&self) -> bool {
        self.snapshot().duel_in_play().is_some()
    }

    pub fn kept_seats(&self) -> [Option<KeptSeat>; 2] {
        lock(&self.seats).kept(Instant::now())
    }

    pub fn restore_seats(&self, kept: [Option<KeptSeat>; 2]) {
        lock(&self.seats).restore(kept, Instant::now());
    }

    /// Tells the players why the board cannot be saved, or that it can again.
    pub fn set_save_error(&self, error: Option<String>) {
        *lock(&self.save_error) = error;
        self.announce_seats();
    }

    /// Sends the board an action of the server's own, without waiting for it.
    pub fn send_to_board(&self, action: Action) {
        // Nobody is there to be told of a refusal.
        self.send_to_worker(action).ok();
    }

    fn computers_seat(&self) -> Option<Strain> {
        let snapshot = self.snapshot();
        let (seat, _) = snapshot.duel_in_play()?.setup.computer?;
        Some(seat)
    }

    fn announce_seats(&self) {
        self.news.send_modify(|_| {});
    }

    /// Lets the host in.
    pub fn arrive(&self, name: &str, key: Option<&str>, wish: Option<Strain>) -> Visitor {
        self.admit(Arrival {
            name,
            key,
            wish,
            only_watches: false,
        })
    }

    /// Lets a visitor in.
    pub fn admit(&self, arrival: Arrival) -> Visitor {
        let barred = self.computers_seat();
        let visitor = lock(&self.seats).arrive(arrival, barred, Instant::now());
        self.announce_seats();
        visitor
    }

    /// Notes that a visitor's connection has ended. Their seat is kept for a while.
    pub fn depart(&self, visitor: &Visitor) {
        lock(&self.seats).depart(visitor, Instant::now());
        self.announce_seats();
    }

    pub fn rename(&self, visitor: &mut Visitor, name: &str) {
        lock(&self.seats).rename(visitor, name);
        self.announce_seats();
    }

    pub fn stand_up(&self, visitor: &Visitor) {
        lock(&self.seats).stand_up(visitor);
        self.announce_seats();
    }

    pub fn sit(&self, visitor: &Visitor, seat: Strain) -> Result<(), Refusal> {
        let is_dueling = self.snapshot().duel_in_play().is_some();
        if is_dueling && self.seat_of(visitor).is_some() {
            return Err(Refusal::ChangingSides);
        }
        if self.computers_seat() == Some(seat) {
            return Err(Refusal::SeatTaken);
        }

        let is_seated = lock(&self.seats).sit_if_free(visitor, seat, Instant::now());
        if !is_seated {
            return Err(Refusal::SeatTaken);
        }
        self.announce_seats();
        Ok(())
    }

    /// Checks that a duel which a player's action would start or revive suits the company.
    pub fn check_action(&self, by: Strain, action: &Action) -> Result<(), Refusal> {
        match (action, &self.snapshot().duel) {
            (Action::StartDuel(setup), _) => self.check_duel(by, setup),
            // Once a duel is over, a person may have taken the computer's seat.
            (Action::TakeBack(_), Some(duel)) if duel.is_over() && duel.allows_take_back(by) => {
                self.check_duel(by, &duel.setup)
            }
            _ => Ok(()),
        }
    }

    fn check_duel(&self, by: Strain, setup: &DuelSetup) -> Result<(), Refusal> {
        if self.snapshot().duel_in_play().is_some() {
            return Err(Refusal::DuelInPlay);
        }

        let is_alone = lock(&self.seats).is_free(by.other(), Instant::now());
        match setup.computer {
            None if is_alone => Err(Refusal::NoOpponent),
            Some(_) if !is_alone => Err(Refusal::NotAlone),
            Some((seat, _)) if seat == by => Err(Refusal::SeatTaken),
            _ => Ok(()),
        }
    }

    pub async fn download(&self, visitor: &Visitor) -> Result<Notice, Refusal> {
        let snapshot = self.seen_by(visitor);
        let writing = spawn_blocking(move || answers::download(&*snapshot.world));
        writing.await.map_err(|_| Refusal::Stopped)?
    }

    pub fn preview(&self, visitor: &Visitor, chosen: Move) -> Result<Notice, Refusal> {
        let by = self.seat_of(visitor).ok_or(Refusal::Watching)?;
        answers::preview(&self.seen_by(visitor), by, chosen)
    }

    /// Carries out a player's request on the board. It returns once a snapshot shows the result.
    pub async fn act(&self, visitor: &Visitor, request: Request) -> Result<(), Refusal> {
        let by = self.seat_of(visitor).ok_or(Refusal::Watching)?;
        let snapshot = self.seen_by(visitor);

        // Reading a pattern can take too long for a thread that serves sockets.
        let reading = spawn_blocking(move || action_for(request, by, &*snapshot.world));
        let action = reading.await.map_err(|_| Refusal::Stopped)??;
        self.check_action(by, &action)?;

        // Waiting for the outcome keeps one player from queuing up work without end.
        let reply = self.send_to_worker(action)?;
        let outcome = reply.await.map_err(|_| Refusal::Stopped)?;
        Ok(outcome?)
    }

    fn send_to_worker(&self, action: Action) -> Result<oneshot::Receiver<Outcome>, Refusal> {
        let worker = lock(&self.worker);
        let worker = worker.as_ref().ok_or(Refusal::Stopped)?;

        let (sender, receiver) = oneshot::channel();
        let reply = move |outcome| {
            // The visitor may have gone.
            sender.send(outcome).ok();
        };
        worker.send(action, Some(Box::new(reply)));
        Ok(receiver)
    }
}
