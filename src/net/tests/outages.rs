//! An editor whose connection is cut, or whose host comes back as another.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering};
use std::thread;

use super::editor::EditorSession;
use super::{assert_mentions, serve, start_server};
use crate::engine::{Edges, Strain};
use crate::game::{Difficulty, DuelKind, DuelSetup};
use crate::net::Link;
use crate::session::Outage;
use crate::simulation::DuelAction;
use crate::testing::board_of;

/// Passes bytes between clients and a server on loopback, or while it is cut swallows them.
#[derive(Clone)]
struct Relay {
    port: u16,
    server_port: Arc<AtomicU16>,
    is_cut: Arc<AtomicBool>,
}

impl Relay {
    fn to(server: &Link) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self {
            port: listener.local_addr().unwrap().port(),
            server_port: Arc::new(server.port().into()),
            is_cut: Arc::default(),
        };
        let accepting = relay.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                accepting.connect(client);
            }
        });
        relay
    }

    fn link(&self) -> Link {
        format!("127.0.0.1:{}", self.port).parse().unwrap()
    }

    fn connect(&self, client: TcpStream) {
        if self.is_cut.load(Ordering::SeqCst) {
            return;
        }
        let port = self.server_port.load(Ordering::SeqCst);
        if let Ok(server) = TcpStream::connect(("127.0.0.1", port)) {
            self.pump(client.try_clone().unwrap(), server.try_clone().unwrap());
            self.pump(server, client);
        }
    }

    fn pump(&self, mut from: TcpStream, mut to: TcpStream) {
        let is_cut = self.is_cut.clone();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                if !is_cut.load(Ordering::SeqCst) {
                    to.write_all(&buffer[..length]).ok();
                }
            }
            if !is_cut.load(Ordering::SeqCst) {
                to.shutdown(std::net::Shutdown::Both).ok();
            }
        });
    }
}

#[test]
fn a_silent_cut_is_noticed_and_mended_and_the_seat_is_kept() {
    let server = serve("..");
    let relay = Relay::to(&server.link);
    let mut editor = EditorSession::seated_at(&relay.link());

    relay.is_cut.store(true, Ordering::SeqCst);
    editor.wait_until(|session| session.outage() == Some(&Outage::Reconnecting));

    relay.is_cut.store(false, Ordering::SeqCst);
    editor.wait_until(|session| session.outage().is_none());
    assert_eq!(editor.session.own_strain(), Some(Strain::First));

    editor.click(0, 0);
    editor.wait_for_picture("O.");
}

#[test]
fn an_editor_that_is_no_longer_invited_says_so() {
    let server = serve("..");
    let relay = Relay::to(&server.link);
    let mut editor = EditorSession::seated_at(&relay.link());

    let board = board_of("..", Edges::Bounded);
    let successor = start_server(board, Some("https://life.example"));
    relay
        .server_port
        .store(successor.local_link.port(), Ordering::SeqCst);
    drop(server);

    editor.wait_until(|session| matches!(session.outage(), Some(Outage::Refused(_))));
    assert_mentions(&format!("{:?}", editor.session.outage()), "invitation");
}

#[test]
fn an_editor_whose_duel_went_with_the_server_says_so() {
    let server = serve("..");
    let relay = Relay::to(&server.link);
    let mut editor = EditorSession::seated_at(&relay.link());
    let setup = DuelSetup {
        computer: Some((Strain::Second, Difficulty::Easy)),
        ..DuelSetup::new(DuelKind::Turns, 1)
    };
    editor.session.send(DuelAction::Start(setup)).unwrap();
    editor.wait_until(|session| session.duel_status().duel_in_play().is_some());

    let successor = serve("..");
    relay
        .server_port
        .store(successor.link.port(), Ordering::SeqCst);
    drop(server);

    assert_mentions(&editor.next_announcement(), "The duel ended");
}
