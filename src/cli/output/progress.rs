//! Progress bars.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::signals;
use crate::engine::Progress;

/// How often the bar moves. Work that is done sooner shows none.
const BAR_INTERVAL: Duration = Duration::from_millis(250);
const BAR_LENGTH: u64 = 10_000;

/// Does work that a signal cancels, with a bar on a terminal once it has taken a moment.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    signals::catch();

    std::thread::scope(|scope| {
        // The sender is dropped when the work ends, however it ends, and that stops the bar.
        let (_working, finished) = mpsc::channel();
        scope.spawn(move || show_bar_until(&finished));
        work(&signals::WORK)
    })
}

fn show_bar_until(finished: &Receiver<()>) {
    let mut bar = None;
    while finished.recv_timeout(BAR_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let fraction = signals::WORK.fraction().unwrap_or(0.0);
        let bar = bar.get_or_insert_with(new_bar);
        bar.set_position((fraction * BAR_LENGTH as f64) as u64);
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
}

fn new_bar() -> ProgressBar {
    let bar = ProgressBar::new(BAR_LENGTH);
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left") {
        bar.set_style(style);
    }
    bar
}
