//! The settings file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::{fmt, fs, io};

use super::events::StatusReporter;
use crate::editor::Preferences;
use crate::pattern::{FileError, decoded, disk};

/// The settings could not be read.
#[derive(Debug)]
pub struct DamagedSettings {
    cause: FileError,
    /// Where the file now is, if it could be moved out of the way.
    set_aside: Option<PathBuf>,
}

impl fmt::Display for DamagedSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("The settings could not be read, so the usual ones are in use.")?;
        if let Some(path) = &self.set_aside {
            write!(f, " The file was set aside as {}.", path.display())?;
        }
        write!(f, "\n\n{}", self.cause)
    }
}

/// Writes the preferences on a thread of its own, whenever they change.
pub struct SettingsWriter {
    /// As last sent.
    preferences: Preferences,
    changes: Sender<Preferences>,
    thread: JoinHandle<()>,
}

impl SettingsWriter {
    pub fn start(
        folder: PathBuf,
        preferences: Preferences,
        report: StatusReporter,
    ) -> io::Result<Self> {
        let (changes, inbox) = mpsc::channel();
        let write_each = move || {
            for preferences in inbox {
                if let Err(error) = save(&folder, &preferences) {
                    tracing::warn!(%error, "cannot save the settings");
                    report(format!("Settings: {error}"));
                }
            }
        };
        Ok(Self {
            preferences,
            changes,
            thread: thread::Builder::new().spawn(write_each)?,
        })
    }

    pub fn update(&mut self, preferences: &Preferences) {
        if self.preferences != *preferences {
            self.preferences = preferences.clone();
            // The thread ends only after this sender is dropped.
            self.changes.send(preferences.clone()).ok();
        }
    }

    /// Waits for the last write.
    pub fn finish(self) {
        drop(self.changes);
        if self.thread.join().is_err() {
            tracing::error!("the thread that writes the settings has panicked");
        }
    }
}

fn path_in(folder: &Path) -> PathBuf {
    folder.join("settings.json")
}

/// The stored preferences. A damaged file is set aside, so that saving does not replace it.
pub fn load(folder: &Path) -> Result<Preferences, DamagedSettings> {
    let path = path_in(folder);
    if !path.exists() {
        return Ok(Preferences::default());
    }
    disk::open(&path, parse).map_err(|cause| DamagedSettings {
        cause,
        set_aside: set_aside(folder).ok(),
    })
}

fn parse(bytes: &[u8]) -> Result<Preferences, FileError> {
    let text = decoded(bytes)?;
    serde_json::from_slice(&text).map_err(FileError::new)
}

fn set_aside(folder: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let aside = folder.join(format!("settings-damaged-{number}.json"));
        if !aside.exists() {
            fs::rename(path_in(folder), &aside)?;
            return Ok(aside);
        }
        number += 1;
    }
}

fn save(folder: &Path, preferences: &Preferences) -> Result<(), FileError> {
    fs::create_dir_all(folder).map_err(|error| FileError::new(error).in_file(folder))?;
    disk::save(&path_in(folder), |file| {
        let json = serde_json::to_vec_pretty(preferences)?;
        file.write_all(&json)
    })
}

#[cfg(test)]
mod tests {
    use serde_json::Value;
    use tempfile::TempDir;

    use super::*;
    use crate::simulation::Speed;

    const FORMAT_1: &str = include_str!("../../tests/fixtures/settings-1.json");
    const DAMAGED: &str = "{\"speed\": ";

    fn folder_with(settings: &str) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(path_in(folder.path()), settings).unwrap();
        folder
    }

    fn json(text: &str) -> Value {
        serde_json::from_str(text).unwrap()
    }

    #[test]
    fn the_settings_of_format_1_load() {
        let loaded = load(folder_with(FORMAT_1).path()).unwrap();

        assert_eq!(loaded.speed, Speed(25));
        assert_eq!(loaded.size, (75, 40));
        assert_eq!(loaded.colors[1], [222, 110, 170]);
    }

    #[test]
    fn the_settings_of_format_1_are_saved_the_same() {
        let folder = folder_with(FORMAT_1);

        save(folder.path(), &load(folder.path()).unwrap()).unwrap();

        let saved = fs::read_to_string(path_in(folder.path())).unwrap();
        assert_eq!(json(&saved), json(FORMAT_1));
    }

    #[test]
    fn a_damaged_file_is_set_aside_with_a_message() {
        let folder = folder_with(DAMAGED);

        let message = load(folder.path()).unwrap_err().to_string();

        assert!(message.contains("settings-damaged-1.json"));
        let aside = folder.path().join("settings-damaged-1.json");
        assert_eq!(fs::read_to_string(aside).unwrap(), DAMAGED);
        assert_eq!(load(folder.path()).unwrap(), Preferences::default());
    }
}
