//! One board shared by browsers and editors: the protocol, the room, the server and the client.

mod client;
mod connection;
mod gate;
mod link;
mod orders;
pub mod protocol;
mod room;
mod seats;
mod server;
mod session;
#[cfg(test)]
mod tests;
pub mod tiles;

pub use client::{Client, ClientEvent};
pub use link::Link;
pub use server::{Server, ServerOptions};
