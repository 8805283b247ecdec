//! The last report of each experiment, and its form as the user left it.

use std::sync::Arc;

use super::census::{CensusForm, CensusReport};
use super::matches::{MatchForm, MatchReport};
use super::report::{ExperimentReport, Page};
use super::sweep::{SweepForm, SweepReport};
use super::tournament::{TournamentForm, TournamentReport};
use crate::editor::dialogs::Dialog;
use crate::editor::document::Document;
use crate::editor::feedback::Feedback;
use crate::editor::jobs::Job;
use crate::editor::library::Library;
use crate::engine::{Rule, Rules};
use crate::lab::Scoring;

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

/// The result of any experiment's job.
pub enum NewReport {
    Census(Arc<CensusReport>),
    Match(Arc<MatchReport>),
    Sweep(Arc<SweepReport>),
    Tournament(Arc<TournamentReport>),
}

/// The job that a dialog's form asks for, unless the form is incomplete.
pub fn job_for(
    dialog: &Dialog,
    document: &mut Document,
    library: &Library,
) -> Option<Job<NewReport>> {
    let job = match dialog {
        Dialog::Census(form) => form.job(document).map(Arc::new).map(NewReport::Census),
        Dialog::Match(form) => form.job(library)?.map(Arc::new).map(NewReport::Match),
        Dialog::Sweep(form) => form.job()?.map(Arc::new).map(NewReport::Sweep),
        Dialog::Tournament(form) => form.job(library)?.map(Arc::new).map(NewReport::Tournament),
        _ => return None,
    };
    Some(job)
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
    pub(in crate::editor) fn remember(&mut self, dialog: &Dialog) {
        match dialog {
            Dialog::Census(form) => self.census_form = Some(form.clone()),
            Dialog::Match(form) => self.match_form = Some(form.clone()),
            Dialog::Sweep(form) => self.sweep_form = Some(form.clone()),
            Dialog::Tournament(form) => self.tournament_form = Some(form.clone()),
            _ => {}
        }
    }

    pub(in crate::editor) fn census_form(&self, rules: Rules) -> Box<CensusForm> {
        let mut form = self.census_form.clone().unwrap_or_default();
        form.soups.rules = rules;
        form
    }

    pub(in crate::editor) fn sweep_form(&self, rule: Rule) -> Box<SweepForm> {
        let last = self.sweep_form.clone();
        last.unwrap_or_else(|| Box::new(SweepForm::new(rule)))
    }

    pub(in crate::editor) fn match_form(
        &self,
        library: &Library,
        rules: Rules,
        scoring: Scoring,
    ) -> Option<Box<MatchForm>> {
        let mut form = MatchForm::after(self.match_form.as_deref(), library)?;
        form.parameters.rules = rules;
        form.parameters.scoring = scoring;
        Some(Box::new(form))
    }

    pub(in crate::editor) fn tournament_form(
        &self,
        library: &Library,
        rules: Rules,
        scoring: Scoring,
    ) -> Box<TournamentForm> {
        let mut form = TournamentForm::after(self.tournament_form.as_deref(), library);
        form.parameters.rules = rules;
        form.parameters.scoring = scoring;
        Box::new(form)
    }

    /// Keeps a report, and shows it if its dialog is still open.
    pub(in crate::editor) fn finish(&mut self, report: NewReport, feedback: &mut Feedback) {
        match (&report, feedback.dialogs.top_mut()) {
            (NewReport::Census(_), Some(Dialog::Census(form))) => form.page = Page::Results,
            (NewReport::Sweep(_), Some(Dialog::Sweep(form))) => form.show_results(),
            (NewReport::Tournament(_), Some(Dialog::Tournament(form))) => form.show_results(),
            (NewReport::Match(_), Some(Dialog::Match(_))) => {}
            _ => feedback.say(report.where_to_find()),
        }
        self.keep(report);
    }

    fn keep(&mut self, report: NewReport) {
        match report {
            NewReport::Census(report) => {
                self.census = Some(report);
                if let Some(form) = &mut self.census_form {
                    form.page = Page::Results;
                }
            }
            NewReport::Match(report) => self.last_match = Some(report),
            NewReport::Sweep(report) => {
                self.sweep = Some(report);
                if let Some(form) = &mut self.sweep_form {
                    form.show_results();
                }
            }
            NewReport::Tournament(report) => {
                self.tournament = Some(report);
                if let Some(form) = &mut self.tournament_form {
                    form.show_results();
                }
            }
        }
    }
}

impl NewReport {
    fn where_to_find(&self) -> &'static str {
        match self {
            Self::Census(_) => "The census is done. Lab > Census shows it.",
            Self::Match(_) => "The match is done. Lab > Match shows it.",
            Self::Sweep(_) => "The sweep is done. Lab > Sweep shows it.",
            Self::Tournament(_) => "The tournament is done. Lab > Tournament shows it.",
        }
    }
}
