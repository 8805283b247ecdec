//! An editor with no window, threads or sockets, and a monkey to drive it.

mod audit;
mod hosts_seat;
pub mod monkey;
mod rig;
mod stations;

#[cfg(test)]
pub use rig::TestEditor;
#[cfg(test)]
pub use stations::DEAD_LINK;
