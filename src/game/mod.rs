//! Duels, and the computer opponent.

mod army;
mod duel;
mod error;
mod moves;
mod names;
mod opponent;
mod setup;
#[cfg(test)]
mod tests;

pub use army::choose_army;
pub use duel::{Duel, Phase};
pub use error::DuelError;
pub use moves::Move;
pub use names::side_names;
pub use opponent::choose_move;
pub use setup::{DuelKind, DuelSetup, Level};
