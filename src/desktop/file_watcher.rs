//! Notices when another program changes a tab's file.
//!
//! It looks once a second, on a thread of its own. That works on network drives too, where the
//! system sends no notices and a look can take long.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::events::{EventSender, UserEvent};
use crate::editor::{Disk, Document, OwnFile};

const INTERVAL: Duration = Duration::from_secs(1);

pub struct FileWatcher {
    /// As last sent.
    files: Vec<OwnFile>,
    changes: Sender<Vec<OwnFile>>,
}

impl FileWatcher {
    pub fn start(events: EventSender) -> io::Result<Self> {
        let (changes, inbox) = mpsc::channel();
        thread::Builder::new()
            .name("file watcher".into())
            .spawn(move || watch(&inbox, &events))?;
        Ok(Self {
            files: Vec::new(),
            changes,
        })
    }

    pub fn update(&mut self, documents: &[Document]) {
        let files = documents
            .iter()
            .filter_map(|document| document.info().file());
        if !files.clone().eq(&self.files) {
            self.files = files.cloned().collect();
            // The thread ends only after this sender is dropped.
            self.changes.send(self.files.clone()).ok();
        }
    }
}

fn watch(inbox: &Receiver<Vec<OwnFile>>, events: &EventSender) {
    let mut files = Vec::new();
    loop {
        let wait = if files.is_empty() {
            Duration::MAX
        } else {
            INTERVAL
        };
        match inbox.recv_timeout(wait) {
            Ok(latest) => files = latest,
            Err(RecvTimeoutError::Timeout) => report_changes(&files, events),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn report_changes(files: &[OwnFile], events: &EventSender) {
    for file in files {
        let state = file.state_on_disk(&Disk);
        if state != file.state {
            events.send(UserEvent::FileState(file.clone(), state));
        }
    }
}
