//! An editor with no window, threads or sockets, and a monkey to drive it.
//!
//! A `TestEditor` runs on a `FakePlatform`, whose simulations and jobs act only when told to. The
//! monkey sends it random input, and its `Audit` checks that no work is lost.

mod audit;
mod fake_connections;
mod fake_platform;
mod fake_room;
mod lab_monkey;
pub mod monkey;
mod test_editor;

#[cfg(test)]
pub use fake_connections::DEAD_LINK;
#[cfg(test)]
pub use test_editor::TestEditor;
