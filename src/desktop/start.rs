//! Starting the event loop.

use std::panic::{self, AssertUnwindSafe};
use std::thread;

use winit::event_loop::EventLoop;

use super::app::App;
use super::error::{DesktopError, WindowFailure};
use super::events::{EventSender, UserEvent};
use super::priority::lower_priority;
use crate::editor::Launch;

/// Runs the editor until it is closed, or until `wait_for_signal` returns.
pub fn run(launch: Launch, wait_for_signal: fn()) -> Result<(), WindowFailure> {
    let outcome = run_app(launch, wait_for_signal).map_err(WindowFailure::from);

    // When Explorer starts the editor, there is no console to print to.
    #[cfg(windows)]
    if let Err(failure) = &outcome
        && !std::io::IsTerminal::is_terminal(&std::io::stderr())
    {
        rfd::MessageDialog::new()
            .set_title("Duolife")
            .set_description(failure.to_string())
            .show();
    }
    outcome
}

fn run_app(launch: Launch, wait_for_signal: fn()) -> Result<(), DesktopError> {
    let event_loop = build_event_loop().ok_or_else(display_error)?;
    rayon::spawn_broadcast(|_| lower_priority());

    let events = EventSender::new(event_loop.create_proxy());
    let sender = events.clone();
    thread::Builder::new().spawn(move || {
        wait_for_signal();
        sender.send(UserEvent::Stop);
    })?;

    let mut app = App::new(launch, events)?;
    event_loop.run_app(&mut app)?;
    app.finish()
}

fn build_event_loop() -> Option<EventLoop<UserEvent>> {
    let mut builder = EventLoop::with_user_event();
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);

    // Where a system library is missing, winit panics instead of failing. That is no bug of ours,
    // so the usual hook, which asks for a report, is set aside.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| tracing::error!("winit {panic}")));
    let built = panic::catch_unwind(AssertUnwindSafe(|| builder.build()));
    panic::set_hook(hook);

    match built {
        Ok(Ok(event_loop)) => Some(event_loop),
        Ok(Err(error)) => {
            tracing::error!("no event loop: {error}");
            None
        }
        // The hook has logged it.
        Err(_) => None,
    }
}

fn display_error() -> DesktopError {
    if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        DesktopError::UnreachableDisplay
    } else {
        DesktopError::NoDisplay
    }
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}
