//! A session on a real worker.

use std::io;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::{
    Connection, Connector, HostOptions, LocalConnection, Session, SessionError, SessionMessage,
    Wake,
};
use crate::engine::{Edges, Point, Progress, Strain};
use crate::simulation::{
    Action, DuelSimulation, Edit, HISTORY_BUDGET, Simulation, SimulationError, SimulationLimits,
    Speed,
};
use crate::testing::{board_of, world_picture};

/// Only a test that is about to fail waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);

struct WorkerConnector(Wake);

impl Connector for WorkerConnector {
    fn start(&self, simulation: DuelSimulation) -> io::Result<Box<dyn Connection>> {
        let no_room = Arc::new(|_, _, _| Err(SessionError::CannotShare));
        let connection = LocalConnection::start(simulation, self.0.clone(), no_room)?;
        Ok(Box::new(connection))
    }

    fn join(&self, _: &str, _: &str) -> Result<Box<dyn Connection>, SessionError> {
        Err(SessionError::CannotShare)
    }
}

struct TestSession {
    session: Session,
    wakes: mpsc::Receiver<()>,
    errors: Vec<String>,
}

impl TestSession {
    /// A session whose simulation panics at the end of its first frame of running.
    fn that_panics_when_run(picture: &str) -> Self {
        let limits = SimulationLimits {
            world_bytes: usize::MAX,
            rest_after: Arc::new(|_| panic!("this panic is part of a test")),
        };
        let board = Box::new(board_of(picture, Edges::Unbounded));
        let simulation =
            Simulation::new(board, Speed::default(), HISTORY_BUDGET).with_limits(limits);

        let (sender, wakes) = mpsc::channel();
        let connector = WorkerConnector(Arc::new(move || {
            sender.send(()).ok();
        }));
        Self {
            session: Session::start(&connector, simulation.into(), Strain::First).unwrap(),
            wakes,
            errors: Vec::new(),
        }
    }

    fn click(&mut self, x: i64) {
        let click = Action::Edit {
            edit: Edit::Click(Point::new(x, 0)),
            by: Strain::First,
            gesture: None,
        };
        self.session.send(click).unwrap();
    }

    fn wait_until(&mut self, is_awaited: impl Fn(&Self) -> bool) {
        while !is_awaited(self) {
            self.wakes.recv_timeout(TIMEOUT).unwrap();
            for message in self.session.poll() {
                if let SessionMessage::Error(error) = message {
                    self.errors.push(error.to_string());
                }
            }
        }
    }
}

/// A session whose worker panicked after a third cell had been drawn beside the first two.
fn crashed_after_an_edit() -> TestSession {
    let mut test = TestSession::that_panics_when_run("OO");
    test.click(2);
    test.session.send(Action::Start).unwrap();
    test.wait_until(|test| test.session.status().halt.is_some());
    test
}

#[test]
fn a_panic_is_reported_and_leaves_the_board_paused() {
    let test = crashed_after_an_edit();

    assert_eq!(test.errors, [SimulationError::Crashed.to_string()]);
    assert!(!test.session.status().playback.is_moving());
}

#[test]
fn the_work_can_be_fetched_for_saving_after_a_panic() {
    let mut test = crashed_after_an_edit();

    let board = test.session.fetch().wait(&Progress::default()).unwrap();

    assert_eq!(world_picture(&**board.recording.present()), "OOO");
    assert_eq!(board.revision, test.session.revision());
}

#[test]
fn an_edit_after_a_panic_is_refused_and_does_not_stay_pending() {
    let mut test = crashed_after_an_edit();

    test.click(3);
    test.wait_until(|test| test.errors.len() == 2);

    assert_eq!(test.errors[1], SimulationError::Crashed.to_string());
    assert!(!test.session.has_pending_edits());
}

#[test]
fn a_board_is_not_hosted_while_an_edit_is_on_its_way() {
    let mut test = TestSession::that_panics_when_run("OO");
    test.click(2);

    let outcome = test.session.host(HostOptions::default());

    assert!(matches!(outcome, Err(SessionError::Busy)));
}
