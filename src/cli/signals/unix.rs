//! Signals on Unix.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::sync::mpsc::{self, Receiver};
use std::{io, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// Catches the signals that stop a program, and gives the number of each as it comes.
pub fn listen() -> io::Result<Receiver<u8>> {
    let stopping = [SIGINT, SIGTERM, SIGHUP].into_iter();
    let mut signals = Signals::new(stopping.filter(|&signal| !is_ignored(signal)))?;

    let (sender, receiver) = mpsc::channel();
    let forward_each = move || {
        for signal in &mut signals {
            if sender.send(signal as u8).is_err() {
                return;
            }
        }
    };
    thread::Builder::new().spawn(forward_each)?;
    Ok(receiver)
}

/// Whether the program was started with a signal ignored, as under `nohup`. Catching it would undo
/// that.
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: only this call tells a signal's disposition. With no new action it changes nothing,
    // and it writes only to `action`, for which all zeros are valid if it fails.
    let action = unsafe {
        libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    action.sa_sigaction == libc::SIG_IGN
}
