//! Lab > Match.

use std::io::{self, Write};
use std::sync::Arc;

use super::ExperimentReport;
use super::trial::open_trial;
use crate::editor::dialogs::Dialog;
use crate::editor::jobs;
use crate::editor::library::{Library, LibrarySection, ShapeId};
use crate::editor::state::Editor;
use crate::engine::{Progress, fresh_seed};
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

pub(in crate::editor) fn offer(editor: &mut Editor) {
    let library = editor.library();
    let Some(shapes) = favorites(library) else {
        return;
    };
    let last = editor.experiments().match_form.clone();
    let mut form = last.unwrap_or_else(|| {
        Box::new(MatchForm {
            shapes,
            parameters: Match::new(fresh_seed()),
            trial: 1,
            revision: library.revision(),
        })
    });

    if form.revision != library.revision() {
        form.shapes = shapes;
        form.revision = library.revision();
    }
    form.parameters.rules = editor.front().board().rules();
    form.parameters.scoring = editor.preferences().scoring();
    editor.ask(Dialog::Match(form));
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

/// Plays a match. Its dialog stays open for the result.
pub(in crate::editor) fn play(editor: &mut Editor, form: Box<MatchForm>) {
    let parameters = form.parameters;
    let shapes = form.shapes.map(|id| editor.library().get(id).cloned());
    editor.ask(Dialog::Match(form));
    let [Some(first), Some(second)] = shapes else {
        return;
    };

    let play = move |progress: &Progress| {
        let first = first.read()?;
        let second = second.read()?;
        let tally = parameters.play([&first, &second], progress)?;
        Ok(MatchReport {
            parameters,
            shapes: [first, second],
            tally,
        })
    };
    jobs::start_on_all_cores(editor, "Playing", play, show_report);
}

fn show_report(editor: &mut Editor, report: MatchReport) {
    editor.experiments_mut().last_match = Some(Arc::new(report));
    if !matches!(editor.dialog(), Some(Dialog::Match(_))) {
        editor.say("The match is done. Lab > Match shows it.");
    }
}

/// Opens the start of the chosen trial of the match last played, in a tab.
pub(in crate::editor) fn watch(editor: &mut Editor, form: &MatchForm) {
    let Some(report) = editor.experiments().last_match.clone() else {
        return;
    };
    let [first, second] = &report.shapes;
    open_trial(editor, &report.parameters, [first, second], form.trial);
}
