//! Which files have tabs, so that the next start can offer them again.

use std::path::PathBuf;

use crate::editor::preferences::Preferences;
use crate::editor::tabs::Tabs;

pub struct OpenFiles {
    last_time: Vec<PathBuf>,
    now: Vec<PathBuf>,
}

impl OpenFiles {
    /// For an editor that starts with these preferences.
    pub fn after(preferences: &Preferences) -> Self {
        Self {
            last_time: preferences.open_files.clone(),
            now: Vec::new(),
        }
    }

    /// Only a change is recorded, so an editor that opens no file leaves the last one's list alone.
    pub fn record(&mut self, tabs: &Tabs, preferences: &mut Preferences) {
        let documents = tabs.all().iter();
        let paths = documents.filter_map(|document| document.info().path());
        if !paths.clone().eq(&self.now) {
            self.now = paths.map(PathBuf::from).collect();
            preferences.remember_open_files(&self.now);
        }
    }

    pub fn to_reopen(&self) -> Vec<PathBuf> {
        let mut paths = self.last_time.clone();
        paths.retain(|path| !self.now.contains(path));
        paths
    }
}
