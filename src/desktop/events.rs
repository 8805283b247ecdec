//! What other threads tell the event loop.

use std::path::PathBuf;
use std::sync::Arc;

use egui_winit::accesskit_winit;
use winit::event_loop::EventLoopProxy;

use crate::editor::{FileRequest, FileState, FinishedJob, OwnFile};
use crate::session::Wake;

/// Puts a line in the status line, from any thread.
pub type StatusReporter = Arc<dyn Fn(String) + Send + Sync>;

pub enum UserEvent {
    /// A session or the autosaver has something new, which the event loop will find by polling.
    Wake,
    JobFinished(FinishedJob),
    /// A file dialog has closed. There are no paths if it was cancelled.
    Picked(FileRequest, Vec<PathBuf>),
    /// The system has no file dialog.
    CannotPick(FileRequest),
    /// A tab's file is no longer in the state that the tab knows of.
    FileState(OwnFile, FileState),
    /// The system has asked the program to stop.
    Stop,
    /// Something for the status line.
    Status(String),
    Accessibility(accesskit_winit::WindowEvent),
    #[cfg(any(windows, target_os = "macos"))]
    MenuItem(muda::MenuId),
}

impl From<accesskit_winit::Event> for UserEvent {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Accessibility(event.window_event)
    }
}

#[derive(Clone)]
pub struct EventSender(EventLoopProxy<UserEvent>);

impl EventSender {
    pub fn new(proxy: EventLoopProxy<UserEvent>) -> Self {
        Self(proxy)
    }

    pub fn send(&self, event: UserEvent) {
        // Once the window has closed, there is nothing left to do.
        self.0.send_event(event).ok();
    }

    pub fn proxy(&self) -> EventLoopProxy<UserEvent> {
        self.0.clone()
    }

    pub fn reporter(&self) -> StatusReporter {
        let events = self.clone();
        Arc::new(move |message| events.send(UserEvent::Status(message)))
    }

    pub fn waker(&self) -> Wake {
        let events = self.clone();
        Arc::new(move || events.send(UserEvent::Wake))
    }
}
