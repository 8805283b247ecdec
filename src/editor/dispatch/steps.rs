//! What commands, answers and events share: jobs, the file code's context, and messages.

use crate::editor::commands::resizing::{self, ResizePlan};
use crate::editor::dialogs::Dialog;
use crate::editor::files::FileContext;
use crate::editor::jobs::Job;
use crate::editor::sharing::{self, FetchedCopy};
use crate::editor::state::{Completion, Editor};

impl Editor {
    /// Queues a job for the platform. `complete` is called with its result, unless it fails or is
    /// cancelled.
    pub(super) fn start<T: Send + 'static>(
        &mut self,
        job: Job<T>,
        complete: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) {
        self.running_jobs.add(&job);
        let completion =
            move |result: T| -> Completion { Box::new(move |editor| complete(editor, result)) };
        self.queued_jobs.push(job.map(completion));
    }

    /// Runs file code on the parts that it may touch, and starts the jobs that it asks for.
    pub(super) fn with_files(&mut self, step: impl FnOnce(&mut FileContext)) {
        let mut context = FileContext {
            tabs: &mut self.tabs,
            preferences: &mut self.preferences,
            library: &mut self.library,
            feedback: &mut self.feedback,
            effects: &mut self.effects,
            running_jobs: &self.running_jobs,
            new_jobs: Vec::new(),
        };
        step(&mut context);

        for job in context.new_jobs {
            self.start(job, |editor, next_step| editor.with_files(next_step));
        }
        self.collect_messages();
    }

    /// Opens a dialog about the document in front.
    pub(super) fn ask(&mut self, dialog: Dialog) {
        self.feedback.dialogs.open(dialog, self.tabs.front().id());
    }

    /// Shows the tab that the open dialog is about. It is false if that tab has been closed.
    pub(super) fn show_subject_of_dialog(&mut self) -> bool {
        match self.feedback.dialogs.subject() {
            Some(id) => self.tabs.show(id).is_some(),
            None => true,
        }
    }

    /// Puts what the documents have said in the status line, naming any that is not in front.
    pub(super) fn collect_messages(&mut self) {
        let front = self.front().id();
        for document in self.tabs.iter_mut() {
            if document.id() != front
                && let Some(message) = document.take_message()
            {
                let name = document.info().name();
                self.feedback.say(format!("{name}: {message}"));
            }
        }
        if let Some(message) = self.tabs.front_mut().take_message() {
            self.feedback.say(message);
        }
    }

    pub(super) fn resize(&mut self, plan: ResizePlan) {
        match plan {
            ResizePlan::Ready(resizing) => {
                resizing::resize(self.tabs.front_mut(), &mut self.preferences, resizing);
            }
            ResizePlan::Counting(job) => self.start(job, |editor, counted| {
                let tabs = &mut editor.tabs;
                if let Some(shrinking) = counted.apply(tabs, &mut editor.preferences) {
                    editor.ask(Dialog::Shrink(shrinking));
                }
            }),
        }
    }

    pub(super) fn leave_game(&mut self) {
        if let Some(job) = sharing::leave(self.tabs.front_mut(), &self.preferences) {
            self.start(job, Self::keep_copy);
        }
    }

    fn keep_copy(&mut self, copy: FetchedCopy) {
        let Some(document) = self.tabs.show(copy.document) else {
            return;
        };
        if !document.session().is_shared() {
            return;
        }
        if copy.is_behind(document) {
            self.leave_game();
        } else if let Err(error) = copy.keep(&mut self.tabs, &self.preferences) {
            self.feedback.fail(error);
        }
    }
}
