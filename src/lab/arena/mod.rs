//! The Immigration Game of Peter Turney, "Symbiosis Promotes Fitness Improvements in the Game of
//! Life", *Artificial Life* 26(3), 2020: two seeds on a torus, scored by how much each grows.
//!
//! A [`Seed`] is a competing shape, and the [`Arena`] is the board that two seeds get. A [`Game`]
//! is one placement of them, and a [`GamePair`] is two games in which they swap strains.

mod game;
mod pairs;
mod seed;
#[cfg(test)]
mod tests;

pub use self::game::{Arena, Game};
pub use self::pairs::{GamePair, POINTS_A_PAIR, play};
pub use self::seed::Seed;
