//! The lab's long experiments. Each has a form of terms, a job, and a report that outlives its
//! dialog, so that the user can watch one game of it and come back for another.

pub mod analysis;
pub mod breeding;
pub mod census;
pub mod matches;
pub mod sweep;
pub mod tournament;
pub mod trial;

use std::fmt::Debug;
use std::io::{self, Write};
use std::sync::Arc;

use self::census::{CensusForm, CensusReport};
use self::matches::{MatchForm, MatchReport};
use self::sweep::{SweepForm, SweepReport};
use self::tournament::{TournamentForm, TournamentReport};
use super::dialogs::Dialog;

/// Which side of an experiment's dialog is shown.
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

/// The last report of each experiment, and its form as the user left it.
#[derive(Default)]
pub struct Experiments {
    census_form: Option<Box<CensusForm>>,
    census: Option<Arc<CensusReport>>,
    match_form: Option<Box<MatchForm>>,
    last_match: Option<Arc<MatchReport>>,
    sweep_form: Option<Box<SweepForm>>,
    sweep: Option<Arc<SweepReport>>,
    tournament_form: Option<Box<TournamentForm>>,
    tournament: Option<Arc<TournamentReport>>,
}

impl Experiments {
    pub fn census(&self) -> Option<&Arc<CensusReport>> {
        self.census.as_ref()
    }

    pub fn last_match(&self) -> Option<&Arc<MatchReport>> {
        self.last_match.as_ref()
    }

    pub fn sweep(&self) -> Option<&Arc<SweepReport>> {
        self.sweep.as_ref()
    }

    pub fn tournament(&self) -> Option<&Arc<TournamentReport>> {
        self.tournament.as_ref()
    }

    /// The report that a dialog shows, if it has one.
    pub fn report_of(&self, dialog: &Dialog) -> Option<Arc<dyn ExperimentReport>> {
        match dialog {
            Dialog::Breed(form) => Some(form.run.clone()?),
            Dialog::Census(_) => Some(self.census.clone()?),
            Dialog::Match(_) => Some(self.last_match.clone()?),
            Dialog::Sweep(_) => Some(self.sweep.clone()?),
            Dialog::Tournament(_) => Some(self.tournament.clone()?),
            _ => None,
        }
    }

    /// Keeps the form of a dialog that is closing, if it is an experiment's.
    pub(super) fn remember(&mut self, dialog: &Dialog) {
        match dialog {
            Dialog::Census(form) => self.census_form = Some(form.clone()),
            Dialog::Match(form) => self.match_form = Some(form.clone()),
            Dialog::Sweep(form) => self.sweep_form = Some(form.clone()),
            Dialog::Tournament(form) => self.tournament_form = Some(form.clone()),
            _ => {}
        }
    }
}
