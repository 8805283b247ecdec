//! Questions about strains: who wins, what repeats, and who needs whom.

mod duel;
mod explain;
pub mod matches;
mod opponent;
mod period;
mod relationship;
mod seam;
pub mod tournament;
mod verdict;

pub use duel::{Duel, DuelKind, DuelSetup, Level, Move, Phase};
pub use explain::{explain, upcoming};
pub use matches::{Match, Tally};
pub use opponent::{choose_army, choose_move};
pub use period::{Period, period};
pub use relationship::{Colorings, runs_of};
pub use relationship::{Relationship, mutualists, relationship};
pub use seam::gathered;
pub use verdict::{Ending, Scoring, Verdict, contest};
pub use verdict::{Referee, user_name};
