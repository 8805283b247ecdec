//! What takes minutes to happen, and so cannot be waited for over a socket.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::watch;

use super::{Arena, Scene};
use crate::engine::{Board, Grid, Strain};
use crate::game::{Difficulty, DuelKind, DuelSetup};
use crate::net::server::limits::simulation::limited_simulation;
use crate::net::server::room::seats::{Arrival, GRACE, Seats, Visitor};
use crate::net::server::room::simulation::{Bell, Stage};
use crate::session::{DuelRequest, Worker};
use crate::simulation::{Action, Recording, Speed};

/// A room whose clock is set by the test.
struct Parts {
    seats: Seats,
    board: Stage,
    bell: Bell,
    now: Instant,
}

impl Parts {
    fn new() -> Self {
        let board = Recording::of(Arc::new(Board::new(Grid::STARTER)));
        let simulation = limited_simulation(board, Speed::default());
        let snapshot = simulation.snapshot();
        let worker = Worker::start(simulation, |_| {}).unwrap();
        let bell = Arc::new(watch::Sender::new(()));
        Self {
            seats: Seats::default(),
            board: Stage::new(worker, snapshot, &bell),
            bell,
            now: Instant::now(),
        }
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            seats: &self.seats,
            board: &self.board,
            bell: &self.bell,
            now: self.now,
        }
    }

    fn arrive(&mut self, arena: &mut Arena) -> Visitor {
        let barred = arena.computers_seat();
        let visitor = self.seats.arrive(Arrival::default(), barred, self.now);
        arena.arrive(&visitor, &self.scene());
        arena.settle(&self.scene());
        visitor
    }

    fn depart(&mut self, arena: &mut Arena, visitor: &Visitor) {
        self.seats.depart(visitor, self.now);
        arena.depart(visitor);
        arena.settle(&self.scene());
    }

    fn start_duel(&self, arena: &mut Arena, by: &Visitor, computer: Option<(Strain, Difficulty)>) {
        let action = Action::StartDuel(DuelSetup {
            computer,
            ..DuelSetup::new(DuelKind::Build, 1)
        });
        arena.route(by, &action, &self.scene()).unwrap();
        arena.settle(&self.scene());
    }
}

#[test]
fn a_player_who_is_cut_off_loses_only_once_the_seat_is_no_longer_kept() {
    let mut room = Parts::new();
    let mut arena = Arena::default();
    let first = room.arrive(&mut arena);
    let second = room.arrive(&mut arena);
    room.start_duel(&mut arena, &first, None);
    let scene = room.scene();
    arena.obey(&second, DuelRequest::Accept, &scene).unwrap();

    room.depart(&mut arena, &second);
    assert!(arena.is_dueling());

    room.now += GRACE;
    arena.settle(&room.scene());
    assert!(!arena.is_dueling());
    let news = arena.take_news(&first);
    assert_eq!(news, ["User 2 left the game, and so resigned."]);
}

#[test]
fn a_stranger_in_an_expired_seat_finds_the_board_and_no_duel() {
    let mut room = Parts::new();
    let mut arena = Arena::default();
    let player = room.arrive(&mut arena);
    room.start_duel(
        &mut arena,
        &player,
        Some((Strain::Second, Difficulty::Easy)),
    );
    room.depart(&mut arena, &player);

    room.now += GRACE;
    let stranger = room.arrive(&mut arena);

    let (snapshot, sight) = arena.sight(&stranger, &room.scene());
    assert_eq!(room.seats.seat_of(&stranger), Some(Strain::First));
    assert_eq!(snapshot.duel, None);
    assert_eq!(sight.beside, None);
}
