//! The experiments, by the questions that they answer.

use crate::lab::AnyRun;
use crate::lab::tournament::Competition;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Analysis,
    Mutualists,
    Match,
    Tournament,
    Sweep,
    /// A sweep of rules against rules.
    Species,
    Census,
    Breeding,
}

impl Question {
    pub const ALL: [Self; 8] = [
        Self::Analysis,
        Self::Mutualists,
        Self::Match,
        Self::Tournament,
        Self::Sweep,
        Self::Species,
        Self::Census,
        Self::Breeding,
    ];

    pub fn of(run: &AnyRun) -> Self {
        match run {
            AnyRun::Analysis(_) => Self::Analysis,
            AnyRun::Mutualists(_) => Self::Mutualists,
            AnyRun::Tournament(run) => match run.parameters().competition {
                Competition::Match => Self::Match,
                Competition::Tournament => Self::Tournament,
            },
            AnyRun::Sweep(run) if run.parameters().second_rules.is_empty() => Self::Sweep,
            AnyRun::Sweep(_) => Self::Species,
            AnyRun::Census(_) => Self::Census,
            AnyRun::Breeding(_) => Self::Breeding,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Analysis => "What is it? Do they help each other?",
            Self::Mutualists => "Which colorings need each other?",
            Self::Match => "Which shape wins?",
            Self::Tournament => "Which of many shapes is best?",
            Self::Sweep => "Which settings change who wins?",
            Self::Species => "Which rule beats which?",
            Self::Census => "Which objects arise?",
            Self::Breeding => "What can evolution find?",
        }
    }

    /// It begins with the experiment's name, as the manual and the command line have it.
    pub fn about(self) -> &'static str {
        match self {
            Self::Analysis => {
                "Analyze: name the selection or the board, and run each strain with and without the other"
            }
            Self::Mutualists => {
                "Mutualists: color these cells so that neither strain lasts without the other"
            }
            Self::Match => {
                "Match: play two shapes against each other many times, and count the wins"
            }
            Self::Tournament => "Tournament: play every shape against every other, and rank them",
            Self::Sweep => "Sweep: play the same random soups under different settings",
            Self::Species => {
                "Sweep: play each of User 1's rules against each of User 2's, in random soups"
            }
            Self::Census => "Census: count the objects that this board or many soups settle into",
            Self::Breeding => "Breed: evolve a champion, or two strains that gain from each other",
        }
    }

    /// Whether it has nothing to ask but the board, and so begins as soon as it is chosen.
    pub fn needs_only_the_board(self) -> bool {
        matches!(self, Self::Analysis | Self::Mutualists)
    }
}
