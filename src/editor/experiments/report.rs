//! What the reports of all experiments have in common.

use std::fmt::Debug;
use std::io::{self, Write};

use crate::editor::document::Contents;
use crate::engine::BoardError;
use crate::lab::Match;
use crate::pattern::Pattern;

/// Which page of an experiment's dialog is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Parameters,
    Results,
}

/// Results that can be exported.
pub trait ExperimentReport: Debug + Send + Sync {
    /// The name to propose for the file, without an extension.
    fn file_stem(&self) -> &'static str;

    fn write_csv(&self, output: &mut dyn Write) -> io::Result<()>;
}

/// The start of one game of an experiment, to be opened in a tab.
pub struct WatchedGame {
    pub contents: Contents,
    /// What the status line says of it.
    pub caption: String,
}

impl WatchedGame {
    /// A trial of a match, counted from 1.
    pub fn of_trial(
        parameters: &Match,
        shapes: [&Pattern; 2],
        trial: u64,
    ) -> Result<Self, BoardError> {
        let number = trial.clamp(1, parameters.games());
        let board = parameters.trial(shapes, number - 1)?;

        // In the second trial of a pair, the shapes have swapped strains.
        let mut names = shapes.map(Pattern::name);
        if number.is_multiple_of(2) {
            names.reverse();
        }
        let [one, two] = names;
        Ok(Self {
            contents: Contents::of_game(board, &format!("Trial {number}")),
            caption: format!("Trial {number}: User 1 is {one}, and User 2 is {two}."),
        })
    }
}
