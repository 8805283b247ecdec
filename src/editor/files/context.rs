//! The parts of the editor that file code works on.

use std::collections::VecDeque;

use crate::editor::dialogs::Dialog;
use crate::editor::document::{Contents, DocumentId};
use crate::editor::error::sentences;
use crate::editor::feedback::Feedback;
use crate::editor::jobs::{Job, RunningJobs};
use crate::editor::library::Library;
use crate::editor::platform::Effect;
use crate::editor::preferences::Preferences;
use crate::editor::tabs::Tabs;

/// What is to be done on the event loop once a file's job has succeeded.
pub type NextStep = Box<dyn FnOnce(&mut FileContext) + Send>;

pub struct FileContext<'a> {
    pub tabs: &'a mut Tabs,
    pub preferences: &'a mut Preferences,
    pub library: &'a mut Library,
    pub feedback: &'a mut Feedback,
    pub effects: &'a mut VecDeque<Effect>,
    pub running_jobs: &'a RunningJobs,
    pub new_jobs: Vec<Job<NextStep>>,
}

impl FileContext<'_> {
    /// Has a job started. `complete` is called with its result, unless it fails or is cancelled.
    pub(super) fn start<T: Send + 'static>(
        &mut self,
        job: Job<T>,
        complete: impl FnOnce(&mut FileContext, T) + Send + 'static,
    ) {
        let next_step =
            move |result: T| -> NextStep { Box::new(move |context| complete(context, result)) };
        self.new_jobs.push(job.map(next_step));
    }

    /// Opens a dialog about the document in front.
    pub(super) fn ask(&mut self, dialog: Dialog) {
        self.feedback.dialogs.open(dialog, self.tabs.front().id());
    }

    /// Gives a board a tab as [`Tabs::open`] does, and shows its warnings. It is false if that
    /// failed, and the user has been told.
    pub(super) fn open_tab(&mut self, contents: Contents, spare: Option<DocumentId>) -> bool {
        let warnings = sentences(&contents.warnings);
        if let Err(error) = self.tabs.open(contents, spare, self.preferences) {
            self.feedback.fail(error);
            return false;
        }
        if let Some(warnings) = warnings {
            self.feedback.say(warnings);
        }
        true
    }
}
