//! Questions about strains: who wins, what repeats, and who needs whom.

mod duel;
mod explain;
pub(crate) mod matches;
pub(crate) mod opponent;
mod period;
mod relationship;
pub(crate) mod tournament;
mod verdict;

pub(crate) use duel::{Duel, DuelKind, DuelSetup, Level, Move, Phase};
pub(crate) use explain::{explain, upcoming};
pub use matches::{Match, Tally};
pub(crate) use opponent::{choose_army, choose_move};
pub use period::{Period, period};
pub(crate) use relationship::{Colorings, runs_of};
pub use relationship::{Relationship, mutualists, relationship};
pub use verdict::{Ending, Scoring, Verdict, contest};
pub(crate) use verdict::{Referee, user_name};
