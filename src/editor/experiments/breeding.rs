//! Breeding a champion from the editor, and what can be done with it.

use std::io::{self, Write};
use std::sync::{Arc, Weak};

use parking_lot::{Mutex, MutexGuard};

use super::report::{ExperimentReport, WatchedGame};
use crate::editor::document::{Contents, Document};
use crate::editor::jobs::Job;
use crate::editor::library::Shape;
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
        self.status.lock()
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

impl BreedForm {
    pub(in crate::editor) fn new(document: &Document) -> Self {
        let mut parameters = Breeding::new(fresh_seed());
        parameters.rules = document.board().rules();
        Self {
            parameters,
            answers_selection: document.selection().map(|_| true),
            run: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.run.as_ref().and_then(|run| run.fraction()).is_some()
    }

    pub fn leader(&self) -> Option<Shape> {
        self.run.as_ref()?.status().leader.clone()
    }

    pub(in crate::editor) fn stop(&self) {
        if let Some(run) = &self.run {
            run.stop();
        }
    }

    /// Makes a new run the form's, and gives its job.
    pub(in crate::editor) fn start(&mut self, document: &mut Document) -> Job<()> {
        let mut opponent = None;
        if self.answers_selection == Some(true)
            && let Some(area) = document.selection()
        {
            opponent = Some((area, document.fetch_in_view()));
        }

        let mut parameters = self.parameters.clone();
        let status = Arc::<Mutex<BreedingStatus>>::default();
        let shown = status.clone();
        let job = Job::hidden(move |progress, _| {
            if let Some((area, fetch)) = opponent {
                let board = fetch.wait_for_area(area, progress)?;
                let cells = board.world.live_in(area).normalized();
                parameters.against = vec![Pattern::from_layer(cells).with_name("Selection")];
            }
            Ok(breed(parameters, &shown, progress)?)
        });

        self.run = Some(Arc::new(BreedingRun {
            seed: self.parameters.seed,
            progress: job.progress(),
            status,
        }));
        job
    }

    /// A game of the best seed so far.
    pub(in crate::editor) fn sample_game(&self) -> Option<WatchedGame> {
        let board = self.run.as_ref()?.status().sample_game.clone()?;
        let caption = "User 1 is the champion. In the arena, the strain that grows more wins.";
        Some(WatchedGame {
            contents: Contents::of_game(board, "Champion's Fight"),
            caption: caption.into(),
        })
    }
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

        let mut status = shown.lock();
        // The leader that was shown when the user stopped is the one that they mean.
        progress.check()?;
        status.reports.push(report);
        status.leader = leader;
        status.sample_game = sample_game;
    }
    Ok(())
}
