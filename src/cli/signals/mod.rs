//! Ctrl+C, SIGTERM and SIGHUP. The first stops the work, so that what it reached can be written.
//! A later one gives up the writing too.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once, OnceLock};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::signal;

use crate::engine::Progress;

#[cfg(unix)]
const STOPPING_SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(not(unix))]
const STOPPING_SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGBREAK];

/// A handler can only set a flag, which a thread looks at this often.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// `timeout`, systemd and a closing terminal each send two signals, which mean one request.
const REPEAT_WINDOW: Duration = Duration::from_secs(1);
/// How long the program gets to tidy up before it is ended regardless.
const GRACE: Duration = Duration::from_secs(2);

/// Cancelled by the first signal. A process has one set of handlers, so all its work shares this.
pub static WORK: LazyLock<Progress> = LazyLock::new(Progress::default);
/// Cancelled by a later signal.
pub static WRITING: LazyLock<Progress> = LazyLock::new(Progress::default);

static EXIT_STATUS: OnceLock<u8> = OnceLock::new();

/// From now on, a signal cancels [`WORK`] instead of ending the program.
pub fn catch() {
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(install_handlers);
}

/// As [`catch`], but for work with nothing to write, which is ended if it does not stop by itself.
pub fn catch_briefly() {
    catch();
    thread::spawn(|| exit_after_grace(*EXIT_STATUS.wait()));
}

/// 128 and the number of the first signal, if one has come.
pub fn exit_status() -> Option<u8> {
    EXIT_STATUS.get().copied()
}

fn install_handlers() {
    let pending = Arc::new(AtomicUsize::new(0));

    // Without the thread or a handler, a signal still ends the program.
    let watched = Arc::clone(&pending);
    let watcher = thread::Builder::new().spawn(move || respond(&watched));
    if watcher.is_err() {
        return;
    }
    for &signal in STOPPING_SIGNALS {
        if !is_ignored(signal) {
            signal_hook::flag::register_usize(signal, Arc::clone(&pending), signal as usize).ok();
        }
    }
}

fn respond(pending: &AtomicUsize) {
    let status = 128 + wait_for_signal(pending);
    EXIT_STATUS.get_or_init(|| status);
    WORK.cancel();

    thread::sleep(REPEAT_WINDOW);
    pending.store(0, Ordering::SeqCst);

    wait_for_signal(pending);
    WRITING.cancel();
    exit_after_grace(status);
}

fn wait_for_signal(pending: &AtomicUsize) -> u8 {
    loop {
        let signal = pending.swap(0, Ordering::SeqCst);
        if signal != 0 {
            return signal as u8;
        }
        thread::sleep(POLL_INTERVAL);
    }
}

fn exit_after_grace(status: u8) {
    thread::sleep(GRACE);
    process::exit(status.into());
}

/// Whether the program was started to outlive its terminal, as `nohup` does.
pub fn is_hangup_ignored() -> bool {
    #[cfg(unix)]
    return is_ignored(signal::SIGHUP);
    #[cfg(not(unix))]
    return false;
}

/// Whether the program was started with a signal ignored. Catching it would undo that.
///
/// Asking the system takes `unsafe`. But a child inherits an ignored signal, so this sees whether
/// a shell survives sending it to itself.
fn is_ignored(signal: c_int) -> bool {
    if !cfg!(unix) {
        return false;
    }
    let mut shell = process::Command::new("/bin/sh");
    shell.args(["-c", &format!("kill -{signal} $$")]);
    shell.status().is_ok_and(|status| status.success())
}
