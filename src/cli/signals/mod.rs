//! The ways in which a system asks a program to stop: Ctrl+C, SIGTERM, SIGHUP and the like.
//!
//! The first signal stops the work, so that what it reached can be written. A later one gives up
//! the writing too. Every command, the server and the editor receive signals here.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::sync::{LazyLock, Once, OnceLock};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use crate::engine::Progress;

/// `timeout`, systemd and a closing terminal each send two signals, which mean one request.
const REPEAT_WINDOW: Duration = Duration::from_secs(1);
/// How long the program gets to clean up before it is ended regardless.
const GRACE_PERIOD: Duration = Duration::from_secs(2);

/// Canceled by the first signal. A process has one set of handlers, so all its work shares this.
pub static WORK: LazyLock<Progress> = LazyLock::new(Progress::default);
/// Canceled by a later signal.
pub static WRITING: LazyLock<Progress> = LazyLock::new(Progress::default);

/// 128 and the number of the first signal.
static SIGNAL_STATUS: OnceLock<u8> = OnceLock::new();
/// Whether a signal is how the program is meant to end, as it is for a server.
static IS_NORMAL_END: AtomicBool = AtomicBool::new(false);

/// From now on, a signal cancels [`WORK`] instead of ending the program.
pub fn catch() {
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(|| {
        if let Err(error) = install_handlers() {
            tracing::warn!("a signal will end the program at once: {error}");
        }
    });
}

/// As [`catch`], but for work with nothing to write, which is ended if it does not stop by itself.
pub fn catch_with_deadline() {
    catch();
    thread::spawn(|| exit_after_grace_period(*SIGNAL_STATUS.wait()));
}

/// As [`catch`], for a program that runs until a signal. That is no failure, and no later signal
/// cuts its last save short.
#[cfg(feature = "net")]
pub fn catch_as_normal_end() {
    IS_NORMAL_END.store(true, Ordering::SeqCst);
    catch();
}

/// Blocks until the first signal, which may have come already.
#[cfg(any(feature = "net", feature = "desktop"))]
pub fn wait() {
    SIGNAL_STATUS.wait();
    tracing::info!("asked to stop");
}

/// The status that the program has to exit with, if a signal has interrupted it.
pub fn exit_status() -> Option<u8> {
    let status = SIGNAL_STATUS.get().copied();
    status.filter(|_| !IS_NORMAL_END.load(Ordering::SeqCst))
}

fn install_handlers() -> io::Result<()> {
    let signals = system::listen()?;
    thread::Builder::new()
        .name("signals".into())
        .spawn(move || respond(&signals))?;
    Ok(())
}

fn respond(signals: &Receiver<u8>) {
    let Ok(first) = signals.recv() else {
        return;
    };
    let first_arrived = Instant::now();
    let status = *SIGNAL_STATUS.get_or_init(|| 128 + first);
    WORK.cancel();

    for _ in signals {
        let is_new_request = first_arrived.elapsed() >= REPEAT_WINDOW;
        if is_new_request && !IS_NORMAL_END.load(Ordering::SeqCst) {
            WRITING.cancel();
            exit_after_grace_period(status);
        }
    }
}

fn exit_after_grace_period(status: u8) {
    thread::sleep(GRACE_PERIOD);
    process::exit(status.into());
}
