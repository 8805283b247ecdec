//! A server that is asked to stop.

use std::fs;
use std::process::Command;
use std::sync::Arc;

use signal_hook::consts::SIGHUP;

use super::{Visitor, saved_population, serve, serve_after, wait_for_save};
use crate::harness::{Folder, Running, eventually};

fn serve_a_block(folder: &Folder) -> (Running, String) {
    // Under `nohup` the server would inherit an ignored SIGHUP. A caught one is not inherited.
    signal_hook::flag::register(SIGHUP, Arc::default()).unwrap();

    serve(folder, "block --save kept.rle")
}

fn send(signal: &str, server: &Running) {
    let script = format!("kill -s {signal} {}", server.0.id());
    let status = Command::new("sh").args(["-c", &script]).status().unwrap();
    assert!(status.success());
}

#[track_caller]
fn assert_stops_cleanly(signal: &str, mut server: Running, folder: &Folder) {
    send(signal, &server);

    let status = eventually("the server's end", || server.0.try_wait().unwrap());
    assert_eq!(status.code(), Some(0), "after SIG{signal}");

    let files = fs::read_dir(folder.path(".")).unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
    names.sort();
    let expected = ["kept.rle", "kept.rle.lock", "kept.rle.room"];
    assert_eq!(names, expected, "SIG{signal} left a temporary file");
}

#[track_caller]
fn assert_saves_the_last_edit(signal: &str) {
    let folder = Folder::new();
    let (server, link) = serve_a_block(&folder);
    let mut visitor = Visitor::join(&link);

    // The server pauses after each save, so the second cell is left for the last one.
    visitor.add_cell([3, 3], 5);
    wait_for_save(&folder, 5);
    visitor.add_cell([5, 5], 6);

    assert_stops_cleanly(signal, server, &folder);
    assert_eq!(saved_population(&folder), 6);
}

#[test]
fn sigint_saves_the_last_edit() {
    assert_saves_the_last_edit("INT");
}

#[test]
fn sigterm_saves_the_last_edit() {
    assert_saves_the_last_edit("TERM");
}

#[test]
fn sighup_saves_the_last_edit() {
    assert_saves_the_last_edit("HUP");
}

#[test]
fn a_signal_right_after_the_announcement_is_caught() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = Folder::new();
        let (server, _) = serve_a_block(&folder);

        assert_stops_cleanly(signal, server, &folder);
        assert_eq!(saved_population(&folder), 4);
    }
}

#[test]
fn a_server_that_was_started_to_ignore_sighup_goes_on() {
    let folder = Folder::new();
    let (server, link) = serve_after("trap '' HUP", &folder, "block --save kept.rle");

    send("HUP", &server);

    Visitor::join(&link).add_cell([3, 3], 5);
    wait_for_save(&folder, 5);
}
