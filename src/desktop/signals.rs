//! The signals with which a system asks the editor to stop, as at logout or shutdown.

use std::ffi::c_int;
use std::{io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::events::{EventSender, UserEvent};

/// From now on, such a signal comes to the event loop instead of ending the program. Under `nohup`,
/// SIGHUP is ignored already and has to stay so.
pub fn forward(messenger: EventSender, is_hangup_ignored: bool) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    if !is_hangup_ignored {
        signals.add_signal(SIGHUP)?;
    }
    let forward_each = move || {
        for signal in &mut signals {
            messenger.send(UserEvent::Signal(signal));
        }
    };
    thread::Builder::new()
        .name("signals".into())
        .spawn(forward_each)?;
    Ok(())
}

/// Ends the program as the signal would have, so that whoever sent it sees the usual status.
pub fn die_of(signal: c_int) -> io::Result<()> {
    signal_hook::low_level::emulate_default_handler(signal)
}
