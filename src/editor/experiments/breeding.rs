//! Breeding a champion from the editor, and what can be done with it.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::{ExperimentReport, analysis};
use crate::editor::dialogs::Dialog;
use crate::editor::document::Contents;
use crate::editor::error::EditorError;
use crate::editor::files::{self, FilePurpose};
use crate::editor::jobs;
use crate::editor::library::Shape;
use crate::editor::state::Editor;
use crate::engine::{Board, BoardError, Progress, fresh_seed};
use crate::lab::{Breeder, Breeding, EliteReport, spreadsheet};
use crate::pattern::Pattern;

#[derive(Clone, Debug)]
pub struct BreedForm {
    pub parameters: Breeding,
    /// Whether to breed an answer to the selection. It is `None` if nothing is selected.
    pub answers_selection: Option<bool>,
    /// The run last started.
    pub run: Option<Arc<BreedingRun>>,
}

/// What can be done with the best seed so far. Each stops the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChampionUse {
    PickUp,
    Watch,
    Save,
}

/// A run on another thread, which stops once no dialog holds this.
#[derive(Debug)]
pub struct BreedingRun {
    seed: u64,
    /// It lives as long as the job does.
    progress: Weak<Progress>,
    status: Arc<Mutex<BreedingStatus>>,
}

/// How a run stood at the end of its latest generation.
#[derive(Clone, Debug, Default)]
pub struct BreedingStatus {
    pub reports: Vec<EliteReport>,
    pub leader: Option<Shape>,
    /// The start of a game of the leader's.
    sample_game: Option<Board>,
}

impl BreedingRun {
    /// The share that is done, as long as it is running.
    pub fn fraction(&self) -> Option<f64> {
        let progress = self.progress.upgrade()?;
        if progress.is_cancelled() {
            return None;
        }
        Some(progress.fraction().unwrap_or(0.0))
    }

    pub fn stop(&self) {
        if let Some(progress) = self.progress.upgrade() {
            progress.cancel();
        }
    }

    pub fn status(&self) -> MutexGuard<'_, BreedingStatus> {
        lock(&self.status)
    }
}

impl ExperimentReport for BreedingRun {
    fn file_stem(&self) -> &'static str {
        "breeding"
    }

    fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
        // The window must not wait for the lock while the disk is written.
        let reports = self.status().reports.clone();
        let rows = reports.iter().map(|report| report.csv_row(self.seed));
        spreadsheet::write_csv(&EliteReport::CSV_HEADING, rows, output)
    }
}

impl Drop for BreedingRun {
    fn drop(&mut self) {
        self.stop();
    }
}

fn lock(status: &Mutex<BreedingStatus>) -> MutexGuard<'_, BreedingStatus> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

impl BreedForm {
    pub fn is_running(&self) -> bool {
        self.run.as_ref().and_then(|run| run.fraction()).is_some()
    }

    pub fn leader(&self) -> Option<Shape> {
        self.run.as_ref()?.status().leader.clone()
    }

    fn stop(&self) {
        if let Some(run) = &self.run {
            run.stop();
        }
    }
}

pub fn offer(editor: &mut Editor) {
    let mut parameters = Breeding::new(fresh_seed());
    parameters.rules = editor.front().board().rules();
    editor.ask(Dialog::Breed(Box::new(BreedForm {
        parameters,
        answers_selection: editor.front().selection().map(|_| true),
        run: None,
    })));
}

/// Starts a run. Its dialog stays open to show it.
pub fn start(editor: &mut Editor, mut form: Box<BreedForm>) {
    keep_leader(editor, &form);

    let mut opponent = None;
    if form.answers_selection == Some(true)
        && let Some(area) = editor.front().selection()
    {
        opponent = Some((area, editor.front_mut().fetch_in_view()));
    }

    let mut parameters = form.parameters.clone();
    let status = Arc::<Mutex<BreedingStatus>>::default();
    let shown = status.clone();
    let work = move |progress: &Progress| -> Result<(), EditorError> {
        if let Some((area, fetch)) = opponent {
            let board = fetch.wait_for_area(area, progress)?;
            let cells = board.world.live_in(area).normalized();
            parameters.against = vec![Pattern::from_layer(cells).with_name("Selection")];
        }
        Ok(breed(parameters, &shown, progress)?)
    };
    let work_until_stopped = move |progress: &Progress| match work(progress) {
        Err(_) if progress.is_cancelled() => Ok(()),
        outcome => outcome,
    };
    let progress = jobs::start_unseen(editor, work_until_stopped, |editor, outcome| {
        if let Err(error) = outcome {
            editor.fail(error);
        }
    });

    form.run = Some(Arc::new(BreedingRun {
        seed: form.parameters.seed,
        progress,
        status,
    }));
    editor.ask(Dialog::Breed(form));
}

fn breed(
    parameters: Breeding,
    shown: &Mutex<BreedingStatus>,
    progress: &Progress,
) -> Result<(), BoardError> {
    let mut breeder = Breeder::new(parameters)?;
    while let Some(report) = breeder.next_generation(progress)? {
        let best = breeder.elite()?.into_iter().next();
        let leader = best.and_then(|shape| Shape::loaded(Arc::new(shape), None));
        let sample_game = breeder.exhibition()?;

        let mut status = lock(shown);
        // The leader that was shown when the user stopped is the one that they mean.
        progress.check()?;
        status.reports.push(report);
        status.leader = leader;
        status.sample_game = sample_game;
    }
    Ok(())
}

/// Stops the run, and puts its best seed in the library.
pub fn keep_leader(editor: &mut Editor, form: &BreedForm) {
    form.stop();
    if let Some(leader) = form.leader() {
        files::add_shape(editor, leader);
    }
}

pub fn use_leader(editor: &mut Editor, form: Box<BreedForm>, usage: ChampionUse) {
    form.stop();
    let Some(leader) = form.leader() else {
        return;
    };
    match usage {
        ChampionUse::PickUp => analysis::take_find(editor, leader),
        ChampionUse::Watch => watch(editor, &form),
        ChampionUse::Save => {
            editor.ask(Dialog::Breed(form));
            files::pick(editor, FilePurpose::Champion, None);
        }
    }
}

fn watch(editor: &mut Editor, form: &BreedForm) {
    keep_leader(editor, form);
    let Some(run) = &form.run else {
        return;
    };
    let Some(board) = run.status().sample_game.clone() else {
        return;
    };

    let contents = Contents {
        has_chosen_grid: true,
        ..Contents::new(Box::new(board)).named("Champion's Fight")
    };
    if editor.add_tab(contents, Some(editor.front().id())) {
        editor.say("User 1 is the champion. In the arena, the strain that grows more wins.");
    }
}
