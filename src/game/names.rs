//! Who is playing, by name.

use super::duel::Duel;
use crate::lab::SideNames;

pub const COMPUTER: &str = "Computer";

/// What the sides of a board are called, given the names of the people in its seats. The computer
/// keeps its side's name for as long as its duel shows.
pub fn side_names(mut people: [&str; 2], duel: Option<&Duel>) -> SideNames {
    if let Some((side, _)) = duel.and_then(|duel| duel.setup.computer) {
        people[side.index()] = COMPUTER;
    }
    SideNames::new(people)
}
