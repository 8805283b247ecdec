//! Work that is done off the event loop, and can be cancelled.

use std::sync::{Arc, Weak};

use super::effect::Effect;
use super::error::EditorError;
use super::state::Editor;
use crate::engine::Progress;

type Completion = Box<dyn FnOnce(&mut Editor, &Progress) + Send>;

/// Work for the shell to run on another thread.
pub struct Job {
    progress: Arc<Progress>,
    work: Box<dyn FnOnce(&Progress) -> Completion + Send>,
    takes_all_cores: bool,
}

impl Job {
    fn new<T: Send + 'static>(
        progress: Arc<Progress>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        complete: impl FnOnce(&mut Editor, T, &Progress) + Send + 'static,
    ) -> Self {
        let work = Box::new(move |progress: &Progress| -> Completion {
            let outcome = work(progress);
            Box::new(move |editor, progress| complete(editor, outcome, progress))
        });
        Self {
            progress,
            work,
            takes_all_cores: false,
        }
    }

    /// Whether it keeps a pool of threads busy for long, and so should not share the boards' pool.
    pub fn takes_all_cores(&self) -> bool {
        self.takes_all_cores
    }

    pub fn run(self) -> FinishedJob {
        let completion = (self.work)(&self.progress);
        FinishedJob {
            progress: self.progress,
            completion,
        }
    }
}

/// The result of a job, on its way back to the event loop.
pub struct FinishedJob {
    progress: Arc<Progress>,
    completion: Completion,
}

/// A job as the status line shows it.
pub struct JobStatus {
    pub label: &'static str,
    /// The share that is done, once its size is known.
    pub fraction: Option<f64>,
}

/// The jobs that have been started and have not come back.
#[derive(Default)]
pub struct Jobs {
    running: Vec<RunningJob>,
}

struct RunningJob {
    label: &'static str,
    writes: bool,
    /// Weak, so that a job which the shell could not run does not seem to go on forever.
    progress: Weak<Progress>,
}

impl Jobs {
    /// The latest job that is still wanted.
    pub fn latest(&self) -> Option<JobStatus> {
        for job in self.running.iter().rev() {
            if let Some(progress) = job.progress.upgrade()
                && !progress.is_cancelled()
            {
                return Some(JobStatus {
                    label: job.label,
                    fraction: progress.fraction(),
                });
            }
        }
        None
    }

    /// Whether a file is being written, or a cancelled job is still clearing its file away.
    pub fn is_writing(&self) -> bool {
        self.running
            .iter()
            .any(|job| job.writes && job.progress.strong_count() > 0)
    }

    pub fn cancel_all(&self) {
        for job in &self.running {
            if let Some(progress) = job.progress.upgrade() {
                progress.cancel();
            }
        }
    }

    fn add(&mut self, label: &'static str, writes: bool) -> Arc<Progress> {
        let progress = Arc::<Progress>::default();
        self.running.retain(|job| job.progress.strong_count() > 0);
        self.running.push(RunningJob {
            label,
            writes,
            progress: Arc::downgrade(&progress),
        });
        progress
    }

    fn remove(&mut self, progress: &Arc<Progress>) {
        let finished = Arc::downgrade(progress);
        self.running.retain(|job| !job.progress.ptr_eq(&finished));
    }
}

/// Does `work` off the event loop, and then `complete` on it unless the job was cancelled.
pub fn start<T: Send + 'static>(
    editor: &mut Editor,
    label: &'static str,
    work: impl FnOnce(&Progress) -> Result<T, EditorError> + Send + 'static,
    complete: impl FnOnce(&mut Editor, T) + Send + 'static,
) {
    let job = cancellable(editor, label, work, complete);
    editor.request(Effect::Job(job));
}

/// As [`start`], for work that keeps every core busy.
pub fn start_on_all_cores<T: Send + 'static>(
    editor: &mut Editor,
    label: &'static str,
    work: impl FnOnce(&Progress) -> Result<T, EditorError> + Send + 'static,
    complete: impl FnOnce(&mut Editor, T) + Send + 'static,
) {
    let mut job = cancellable(editor, label, work, complete);
    job.takes_all_cores = true;
    editor.request(Effect::Job(job));
}

fn cancellable<T: Send + 'static>(
    editor: &mut Editor,
    label: &'static str,
    work: impl FnOnce(&Progress) -> Result<T, EditorError> + Send + 'static,
    complete: impl FnOnce(&mut Editor, T) + Send + 'static,
) -> Job {
    let progress = editor.jobs_mut().add(label, false);
    Job::new(progress, work, |editor, outcome, progress| {
        if progress.is_cancelled() {
            return;
        }
        match outcome {
            Ok(result) => complete(editor, result),
            Err(error) => editor.fail(error),
        }
    })
}

/// As [`start`], for a job that writes a file.
///
/// A cancel may come too late to stop the file, so `complete` is called whenever it was written.
/// What is given back lives as long as the job does.
pub fn start_writing<T: Send + 'static>(
    editor: &mut Editor,
    work: impl FnOnce(&Progress) -> Result<T, EditorError> + Send + 'static,
    complete: impl FnOnce(&mut Editor, T, &Progress) + Send + 'static,
) -> Weak<Progress> {
    let progress = editor.jobs_mut().add("Saving", true);
    let handle = Arc::downgrade(&progress);
    queue(
        editor,
        progress,
        work,
        |editor, outcome, progress| match outcome {
            Ok(result) => complete(editor, result, progress),
            Err(_) if progress.is_cancelled() => editor.say("Canceled. No file was changed."),
            Err(error) => editor.fail(error),
        },
    );
    handle
}

/// As [`start`], for work that the user has not asked for, and so is not told of.
///
/// `complete` is always called. What is given back cancels the job, and lives as long as it does.
pub fn start_unseen<T: Send + 'static>(
    editor: &mut Editor,
    work: impl FnOnce(&Progress) -> T + Send + 'static,
    complete: impl FnOnce(&mut Editor, T) + Send + 'static,
) -> Weak<Progress> {
    let progress = Arc::<Progress>::default();
    let handle = Arc::downgrade(&progress);
    queue(editor, progress, work, |editor, result, _| {
        complete(editor, result);
    });
    handle
}

fn queue<T: Send + 'static>(
    editor: &mut Editor,
    progress: Arc<Progress>,
    work: impl FnOnce(&Progress) -> T + Send + 'static,
    complete: impl FnOnce(&mut Editor, T, &Progress) + Send + 'static,
) {
    editor.request(Effect::Job(Job::new(progress, work, complete)));
}

pub fn finish(editor: &mut Editor, finished: FinishedJob) {
    editor.jobs_mut().remove(&finished.progress);
    (finished.completion)(editor, &finished.progress);
}
