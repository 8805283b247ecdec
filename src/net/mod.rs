//! Boards shared by browsers and editors: the protocol, the server and the editor's client.

mod client;
mod link;
mod protocol;
mod server;
#[cfg(test)]
mod tests;
pub mod tiles;

pub use client::join;
pub use link::{Link, LinkError};
pub use server::{InitialRoom, Server, ServerError, ServerOptions, Store, StoreError, host};
