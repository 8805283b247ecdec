//! The thread that writes one tab's autosave. Each tab has its own, so that a huge board holds
//! up no other.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::file::AutosaveFile;
use crate::desktop::events::StatusReporter;
use crate::desktop::priority::lower_priority;
use crate::editor::{Autosave, AutosaveCache, AutosaveState, Disk, EditorError};
use crate::engine::Progress;
use crate::session::Wake;

const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const PAUSE_AFTER_A_FAILURE: Duration = Duration::from_secs(5);
/// Autosaving a huge board takes no more than one part in this many of the time.
const PAUSE_FACTOR: u32 = 20;

/// What every tab's writer needs.
#[derive(Clone)]
pub struct AutosaveContext {
    pub folder: PathBuf,
    /// Called after each pause, so that no change is missed.
    pub wake: Wake,
    pub report: StatusReporter,
}

pub struct TabWriter {
    boards: Sender<Autosave>,
    flags: Arc<WriterFlags>,
    thread: JoinHandle<()>,
    /// The state that was last sent.
    sent: Option<AutosaveState>,
}

#[derive(Default)]
struct WriterFlags {
    /// Set from the moment that a board is sent until the thread has paused after it.
    is_busy: AtomicBool,
    has_failed: AtomicBool,
    /// Cancelled once the autosave is no longer wanted.
    progress: Progress,
}

impl TabWriter {
    /// `file` is that of a recovered board. Any other tab gets one with its first write.
    pub fn start(context: AutosaveContext, file: Option<AutosaveFile>) -> io::Result<Self> {
        let flags = Arc::<WriterFlags>::default();
        let (boards, inbox) = mpsc::channel();
        let writer = WriterThread {
            context,
            file,
            cache: AutosaveCache::default(),
            flags: flags.clone(),
        };
        let thread = thread::Builder::new()
            .name("autosave".into())
            .spawn(move || writer.run(&inbox))?;
        Ok(Self {
            boards,
            flags,
            thread,
            sent: None,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.flags.is_busy.load(Ordering::Acquire)
    }

    pub fn has(&self, state: &AutosaveState) -> bool {
        self.sent.as_ref() == Some(state) && !self.flags.has_failed.load(Ordering::Acquire)
    }

    pub fn write(&mut self, autosave: Autosave, state: AutosaveState) {
        self.sent = Some(state);
        self.flags.is_busy.store(true, Ordering::Release);
        // The thread ends only after this sender is dropped.
        self.boards.send(autosave).ok();
    }

    /// Lets the thread end once it has written what it was sent.
    pub fn end_and_keep(self) -> JoinHandle<()> {
        self.thread
    }

    /// Has the thread stop writing, delete the file, and end.
    pub fn end_and_delete(self) -> JoinHandle<()> {
        self.flags.progress.cancel();
        self.thread
    }
}

struct WriterThread {
    context: AutosaveContext,
    file: Option<AutosaveFile>,
    cache: AutosaveCache,
    flags: Arc<WriterFlags>,
}

impl WriterThread {
    fn run(mut self, inbox: &Receiver<Autosave>) {
        lower_priority();
        let mut pause = Duration::MAX;
        loop {
            match inbox.recv_timeout(pause) {
                Ok(autosave) => pause = self.write_or_report(autosave),
                Err(RecvTimeoutError::Timeout) => {
                    pause = Duration::MAX;
                    self.flags.is_busy.store(false, Ordering::Release);
                    (self.context.wake)();
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }

        if self.flags.progress.is_cancelled()
            && let Some(file) = self.file
        {
            file.delete();
        }
    }

    /// Gives how long to pause.
    fn write_or_report(&mut self, autosave: Autosave) -> Duration {
        let began = Instant::now();
        let outcome = self.write(autosave);
        let has_failed = &self.flags.has_failed;
        let had_failed = has_failed.swap(outcome.is_err(), Ordering::AcqRel);

        let Err(error) = outcome else {
            return SHORTEST_PAUSE.max(began.elapsed() * PAUSE_FACTOR);
        };
        // A disk that is full is reported once, and not at every try.
        if !had_failed && !self.flags.progress.is_cancelled() {
            tracing::warn!(%error, "cannot autosave");
            (self.context.report)(format!("Autosave: {error}"));
        }
        PAUSE_AFTER_A_FAILURE.max(began.elapsed() * PAUSE_FACTOR)
    }

    fn write(&mut self, autosave: Autosave) -> Result<(), EditorError> {
        let folder = &self.context.folder;
        let file = match &mut self.file {
            Some(file) => file,
            none => match AutosaveFile::create(folder) {
                Ok(file) => none.insert(file),
                Err(cause) => return Err(EditorError::Folder(folder.clone(), cause)),
            },
        };
        autosave.write(file.path(), &mut self.cache, &self.flags.progress, &Disk)
    }
}
