//! A stopped run keeps what it reached.

use std::fs::{self, File};
use std::thread;
use std::time::Duration;

use crate::harness::{Folder, Running, assert_contains, assert_ends_with, eventually};

const SIGNALS: [(&str, i32); 3] = [("INT", 130), ("TERM", 143), ("HUP", 129)];
const ENDLESS_RUN: &str = "duolife run glider -n 1e14 --engine tiles";

/// A command that is stepping, and has its handlers.
struct Run {
    process: Running,
    folder: Folder,
}

impl Run {
    fn start(command: &str) -> Self {
        Self::start_in(Folder::new(), command)
    }

    fn start_in(folder: Folder, command: &str) -> Self {
        // Whatever started the tests may ignore some signals.
        let script = format!("exec env --default-signal {command} > printed 2> errors");
        let process = Running::start(folder.command("bash").args(["-c", &script]));

        let run = Self { process, folder };
        eventually("a handler", || run.catches_sigterm().then_some(()));
        thread::sleep(Duration::from_millis(200));
        run
    }

    fn catches_sigterm(&self) -> bool {
        const SIGTERM_BIT: u64 = 1 << 14;

        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).unwrap();
        let (_, rest) = status.split_once("SigCgt:\t").unwrap();
        let caught = u64::from_str_radix(rest.lines().next().unwrap(), 16).unwrap();
        status.starts_with("Name:\tduolife") && caught & SIGTERM_BIT != 0
    }

    fn send(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.process.0.id());
        self.folder.shell(&kill).assert_success();
    }

    /// Sends a signal, and gives the exit status.
    fn stop(&mut self, signal: &str) -> Option<i32> {
        self.send(signal);
        eventually("the end", || self.process.0.try_wait().unwrap()).code()
    }

    fn printed_generation(&self) -> u64 {
        let json: serde_json::Value = serde_json::from_str(&self.folder.read("printed")).unwrap();
        json["generation"].as_u64().unwrap()
    }
}

#[test]
fn each_signal_leaves_every_output_at_one_generation_and_nothing_else() {
    for (signal, status) in SIGNALS {
        let mut run = Run::start(&format!("{ENDLESS_RUN} -o out.rle --stats stats --json"));

        assert_eq!(run.stop(signal), Some(status));

        let generation = run.printed_generation();
        let folder = &run.folder;
        assert_contains(&folder.read("out.rle"), &format!("Gen={generation}"));
        assert_ends_with(&folder.read("stats"), &format!("\n{generation},5,0\n"));
        assert_eq!(
            folder.shell("ls -A").text(),
            "errors\nout.rle\nprinted\nstats\n"
        );
    }
}

#[test]
fn a_stopped_run_leaves_a_gif_of_what_it_reached() {
    let mut run = Run::start(&format!("{ENDLESS_RUN} -o out.gif"));

    assert_eq!(run.stop("TERM"), Some(143));

    let gif = gif::Decoder::new(File::open(run.folder.path("out.gif")).unwrap()).unwrap();
    let frames = gif.into_iter().map(Result::unwrap).count();
    assert!((16..=33).contains(&frames), "{frames} frames");
}

#[test]
fn a_stopped_run_leaves_a_png() {
    let mut run = Run::start(&format!("{ENDLESS_RUN} -o out.png"));

    assert_eq!(run.stop("HUP"), Some(129));

    let bytes = fs::read(run.folder.path("out.png")).unwrap();
    assert!(bytes.starts_with(b"\x89PNG"));
}

#[test]
fn two_signals_at_once_are_one_request() {
    let mut run = Run::start(&format!("{ENDLESS_RUN} -o out.gif"));

    let kill = format!(
        "kill -TERM {0}; sleep 0.03; kill -HUP {0}",
        run.process.0.id()
    );
    run.folder.shell(&kill);

    eventually("the end", || run.process.0.try_wait().unwrap());
    assert!(run.folder.path("out.gif").exists());
}

#[test]
fn a_pipe_that_nothing_reads_does_not_hold_up_a_stopped_run() {
    let folder = Folder::new();
    folder.shell("mkfifo pipe").assert_success();
    let command = format!("{ENDLESS_RUN} -o out.rle --stats pipe 3<> pipe");
    let mut run = Run::start_in(folder, &command);

    assert_eq!(run.stop("TERM"), Some(143));

    assert_contains(&run.folder.read("out.rle"), "Gen=");
}

#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let mut run = Run::start(&format!("nohup {ENDLESS_RUN} --json"));

    run.send("HUP");
    thread::sleep(Duration::from_millis(200));

    assert_eq!(run.stop("TERM"), Some(143));
}

#[test]
fn a_file_is_saved_with_sigchld_ignored() {
    let folder = Folder::new();

    let outcome = folder.shell("env --ignore-signal=CHLD duolife convert block out.rle");

    outcome.assert_success();
    assert_ends_with(&folder.read("out.rle"), "2o$2o!\n");
}

#[test]
fn a_stopped_run_saves_its_file_with_sigchld_ignored() {
    let mut run = Run::start(&format!("--ignore-signal=CHLD {ENDLESS_RUN} -o out.rle"));

    assert_eq!(run.stop("TERM"), Some(143));

    assert_contains(&run.folder.read("out.rle"), "Gen=");
}

#[test]
fn stopped_breeding_keeps_its_best_seed_and_its_checkpoint() {
    let command = "duolife breed --population 4 -n 100000 --json -o elite --checkpoint run.json";
    let mut run = Run::start(command);
    let has_printed = || !run.folder.read("printed").is_empty();
    eventually("a generation", || has_printed().then_some(()));

    assert_eq!(run.stop("INT"), Some(130));

    assert_contains(&run.folder.read("elite/001.rle"), "#N Champion 1");
    assert_contains(&run.folder.read("run.json"), "duolife-run");
}

#[test]
fn a_census_stops_amid_a_soup_that_never_settles() {
    let flags = "--soups 100 --seed 1 --rule B45678/S2345 -n 1000000000";
    let mut run = Run::start(&format!("duolife census {flags}"));

    assert_eq!(run.stop("INT"), Some(130));

    assert_contains(&run.folder.read("errors"), "stopped after");
}
