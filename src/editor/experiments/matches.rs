//! Lab > Match.

use std::io::{self, Write};
use std::sync::Arc;

use super::report::{ExperimentReport, WatchedGame};
use crate::editor::jobs::Job;
use crate::editor::library::{Library, LibrarySection, ShapeId};
use crate::engine::{BoardError, fresh_seed};
use crate::lab::{Match, Tally, distinct_names};
use crate::pattern::Pattern;

/// These play a match unless the user has opened shapes of their own.
const USUAL_CONTESTANTS: [&str; 2] = ["Acorn", "R-pentomino"];

#[derive(Clone, Debug)]
pub struct MatchForm {
    pub shapes: [ShapeId; 2],
    pub parameters: Match,
    /// The trial to watch, counted from 1.
    pub trial: u64,
    /// That of the library when the shapes were chosen.
    revision: u64,
}

#[derive(Debug)]
pub struct MatchReport {
    pub parameters: Match,
    pub shapes: [Arc<Pattern>; 2],
    pub tally: Tally,
}

impl MatchReport {
    pub fn names(&self) -> Vec<String> {
        let [first, second] = &self.shapes;
        distinct_names(&[first.name(), second.name()])
    }

    /// The trial that the form has chosen.
    pub(in crate::editor) fn trial(&self, form: &MatchForm) -> Result<WatchedGame, BoardError> {
        let [first, second] = &self.shapes;
        WatchedGame::of_trial(&self.parameters, [first, second], form.trial)
    }
}

impl ExperimentReport for MatchReport {
    fn file_stem(&self) -> &'static str {
        "match"
    }

    fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
        self.tally
            .write_csv(&self.names(), self.parameters.seed, output)
    }
}

impl MatchForm {
    /// The form as the user left it, with other shapes if the library has changed since.
    pub(super) fn after(last: Option<&Self>, library: &Library) -> Option<Self> {
        let shapes = favorites(library)?;
        let mut form = last.cloned().unwrap_or_else(|| Self {
            shapes,
            parameters: Match::new(fresh_seed()),
            trial: 1,
            revision: library.revision(),
        });
        if form.revision != library.revision() {
            form.shapes = shapes;
            form.revision = library.revision();
        }
        Some(form)
    }

    pub(super) fn job(&self, library: &Library) -> Option<Job<MatchReport>> {
        let parameters = self.parameters;
        let first = library.get(self.shapes[0])?.clone();
        let second = library.get(self.shapes[1])?.clone();

        let job = Job::new("Playing", move |progress, files| {
            let first = first.read(files)?;
            let second = second.read(files)?;
            let tally = parameters.play([&first, &second], progress)?;
            Ok(MatchReport {
                parameters,
                shapes: [first, second],
                tally,
            })
        });
        Some(job.on_all_cores())
    }
}

fn favorites(library: &Library) -> Option<[ShapeId; 2]> {
    let mut favorites = Vec::new();
    for (id, shape) in library.contestants() {
        let is_own = id.section() == LibrarySection::Opened && shape.pattern().is_some();
        if is_own || USUAL_CONTESTANTS.contains(&shape.name()) {
            favorites.push(id);
        }
    }
    favorites.first_chunk().copied()
}
