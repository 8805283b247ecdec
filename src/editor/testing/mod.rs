//! An editor with no window, threads or sockets, and a monkey to drive it.

mod audit;
mod fake_connections;
mod fake_host;
mod fake_platform;
pub mod monkey;
mod test_editor;

#[cfg(test)]
pub use fake_connections::DEAD_LINK;
#[cfg(test)]
pub use test_editor::TestEditor;
