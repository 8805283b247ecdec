//! The event loop's side of autosaving: it notices what has changed, and never waits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use super::file::AutosaveFile;
use super::tab_writer::{AutosaveContext, TabWriter};
use crate::desktop::events::StatusReporter;
use crate::editor::{Autosave, AutosaveState, DocumentId};
use crate::session::Wake;

pub struct Autosaver {
    context: AutosaveContext,
    /// The files of editors that did not get to close. No other editor will offer them.
    abandoned: Vec<AutosaveFile>,
    writers: HashMap<DocumentId, TabWriter>,
    /// The threads of tabs that need no autosave any more.
    ending: Vec<JoinHandle<()>>,
}

impl Autosaver {
    pub fn new(folder: PathBuf, wake: Wake, report: StatusReporter) -> Self {
        Self {
            abandoned: AutosaveFile::claim_abandoned(&folder),
            context: AutosaveContext {
                folder,
                wake,
                report,
            },
            writers: HashMap::new(),
            ending: Vec::new(),
        }
    }

    pub fn abandoned(&self) -> Vec<PathBuf> {
        let files = self.abandoned.iter();
        files.map(|file| file.path().into()).collect()
    }

    /// Makes an abandoned file the autosave of the tab that its board is now in.
    pub fn adopt(&mut self, document: DocumentId, path: &Path) {
        let file = self.take_abandoned(path);
        self.start_writer(document, file);
    }

    pub fn delete(&mut self, path: &Path) {
        if let Some(file) = self.take_abandoned(path) {
            file.delete();
        }
    }

    pub fn set_aside(&mut self, path: &Path) {
        if let Some(file) = self.take_abandoned(path) {
            file.set_aside();
        }
    }

    /// Passes on whatever has changed since the last call.
    pub fn update(
        &mut self,
        states: Vec<(DocumentId, AutosaveState)>,
        mut fetch: impl FnMut(DocumentId) -> Option<Autosave>,
    ) {
        self.delete_all_but(&states);
        for (document, state) in states {
            let is_busy = self.writers.get(&document).is_some_and(TabWriter::is_busy);
            if !is_busy {
                self.write_if_changed(&mut fetch, document, state);
            }
        }
    }

    /// Ends after the user has answered for every tab, so there is nothing to recover.
    pub fn finish_and_delete(&mut self) {
        self.delete_all_but(&[]);
        self.wait_for_writers();
    }

    /// Ends without the user's word, with every autosave up to date.
    pub fn finish_and_keep(
        &mut self,
        states: Vec<(DocumentId, AutosaveState)>,
        mut fetch: impl FnMut(DocumentId) -> Option<Autosave>,
    ) {
        for (document, state) in states {
            self.write_if_changed(&mut fetch, document, state);
        }
        for (_, writer) in self.writers.drain() {
            self.ending.push(writer.end_and_keep());
        }
        self.wait_for_writers();
    }

    fn take_abandoned(&mut self, path: &Path) -> Option<AutosaveFile> {
        let index = self.abandoned.iter().position(|file| file.path() == path)?;
        Some(self.abandoned.remove(index))
    }

    fn start_writer(&mut self, document: DocumentId, file: Option<AutosaveFile>) {
        match TabWriter::start(self.context.clone(), file) {
            Ok(writer) => {
                self.writers.insert(document, writer);
            }
            // The next update tries again.
            Err(error) => tracing::warn!(%error, "cannot start an autosave's thread"),
        }
    }

    fn write_if_changed(
        &mut self,
        fetch: &mut impl FnMut(DocumentId) -> Option<Autosave>,
        document: DocumentId,
        state: AutosaveState,
    ) {
        if !self.writers.contains_key(&document) {
            self.start_writer(document, None);
        }
        if let Some(writer) = self.writers.get_mut(&document)
            && !writer.has(&state)
            && let Some(autosave) = fetch(document)
        {
            writer.write(autosave, state);
        }
    }

    fn delete_all_but(&mut self, states: &[(DocumentId, AutosaveState)]) {
        let is_wanted = |document: &DocumentId| states.iter().any(|(kept, _)| kept == document);
        self.ending.retain(|thread| !thread.is_finished());
        for (_, writer) in self.writers.extract_if(|document, _| !is_wanted(document)) {
            self.ending.push(writer.end_and_delete());
        }
    }

    fn wait_for_writers(&mut self) {
        for thread in self.ending.drain(..) {
            if thread.join().is_err() {
                tracing::error!("an autosave's thread has panicked");
            }
        }
    }
}
