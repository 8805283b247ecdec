//! What visitors may use of a server.

pub mod capacity;
pub mod patterns;
pub mod rate;
pub mod simulation;
pub mod transfers;
