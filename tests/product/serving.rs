//! `duolife serve` as a process.

mod keeping;
#[cfg(unix)]
mod open_files;
#[cfg(unix)]
mod signals;

use std::fs::File;
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Duration;

use duolife::Pattern;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::stream::MaybeTlsStream;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::harness::{Folder, PROGRAM, Running, assert_contains, eventually};

/// It only keeps a failing test from hanging.
const TIMEOUT: Duration = Duration::from_secs(30);

/// Starts a server on a free port, and gives its link.
pub fn serve(folder: &Folder, arguments: &str) -> (Running, String) {
    start(folder.command(PROGRAM), arguments)
}

/// Starts a server as [`serve`] does, after a shell command that changes what it inherits.
#[cfg(unix)]
fn serve_after(setup: &str, folder: &Folder, arguments: &str) -> (Running, String) {
    let script = format!("{setup} && exec \"$@\"");
    let mut command = folder.command("sh");
    command.args(["-c", &script, "sh", PROGRAM]);
    start(command, arguments)
}

fn start(mut command: Command, arguments: &str) -> (Running, String) {
    command.args(["serve", "--listen", "127.0.0.1:0"]);
    command.args(arguments.split(' '));

    let mut server = Running::start(command.stdout(Stdio::piped()));
    let link = server.first_line().replace("Serving at ", "");
    (server, link)
}

struct Visitor(WebSocket<MaybeTlsStream<TcpStream>>);

impl Visitor {
    fn join(link: &str) -> Self {
        let socket_url = link.replace("http", "ws") + "socket";
        let (socket, _) = tungstenite::connect(socket_url).unwrap();
        if let MaybeTlsStream::Plain(stream) = socket.get_ref() {
            stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        }

        let mut visitor = Self(socket);
        visitor.send(json!({"type": "hello", "version": 1}));
        visitor
    }

    fn send(&mut self, request: Value) {
        self.0.send(Message::text(request.to_string())).unwrap();
    }

    fn next_notice(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return text.parse().unwrap();
            }
        }
    }

    fn next_state(&mut self) -> Value {
        loop {
            let notice = self.next_notice();
            if notice["type"] == "state" {
                return notice;
            }
        }
    }

    /// Brings a dead cell to life, and waits until the server shows that.
    fn add_cell(&mut self, cell: [i64; 2], population_after: u64) {
        self.send(json!({"type": "click", "cell": cell}));
        while self.next_state()["population"][0] != population_after {}
    }
}

fn saved_population(folder: &Folder) -> u64 {
    let saved = Pattern::open(folder.path("kept.rle")).unwrap();
    saved.population().iter().sum()
}

fn wait_for_save(folder: &Folder, population: u64) {
    eventually("the save", || {
        (saved_population(folder) == population).then_some(())
    });
}

#[test]
fn a_saved_board_survives_a_kill() {
    let folder = Folder::new();
    let (server, link) = serve(&folder, "block --save kept.rle");
    let mut visitor = Visitor::join(&link);
    visitor.add_cell([3, 3], 5);
    wait_for_save(&folder, 5);

    drop(server);
    let (_server, link) = serve(&folder, "block --save kept.rle");

    let state = Visitor::join(&link).next_state();
    assert_eq!(state["population"], json!([5, 0]));
}

#[test]
fn a_save_file_that_cannot_be_read_is_not_overwritten() {
    let folder = Folder::new();
    folder.write("notes.rle", "my notes");

    let outcome = folder.duolife("serve --listen 127.0.0.1:0 --save notes.rle");

    assert_eq!(outcome.status, Some(1));
    assert_eq!(folder.read("notes.rle"), "my notes");
}

#[test]
fn a_save_file_that_is_cut_short_is_refused_and_left_alone() {
    let folder = Folder::new();
    // A server saves its board before it announces itself.
    serve(&folder, "glider --save kept.rle");
    let whole = folder.read("kept.rle");
    let end = whole.rfind('!').unwrap();

    for length in 0..=end {
        let part = &whole[..length];
        folder.write("kept.rle", part);

        let mut command = folder.command(PROGRAM);
        command.args(["serve", "--listen", "127.0.0.1:0", "--save", "kept.rle"]);
        let mut server = Running::start(command.stderr(Stdio::null()));

        let status = eventually("the refusal", || server.0.try_wait().unwrap());
        assert_eq!(status.code(), Some(1), "{part:?}");
        assert_eq!(folder.read("kept.rle"), part);
    }
}

#[test]
fn a_save_file_keeps_its_name_author_and_comments() {
    let folder = Folder::new();
    let notes = "#N Mine\n#O Ann\n#C A blinker.\n";
    folder.write("kept.rle", format!("{notes}x = 3, y = 1\n3o!"));

    serve(&folder, "--save kept.rle");

    let saved = folder.read("kept.rle");
    assert_contains(&saved, "duolife/2");
    for line in notes.lines() {
        assert_contains(&saved, line);
    }
}

#[test]
fn a_save_file_that_reads_with_a_warning_is_refused_and_left_alone() {
    let doubtful_files = [
        ("x = 3, y = 3\nbo$2b", "cut short"),
        ("x = 3, y = 2, rule = LifeHistory\n3A$.F!", "boundary cells"),
        ("x = 3, y = 1, rule = B2o/S2m34H\n3o!", "B2o/S2m34H"),
    ];
    for (text, cause) in doubtful_files {
        let folder = Folder::new();
        folder.write("kept.rle", text);

        let outcome = folder.duolife("serve --listen 127.0.0.1:0 --save kept.rle");

        outcome.assert_failure(1, cause);
        assert_eq!(folder.read("kept.rle"), text);
    }
}

#[test]
fn a_save_file_that_overrides_the_arguments_is_named() {
    let folder = Folder::new();
    serve(&folder, "block --save kept.rle");
    let mut command = folder.command(PROGRAM);
    command.stderr(File::create(folder.path("log")).unwrap());

    start(command, "glider --save kept.rle");

    assert_contains(
        &folder.read("log"),
        "kept.rle exists, so the board comes from it",
    );
}
