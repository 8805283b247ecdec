//! Checks that whatever the user drew can be had back from a file or a recovery, unless they
//! agreed to lose it: not just the present cells, but the start and every edit.
//!
//! It asks the editor nothing. It goes by the simulations themselves, the files on disk, and the
//! answers that were given.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use super::fake_connections::{FakeConnector, FakeWorker, SharedFakeWorker};
use crate::engine::{Point, Progress, Strain};
use crate::pattern::Pattern;
use crate::simulation::{DuelSnapshot, Recording};
use crate::world::World;

type Cells = Vec<(Point, Strain)>;

/// The start of a run and each later edit, with its generation.
struct Work(Vec<(u64, Cells)>);

impl Work {
    fn of(recording: &Recording) -> Self {
        let worlds = recording.edits().iter().map(|edit| &*edit.world);
        Self(
            worlds
                .map(|world| (world.generation(), cells_of(world)))
                .collect(),
        )
    }

    fn in_file(pattern: &Pattern) -> Self {
        let recording = Recording::read(pattern, &Progress::default());
        match recording.expect("the editor has written the history") {
            Some(recording) => Self::of(&recording),
            None => Self(vec![(pattern.record().generation, shape_of(pattern))]),
        }
    }

    fn includes(&self, other: &Self) -> bool {
        other.0.iter().all(|edit| self.0.contains(edit))
    }
}

#[derive(Default)]
pub struct Audit {
    boards: Vec<AuditedBoard>,
    /// What the files hold, and what any held whose replacement the editor has yet to hear of.
    files: Vec<Work>,
    /// How many of those, from the first, may have been replaced.
    old_files: usize,
    /// How many boards with edits have left memory in each of the allowed ways.
    pub saved: u64,
    pub given_up: u64,
    pub handed_over: u64,
}

struct AuditedBoard {
    worker: SharedFakeWorker,
    /// For a guest, who is sent no history, the revisions whose cells have been seen in a file.
    saved: Vec<u64>,
    /// The revision that the user agreed to lose.
    given_up: Option<u64>,
    /// Whether it began as the copy of a shared board that a guest had edited.
    holds_guests_edits: bool,
}

impl Audit {
    /// Notes that the user has agreed to lose this worker's board as it is now.
    pub fn note_consent(&mut self, worker: &SharedFakeWorker) {
        worker.borrow_mut().deliver();
        let revision = worker.borrow().simulation.snapshot().board.revision;
        for audited in &mut self.boards {
            if Rc::ptr_eq(&audited.worker, worker) {
                audited.given_up = Some(revision);
            }
        }
    }

    /// Notes what the files of the folder hold, now that a job may have written one.
    pub fn note_files(&mut self, folder: &Path) {
        self.old_files = self.files.len();
        let mut shapes = Vec::new();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if let Ok(pattern) = Pattern::open(entry.path()) {
                self.files.push(Work::in_file(&pattern));
                shapes.push(shape_of(&pattern));
            }
        }

        for audited in &mut self.boards {
            for snapshot in &audited.worker.borrow().fetched {
                let seen = snapshot.visible_to(Some(Strain::Second));
                if shapes.contains(&cells_of(&*seen.board.world)) {
                    audited.saved.push(snapshot.board.revision);
                }
            }
        }
    }

    /// Notes that the editor has heard from the job, and so answers for any file that it replaced.
    pub fn forget_old_files(&mut self) {
        self.files.drain(..self.old_files);
        self.old_files = 0;
    }

    /// Checks that a crash would cost nothing of a worker's board.
    ///
    /// # Panics
    /// When neither `autosaved` nor a file has all of it.
    pub fn check_crash(&self, worker: &SharedFakeWorker, autosaved: Option<&Recording>) {
        if let Some(autosaved) = autosaved {
            let snapshot = worker.borrow().simulation.snapshot();
            let work = Work::of(&snapshot.recording());
            assert!(
                Work::of(autosaved).includes(&work),
                "an autosave lacks an edit"
            );
            assert_eq!(autosaved.duel(), snapshot.duel_status.duel.as_ref());
            return;
        }
        for audited in &self.boards {
            if Rc::ptr_eq(&audited.worker, worker)
                && let AuditResult::Lost(board) = audited.result(&self.files)
            {
                panic!("an edit is in no file and has no autosave: {board}");
            }
        }
    }

    /// Lets go of what was fetched, once no job can be about to write it.
    pub fn forget_fetched(&self) {
        for audited in &self.boards {
            audited.worker.borrow_mut().fetched.clear();
        }
    }

    /// Checks each board that the editor has dropped since the last call.
    ///
    /// # Panics
    /// When an edit has been lost.
    pub fn check_closed(&mut self, connector: &FakeConnector) {
        let known = self.boards.len();
        self.add_new_boards(connector);

        let mut index = 0;
        let mut newcomers = self.boards.len() - known;
        while index < self.boards.len() {
            if !self.boards[index].worker.borrow().is_closed {
                index += 1;
                continue;
            }
            let audited = self.boards.remove(index);
            newcomers = newcomers.min(self.boards.len());
            if self.hand_over(&audited, newcomers) {
                self.handed_over += 1;
            } else {
                self.count(audited.result(&self.files));
            }
        }
        connector.forget_closed();
    }

    /// Checks every board, as quitting drops them all.
    ///
    /// # Panics
    /// When an edit would be lost.
    pub fn check_all(&mut self) {
        let results: Vec<AuditResult> = self
            .boards
            .iter()
            .map(|audited| audited.result(&self.files))
            .collect();
        for result in results {
            self.count(result);
        }
    }

    fn count(&mut self, result: AuditResult) {
        match result {
            AuditResult::NothingToLose => {}
            AuditResult::Saved => self.saved += 1,
            AuditResult::GivenUp => self.given_up += 1,
            AuditResult::Lost(board) => {
                panic!("an edit was lost, neither saved nor given up: {board}")
            }
        }
    }

    fn add_new_boards(&mut self, connector: &FakeConnector) {
        for worker in connector.all() {
            let mut known = self.boards.iter();
            if !known.any(|audited| Rc::ptr_eq(&audited.worker, &worker)) {
                self.boards.push(AuditedBoard {
                    worker,
                    saved: Vec::new(),
                    given_up: None,
                    holds_guests_edits: false,
                });
            }
        }
    }

    /// Whether a guest's board lives on in one of the newest workers, which then answers for it.
    fn hand_over(&mut self, guest: &AuditedBoard, newcomers: usize) -> bool {
        let worker = guest.worker.borrow();
        let revision = worker.simulation.snapshot().board.revision;
        if !worker.is_remote() || revision == 0 {
            return false;
        }
        for audited in self.boards.iter_mut().rev().take(newcomers) {
            let copy = audited.worker.borrow().simulation.snapshot();
            if was_copied(&worker, revision, &copy) {
                audited.holds_guests_edits = true;
                return true;
            }
        }
        false
    }
}

enum AuditResult {
    NothingToLose,
    Saved,
    GivenUp,
    /// With a few words on the board.
    Lost(String),
}

impl AuditedBoard {
    fn result(&self, files: &[Work]) -> AuditResult {
        let mut worker = self.worker.borrow_mut();
        // An edit that is still on its way counts too.
        worker.deliver();
        let snapshot = worker.simulation.snapshot();
        let revision = snapshot.board.revision;
        let is_saved = if worker.is_remote() {
            self.saved.contains(&revision)
        } else {
            let work = Work::of(&snapshot.recording());
            files.iter().any(|file| file.includes(&work))
        };

        let is_as_it_began = revision == 0 && !self.holds_guests_edits;
        if is_as_it_began || !worker.has_had_cells {
            AuditResult::NothingToLose
        } else if self.given_up == Some(revision) {
            AuditResult::GivenUp
        } else if is_saved {
            AuditResult::Saved
        } else {
            let name = snapshot.board.world.kind().name;
            let place = if worker.is_remote() {
                "a host's"
            } else {
                "its own"
            };
            AuditResult::Lost(format!("{place} {name} board at revision {revision}"))
        }
    }
}

fn was_copied(guest: &FakeWorker, revision: u64, copy: &DuelSnapshot) -> bool {
    guest.fetched.iter().any(|fetched| {
        let seen = fetched.visible_to(Some(Strain::Second));
        fetched.board.revision == revision
            && cells_of(&*seen.board.world) == cells_of(&*copy.board.world)
    })
}

/// The cells as a file gives them back, counted from their corner.
fn cells_of(world: &dyn World) -> Cells {
    shape_of(&Pattern::from_world(world))
}

fn shape_of(pattern: &Pattern) -> Cells {
    pattern.to_shape().cells().collect()
}
