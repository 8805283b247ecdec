use super::*;
use crate::engine::{Edges, Point, Strain};
use crate::game::{Difficulty, DuelKind, DuelSetup, Move};
use crate::simulation::{Action, DuelAction, Edit, HISTORY_BUDGET, Playback, Simulation, Speed};
use crate::testing::{board_of, world_picture};
use crate::world::{Kind, Record};

/// Only a test that is about to fail waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);
const GLIDER: &str = ".O./..O/OOO";

fn simulation_of(picture: &str) -> DuelSimulation {
    let board = board_of(picture, Edges::Unbounded);
    Simulation::new(Box::new(board), Speed::default(), HISTORY_BUDGET).into()
}

fn worker_with(picture: &str) -> Worker {
    Worker::start(simulation_of(picture), |_| {}).unwrap()
}

fn fetch(worker: &Worker) -> Arc<DuelSnapshot> {
    let (sender, receiver) = mpsc::channel();
    worker.fetch(move |snapshot| sender.send(snapshot).unwrap());
    receiver.recv_timeout(TIMEOUT).unwrap()
}

/// A reply that sends `message` when it is called.
fn reply_with<T: Send + 'static>(message: T, sender: &Sender<T>) -> Option<Reply> {
    let sender = sender.clone();
    Some(Box::new(move |_| sender.send(message).unwrap()))
}

/// A part of one drag along the top row.
fn draw(x: i64) -> Action {
    Action::Edit {
        edit: Edit::Draw(vec![Point::new(x, 0)]),
        by: Strain::First,
        gesture: Some(1),
    }
}

/// Keeps the thread from reading its requests, until the result is dropped.
fn hold(worker: &Worker) -> Sender<()> {
    let (release, released) = mpsc::channel();
    let (holding, held) = mpsc::channel();
    worker.fetch(move |_| {
        holding.send(()).unwrap();
        released.recv().ok();
    });
    held.recv_timeout(TIMEOUT).unwrap();
    release
}

#[test]
fn a_reply_comes_after_the_snapshot_that_shows_its_action() {
    let (sender, events) = mpsc::channel();
    let reply = reply_with("the reply".to_owned(), &sender);
    let publish = move |snapshot: Arc<DuelSnapshot>| {
        sender.send(world_picture(&*snapshot.board.world)).unwrap();
    };
    let worker = Worker::start(simulation_of("O"), publish).unwrap();

    worker.send(draw(2), reply);

    assert_eq!(events.recv_timeout(TIMEOUT).unwrap(), "O.O");
    assert_eq!(events.recv_timeout(TIMEOUT).unwrap(), "the reply");
}

#[test]
fn waiting_strokes_become_one_edit_and_each_gets_its_reply_in_order() {
    let worker = worker_with("O");
    let (sender, replies) = mpsc::channel();

    let release = hold(&worker);
    for x in 1..=3 {
        worker.send(draw(x), reply_with(x, &sender));
    }
    drop(release);

    let snapshot = fetch(&worker);
    assert_eq!(world_picture(&*snapshot.board.world), "OOOO");
    assert_eq!(snapshot.board.revision, 1);
    assert_eq!(replies.try_iter().collect::<Vec<_>>(), [1, 2, 3]);
}

#[test]
fn a_refusal_goes_to_its_reply_and_not_into_the_snapshot() {
    let worker = worker_with("O");
    let (sender, outcomes) = mpsc::channel();
    let reply: Reply = Box::new(move |outcome| sender.send(outcome).unwrap());

    worker.send(DuelAction::Play(Strain::First, Move::Pass), Some(reply));

    let outcome = outcomes.recv_timeout(TIMEOUT).unwrap();
    assert_eq!(outcome, Err(DuelSimulationError::NoDuel));
    assert_eq!(fetch(&worker).board.last_error, None);
}

#[test]
fn a_fetch_neither_waits_for_a_long_seek_nor_ends_it() {
    // A pasture has no shortcut to a far generation.
    let pasture = Kind::named("pasture").unwrap();
    let world = Record::new(pasture, pasture.grid).build().unwrap();
    let simulation = Simulation::new(world, Speed::default(), HISTORY_BUDGET);
    let worker = Worker::start(simulation.into(), |_| {}).unwrap();
    let goal = 1 << 60;
    worker.send(Action::Seek(goal), None);

    assert_eq!(
        fetch(&worker).board.status.playback,
        Playback::Seeking { goal }
    );
    assert_eq!(
        fetch(&worker).board.status.playback,
        Playback::Seeking { goal }
    );
}

#[test]
fn a_subscriber_gets_the_present_snapshot_and_no_more_once_it_declines() {
    let worker = worker_with("O");
    let (sender, pictures) = mpsc::channel();

    worker.subscribe(move |snapshot| {
        sender.send(world_picture(&*snapshot.board.world)).unwrap();
        false
    });

    assert_eq!(pictures.recv_timeout(TIMEOUT).unwrap(), "O");
    let next = pictures.recv_timeout(TIMEOUT);
    assert_eq!(next, Err(RecvTimeoutError::Disconnected));
}

#[test]
fn the_thread_goes_on_while_any_handle_is_left() {
    let original = worker_with("O");
    let worker = original.clone();
    drop(original);

    worker.send(draw(1), None);
    assert_eq!(world_picture(&*fetch(&worker).board.world), "OO");
}

#[test]
fn the_thread_ends_with_the_last_handle_and_still_replies() {
    let worker = worker_with(GLIDER);
    let (sender, replies) = mpsc::channel();
    worker.send(Action::Seek(1 << 60), reply_with("the reply", &sender));
    // The thread drops this subscriber, and with it the last sender, when it ends.
    worker.subscribe(move |_| {
        let _kept = &sender;
        true
    });

    drop(worker);

    assert_eq!(replies.recv_timeout(TIMEOUT), Ok("the reply"));
    let next = replies.recv_timeout(TIMEOUT);
    assert_eq!(next, Err(RecvTimeoutError::Disconnected));
}

#[test]
fn the_computers_move_is_published_although_an_interruption_comes_as_it_is_made() {
    let setup = DuelSetup {
        computer: Some((Strain::First, Difficulty::Easy)),
        ..DuelSetup::new(DuelKind::Turns, 1)
    };
    let simulation = simulation_of(GLIDER).dedicated_to(setup).unwrap();

    // The clock is first read when the move has been chosen.
    let interruption = Arc::new(Progress::default());
    let late_interruption = interruption.clone();
    let clock = Clock::new(move || {
        late_interruption.cancel();
        Duration::ZERO
    });
    let (sender, snapshots) = mpsc::channel();
    let subscriber: Subscriber = Box::new(move |snapshot| sender.send(snapshot.clone()).is_ok());
    let simulation = simulation.with_clock(clock);
    let inbox = mpsc::channel().1;
    let mut worker_thread = WorkerThread::new(simulation, inbox, interruption, subscriber);

    worker_thread.work();

    let snapshot = snapshots.try_recv().unwrap();
    assert!(
        snapshot
            .duel_status
            .duel
            .as_ref()
            .unwrap()
            .move_shown()
            .is_some()
    );
}
