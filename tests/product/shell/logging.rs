//! The log: who keeps one, where, and what it may hold.

use std::fs;

use crate::harness::{Folder, assert_contains};

#[test]
fn a_plain_command_keeps_no_log_and_prints_none() {
    let folder = Folder::new();

    let outcome = folder.duolife("run glider -o out.rle");

    assert_eq!(outcome.errors, "");
    assert_eq!(fs::read_dir(folder.log_folder()).unwrap().count(), 0);
}

#[test]
fn a_level_in_the_environment_prints_the_log_beside_the_output() {
    let folder = Folder::new();

    let outcome = folder.shell("DUOLIFE_LOG=debug duolife run glider");

    assert_contains(&outcome.errors, "reading a pattern");
    assert_eq!(outcome.text(), folder.duolife("run glider").text());
}

#[test]
fn an_unknown_level_is_warned_of() {
    let outcome = Folder::new().shell("DUOLIFE_LOG=loud duolife run glider");

    outcome.assert_success();
    assert_contains(&outcome.errors, "warning: DUOLIFE_LOG takes");
}

#[cfg(feature = "desktop")]
#[test]
fn the_editor_logs_why_it_could_not_start() {
    let folder = Folder::new();

    folder.shell("env -u DISPLAY -u WAYLAND_DISPLAY duolife");

    let log = fs::read_to_string(folder.log_folder().join("editor.log")).unwrap();
    assert_contains(&log, "needs a display");
}

#[cfg(feature = "net")]
mod server {
    use super::*;
    use crate::harness::Outcome;

    /// Runs a server with an invitation until it has printed its link to the file `link`.
    fn serve_briefly(folder: &Folder, environment: &str) -> Outcome {
        folder.shell(&format!(
            "mkfifo printed
             env {environment} duolife serve --listen 127.0.0.1:0 \
                 --public-url https://life.example > printed &
             head -n 1 printed > link
             kill $!
             wait $!"
        ))
    }

    #[test]
    fn the_log_is_in_the_users_state_folder() {
        let folder = Folder::new();

        serve_briefly(&folder, "-u DUOLIFE_LOG_DIR XDG_STATE_HOME=$PWD").assert_success();

        assert_contains(&folder.read("duolife/server.log"), "asked to stop");
    }

    #[test]
    fn the_most_detailed_log_lacks_the_invitation() {
        let folder = Folder::new();

        serve_briefly(&folder, "DUOLIFE_LOG=trace").assert_success();

        let link = folder.read("link");
        let (_, token) = link.trim().split_once("token=").unwrap();
        let log = fs::read_to_string(folder.log_folder().join("server.log")).unwrap();
        assert_contains(&log, "started");
        assert!(!log.contains(token), "{log}");
    }

    #[test]
    fn a_log_that_cannot_be_written_goes_unnoticed() {
        let folder = Folder::new();
        folder.write("file", "");

        let outcome = serve_briefly(&folder, "DUOLIFE_LOG_DIR=file/logs");

        outcome.assert_success();
        assert_eq!(outcome.errors, "");
    }
}
