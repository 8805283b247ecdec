//! The editor's console window on Windows.
//!
//! `duolife.exe` is a console program, because a shell neither waits for any other kind nor sees
//! its exit status. So Windows opens a console for it when it is started from Explorer. The
//! manifest's `consoleAllocationPolicy` turns that off from Windows 11 24H2 on, and on earlier
//! versions the editor closes the console itself.

use std::io::{self, IsTerminal};
use std::os::windows::io::RawHandle;
use std::ptr;

const STD_INPUT_HANDLE: u32 = -10_i32 as u32;
const STD_OUTPUT_HANDLE: u32 = -11_i32 as u32;
const STD_ERROR_HANDLE: u32 = -12_i32 as u32;

// The standard library has none of these calls.
#[allow(unsafe_code)]
unsafe extern "system" {
    fn GetConsoleProcessList(processes: *mut u32, capacity: u32) -> u32;
    fn FreeConsole() -> i32;
    fn SetStdHandle(stream: u32, handle: RawHandle) -> i32;
}

/// Closes the console, unless a shell or another program is using it too.
///
/// This resets the handlers of console events, so call it before signals are caught.
#[allow(unsafe_code)]
pub fn close_unless_shared() -> io::Result<()> {
    if attached_processes() != 1 {
        return Ok(());
    }

    let streams = [
        (STD_INPUT_HANDLE, io::stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    for (stream, is_console) in streams {
        // The console's handles are about to close, and a file could then get the same number.
        // SAFETY: null is how Windows marks a missing stream, and the standard library allows it.
        if is_console && unsafe { SetStdHandle(stream, ptr::null_mut()) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }

    // SAFETY: no standard stream refers to the console anymore.
    if unsafe { FreeConsole() } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// How many processes use this one's console, or 0 if it has none.
#[allow(unsafe_code)]
fn attached_processes() -> u32 {
    let mut process_id = 0;
    // SAFETY: there is room for the one id that it may write. It returns the full count anyway.
    unsafe { GetConsoleProcessList(&mut process_id, 1) }
}
