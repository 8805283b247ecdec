//! The `duolife` program.

// The editor must not open a console on Windows.
#![cfg_attr(all(windows, feature = "desktop"), windows_subsystem = "windows")]

/// A windowed program has no console, so it prints to the one that started it, if any.
#[cfg(all(windows, feature = "desktop"))]
#[allow(unsafe_code)]
fn attach_console() {
    const PARENT_PROCESS: u32 = u32::MAX;
    // SAFETY: the standard library has no such call. It takes a number and touches no memory.
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
    }
    AttachConsole(PARENT_PROCESS);
}

fn main() -> std::process::ExitCode {
    #[cfg(all(windows, feature = "desktop"))]
    attach_console();
    duolife::__main(std::env::args_os())
}
