//! How long the real editor takes from an input to its result on the screen, while a 16384² soup
//! runs at Fastest. It needs `Xvfb` and a software graphics driver.

use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use duolife::Rect;

use crate::measure::{median, seconds};
use crate::process::{DUOLIFE, Process};
use crate::screen::{Screen, wait_until};

const ROUNDS: u64 = 40;
const SOUP: &str = "--size 16384x16384 --edges unbounded --random 0.37 --seed 1";

// X11 key codes.
const ESCAPE: u8 = 9;
const SPACE: u8 = 65;
const F10: u8 = 76;
const PLUS: u8 = 86;
const LEFT: u8 = 113;
const RIGHT: u8 = 114;

const START_BUTTON: Rect = Rect::new(85, 40, 50, 12);
const UNDER_THE_MENU: Rect = Rect::new(100, 120, 4, 4);
const BESIDE_THE_SOUP: Rect = Rect::new(1360, 540, 8, 8);
const FAR_FROM_THE_SOUP: Rect = Rect::new(200, 540, 8, 8);

/// Makes one input, and gives the seconds until its result is on the screen.
type Trial = fn(&Screen) -> f64;

const TRIALS: [(&str, Trial); 4] = [
    ("a menu", open_menu),
    ("panning", pan),
    ("drawing", draw),
    ("Stop", stop),
];

pub fn on_a_huge_board() {
    let screen = Screen::start();
    let folder = tempfile::tempdir().unwrap();
    let _editor = start_editor(&screen, folder.path());
    screen.adopt_window();
    sleep(Duration::from_secs(2));

    let mut paused_times = Vec::new();
    for _ in 0..ROUNDS {
        sleep(Duration::from_millis(400));
        paused_times.push(open_menu(&screen));
    }
    report("a menu while paused", paused_times);

    // Up to Fastest, and start.
    for code in [PLUS, PLUS, PLUS, PLUS, SPACE] {
        screen.key(code);
        sleep(Duration::from_millis(500));
    }

    let mut times = [const { Vec::new() }; TRIALS.len()];
    for round in 0..ROUNDS {
        for ((_, trial), times) in TRIALS.iter().zip(&mut times) {
            // Inputs must fall on every part of a pass.
            sleep(Duration::from_millis(100 + round * 137 % 400));
            times.push(trial(&screen));
        }
    }
    for ((name, _), times) in TRIALS.iter().zip(times) {
        report(name, times);
    }
}

/// The editor keeps its settings and autosaves in `folder`, away from the user's own.
fn start_editor(screen: &Screen, folder: &Path) -> Process {
    let mut command = Command::new(DUOLIFE);
    command.args(SOUP.split(' '));
    command.env("DISPLAY", screen.display());
    command.env_remove("WAYLAND_DISPLAY");
    for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
        command.env(name, folder);
    }
    command.env("DUOLIFE_LOG_DIR", folder);
    Process::start(&mut command)
}

fn open_menu(screen: &Screen) -> f64 {
    let open = || screen.key(F10);
    let close = || screen.key(ESCAPE);
    response(screen, UNDER_THE_MENU, open, close)
}

fn pan(screen: &Screen) -> f64 {
    let there = || screen.key(LEFT);
    let back = || screen.key(RIGHT);
    response(screen, BESIDE_THE_SOUP, there, back)
}

fn draw(screen: &Screen) -> f64 {
    let click = || screen.click(FAR_FROM_THE_SOUP);
    // The lone cell dies by itself.
    let wait = || {};
    response(screen, FAR_FROM_THE_SOUP, click, wait)
}

fn stop(screen: &Screen) -> f64 {
    let toggle = || screen.key(SPACE);
    response(screen, START_BUTTON, toggle, toggle)
}

/// The seconds from `input` until `area` changes. Afterward `undo` must change it back.
fn response(screen: &Screen, area: Rect, input: impl Fn(), undo: impl Fn()) -> f64 {
    let before = screen.pixels(area);
    let is_changed = || screen.pixels(area) != before;

    let took = seconds(|| {
        input();
        wait_until(is_changed);
    });

    undo();
    wait_until(|| !is_changed());
    took
}

fn report(name: &str, times: Vec<f64>) {
    let late = times.iter().filter(|&&time| time > 0.1).count();
    let worst = times.iter().copied().fold(0.0, f64::max) * 1e3;
    let usual = median(times) * 1e3;
    println!("{name}: {usual:.0} ms, at worst {worst:.0} ms; {late} of {ROUNDS} took over 100 ms");
}
