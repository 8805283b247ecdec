//! The window: turns events into commands, and the editor's state into pictures.

mod app;
mod autosave;
mod connector;
mod error;
mod events;
mod file_dialog;
mod file_watcher;
mod folders;
mod graphics;
#[cfg(any(windows, target_os = "macos", test))]
mod native_menu;
#[cfg(any(windows, target_os = "macos"))]
mod os;
mod priority;
mod settings;
mod start;
mod surface;
mod thumbnail;
mod ui;

pub use error::WindowFailure;
pub use start::run;
