//! Console events on Windows, under the numbers of the signals that they stand for.

use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};

const CTRL_C_EVENT: u32 = 0;
const CTRL_BREAK_EVENT: u32 = 1;
const CTRL_LOGOFF_EVENT: u32 = 5;

static EVENTS: OnceLock<Sender<u8>> = OnceLock::new();

/// Takes over the events that stop a program, and gives the number of each as it comes.
#[allow(unsafe_code)]
pub fn listen() -> io::Result<Receiver<u8>> {
    // SAFETY: the standard library has no such call. It only keeps a pointer to a function, which
    // lives as long as the program.
    unsafe extern "system" {
        safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, adds: i32) -> i32;
    }

    let (sender, receiver) = mpsc::channel();
    EVENTS.get_or_init(|| sender);
    if SetConsoleCtrlHandler(handle_event, 1) == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(receiver)
}

/// Windows calls this on a thread of its own, and takes 1 to mean that the event was handled.
extern "system" fn handle_event(event: u32) -> i32 {
    let signal = match event {
        CTRL_C_EVENT => SIGINT,
        CTRL_BREAK_EVENT => SIGBREAK,
        // A service is told of every user's logoff, which is no reason to stop.
        CTRL_LOGOFF_EVENT => return 0,
        _ => SIGTERM,
    };
    let is_delivered = EVENTS
        .get()
        .is_some_and(|events| events.send(signal as u8).is_ok());

    // After a close or a shutdown, the process ends as this returns, or else in five seconds.
    if is_delivered && signal == SIGTERM {
        loop {
            thread::park();
        }
    }
    is_delivered.into()
}
