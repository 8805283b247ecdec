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
use crate::simulation::{Recording, Snapshot};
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
    accounts: Vec<AuditedBoard>,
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
    station: SharedFakeWorker,
    /// For a guest, who is sent no history, the revisions whose cells have been seen in a file.
    saved: Vec<u64>,
    /// The revision that the user agreed to lose.
    given_up: Option<u64>,
    /// Whether it began as the copy of a shared board that a guest had edited.
    holds_guests_edits: bool,
}

impl Audit {
    /// Notes that the user has agreed to lose this station's board as it is now.
    pub fn note_consent(&mut self, station: &SharedFakeWorker) {
        station.borrow_mut().deliver();
        let revision = station.borrow().simulation.snapshot().revision;
        for account in &mut self.accounts {
            if Rc::ptr_eq(&account.station, station) {
                account.given_up = Some(revision);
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

        for account in &mut self.accounts {
            for snapshot in &account.station.borrow().fetched {
                let seen = snapshot.seen_by(Some(Strain::Second));
                if shapes.contains(&cells_of(&*seen.world)) {
                    account.saved.push(snapshot.revision);
                }
            }
        }
    }

    /// Notes that the editor has heard from the job, and so answers for any file that it replaced.
    pub fn forget_old_files(&mut self) {
        self.files.drain(..self.old_files);
        self.old_files = 0;
    }

    /// Checks that a crash would cost nothing of a station's board.
    ///
    /// # Panics
    /// When neither `autosaved` nor a file has all of it.
    pub fn check_crash(&self, station: &SharedFakeWorker, autosaved: Option<&Recording>) {
        if let Some(autosaved) = autosaved {
            let snapshot = station.borrow().simulation.snapshot();
            let work = Work::of(&snapshot.recording());
            assert!(
                Work::of(autosaved).includes(&work),
                "an autosave lacks an edit"
            );
            assert_eq!(autosaved.duel(), snapshot.duel.as_ref());
            return;
        }
        for account in &self.accounts {
            if Rc::ptr_eq(&account.station, station)
                && let AuditResult::Lost(board) = account.fate(&self.files)
            {
                panic!("an edit is in no file and has no autosave: {board}");
            }
        }
    }

    /// Lets go of what was fetched, once no job can be about to write it.
    pub fn forget_fetched(&self) {
        for account in &self.accounts {
            account.station.borrow_mut().fetched.clear();
        }
    }

    /// Checks each board that the editor has dropped since the last call.
    ///
    /// # Panics
    /// When an edit has been lost.
    pub fn check_closed(&mut self, stations: &FakeConnector) {
        let known = self.accounts.len();
        self.open_accounts(stations);

        let mut index = 0;
        let mut newcomers = self.accounts.len() - known;
        while index < self.accounts.len() {
            if !self.accounts[index].station.borrow().is_closed {
                index += 1;
                continue;
            }
            let account = self.accounts.remove(index);
            newcomers = newcomers.min(self.accounts.len());
            if self.hand_over(&account, newcomers) {
                self.handed_over += 1;
            } else {
                self.count(account.fate(&self.files));
            }
        }
        stations.forget_closed();
    }

    /// Checks every board, as quitting drops them all.
    ///
    /// # Panics
    /// When an edit would be lost.
    pub fn check_all(&mut self) {
        let fates: Vec<AuditResult> = self
            .accounts
            .iter()
            .map(|account| account.fate(&self.files))
            .collect();
        for fate in fates {
            self.count(fate);
        }
    }

    fn count(&mut self, fate: AuditResult) {
        match fate {
            AuditResult::NothingToLose => {}
            AuditResult::Saved => self.saved += 1,
            AuditResult::GivenUp => self.given_up += 1,
            AuditResult::Lost(board) => {
                panic!("an edit was lost, neither saved nor given up: {board}")
            }
        }
    }

    fn open_accounts(&mut self, stations: &FakeConnector) {
        for station in stations.all() {
            let mut known = self.accounts.iter();
            if !known.any(|account| Rc::ptr_eq(&account.station, &station)) {
                self.accounts.push(AuditedBoard {
                    station,
                    saved: Vec::new(),
                    given_up: None,
                    holds_guests_edits: false,
                });
            }
        }
    }

    /// Whether a guest's board lives on in one of the newest stations, which then answers for it.
    fn hand_over(&mut self, guest: &AuditedBoard, newcomers: usize) -> bool {
        let station = guest.station.borrow();
        let revision = station.simulation.snapshot().revision;
        if !station.is_far || revision == 0 {
            return false;
        }
        for account in self.accounts.iter_mut().rev().take(newcomers) {
            let copy = account.station.borrow().simulation.snapshot();
            if was_copied(&station, revision, &copy) {
                account.holds_guests_edits = true;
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
    fn fate(&self, files: &[Work]) -> AuditResult {
        let mut station = self.station.borrow_mut();
        // An edit that is still on its way counts too.
        station.deliver();
        let snapshot = station.simulation.snapshot();
        let revision = snapshot.revision;
        let is_saved = if station.is_far {
            self.saved.contains(&revision)
        } else {
            let work = Work::of(&snapshot.recording());
            files.iter().any(|file| file.includes(&work))
        };

        let is_as_it_began = revision == 0 && !self.holds_guests_edits;
        if is_as_it_began || !station.has_had_cells {
            AuditResult::NothingToLose
        } else if self.given_up == Some(revision) {
            AuditResult::GivenUp
        } else if is_saved {
            AuditResult::Saved
        } else {
            let name = snapshot.world.kind().name;
            let place = if station.is_far {
                "a host's"
            } else {
                "its own"
            };
            AuditResult::Lost(format!("{place} {name} board at revision {revision}"))
        }
    }
}

fn was_copied(guest: &FakeWorker, revision: u64, copy: &Snapshot) -> bool {
    guest.fetched.iter().any(|fetched| {
        let seen = fetched.seen_by(Some(Strain::Second));
        fetched.revision == revision && cells_of(&*seen.world) == cells_of(&*copy.world)
    })
}

/// The cells as a file gives them back, counted from their corner.
fn cells_of(world: &dyn World) -> Cells {
    shape_of(&Pattern::from_world(world))
}

fn shape_of(pattern: &Pattern) -> Cells {
    pattern.to_shape().cells().collect()
}
