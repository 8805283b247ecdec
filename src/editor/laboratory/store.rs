//! The folder in which runs outlast the editor.
//!
//! A run is `run-7-1a2b3c.json`, in the format of `--checkpoint`. The last part of the name keeps
//! apart the runs of two editors. Beside it lie the shapes that its command names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::view::RunView;
use crate::editor::error::EditorError;
use crate::editor::jobs::Job;
use crate::editor::platform::FileSystem;
use crate::engine::{Progress, fresh_seed};
use crate::lab::AnyRun;
use crate::lab::experiment::InputPattern;
use crate::pattern::disk::Lock;
use crate::pattern::{FileError, built_ins, disk};

/// Where a new run is to be kept.
pub struct NewRunPlace {
    /// None on a platform that keeps nothing.
    pub folder: Option<PathBuf>,
    /// One more than any number that this editor has given.
    pub least_number: u64,
}

impl NewRunPlace {
    pub(super) fn claim(&self, files: &dyn FileSystem) -> RunFiles {
        let Some(folder) = &self.folder else {
            return RunFiles::new(self.least_number, None);
        };
        let numbers = runs_in(folder, files)
            .into_iter()
            .map(|(number, _)| number.saturating_add(1));
        let number = numbers.fold(self.least_number, u64::max);
        let name = format!("run-{number}-{:06x}.json", fresh_seed() % (1 << 24));
        RunFiles::new(number, Some(folder.join(name)))
    }
}

/// The files of one run.
#[derive(Clone)]
pub struct RunFiles {
    /// What the list calls it.
    pub number: u64,
    pub path: Option<PathBuf>,
    /// It is held during a save, so that a late save cannot bring a deleted run back.
    is_deleted: Arc<Mutex<bool>>,
}

#[derive(Default)]
pub(super) struct OpenedRun {
    pub stored: Option<AnyRun>,
    _lock: Option<Box<dyn Send>>,
}

impl RunFiles {
    fn new(number: u64, path: Option<PathBuf>) -> Self {
        Self {
            number,
            path,
            is_deleted: Arc::default(),
        }
    }

    /// What a command calls each input: a built-in pattern's key, or else a file.
    pub(super) fn input_names(&self, run: &AnyRun) -> Vec<String> {
        let mut names = Vec::new();
        for (index, input) in run.common().inputs().iter().enumerate() {
            names.push(match built_in_key(input) {
                Some(key) => key.to_owned(),
                None => self.input_path(index, input).to_string_lossy().into_owned(),
            });
        }
        names
    }

    fn input_path(&self, index: usize, input: &InputPattern) -> PathBuf {
        let run = self.path.as_deref().unwrap_or(Path::new("run"));
        let suffix = input.pattern().native_format().suffix();
        run.with_file_name(format!("{}-shape-{}{suffix}", disk::stem(run), index + 1))
    }

    /// Takes the lock that `--checkpoint` takes, and gives the run as its file has it. Another editor
    /// or a command may have played on since this one last did.
    pub(super) fn open_for_playing(
        &self,
        files: &dyn FileSystem,
    ) -> Result<OpenedRun, EditorError> {
        let is_deleted = self.is_deleted.lock();
        let Some(path) = self.path.as_ref().filter(|_| !*is_deleted) else {
            return Ok(OpenedRun::default());
        };
        let folder = path.parent().unwrap_or(path);
        let lock = files
            .make_folder(folder)
            .and_then(|()| files.try_lock(&Lock::path_beside(path)));
        // A run that cannot be kept is still played, and its first save says so.
        let Ok(lock) = lock else {
            return Ok(OpenedRun::default());
        };

        let lock = lock.ok_or(EditorError::RunInUse)?;
        let mut stored = None;
        if files.exists(path) {
            stored = Some(AnyRun::read(&files.read(path)?)?);
        }
        Ok(OpenedRun {
            stored,
            _lock: Some(lock),
        })
    }

    pub(super) fn save(&self, run: &AnyRun, files: &dyn FileSystem) -> Result<(), FileError> {
        let is_deleted = self.is_deleted.lock();
        let Some(path) = self.path.as_ref().filter(|_| !*is_deleted) else {
            return Ok(());
        };
        if let Some(folder) = path.parent() {
            files.make_folder(folder)?;
        }

        // A run that has been stopped is saved too, so this is not the progress of its job.
        let uncancelled = Progress::default();
        files.write(
            path,
            &uncancelled,
            Box::new(|file| run.common().write(file)),
        )?;
        for (index, input) in run.common().inputs().iter().enumerate() {
            let path = self.input_path(index, input);
            if !files.exists(&path) && built_in_key(input).is_none() {
                let shape = input.pattern();
                files.write(
                    &path,
                    &uncancelled,
                    Box::new(|file| shape.write(shape.native_format(), file)),
                )?;
            }
        }
        Ok(())
    }

    fn delete(&self, run: &AnyRun, files: &dyn FileSystem) -> Result<(), FileError> {
        *self.is_deleted.lock() = true;
        let Some(path) = &self.path else {
            return Ok(());
        };
        files.remove(path)?;
        files.remove(&Lock::path_beside(path))?;
        for (index, input) in run.common().inputs().iter().enumerate() {
            files.remove(&self.input_path(index, input))?;
        }
        Ok(())
    }
}

fn built_in_key(input: &InputPattern) -> Option<&'static str> {
    let mut all = built_ins().iter();
    let namesake = all.find(|entry| entry.pattern.name() == input.name())?;
    let is_same = InputPattern::contestant(&namesake.pattern).is_ok_and(|shape| shape == *input);
    is_same.then_some(namesake.key)
}

/// The number and the file of each run. There are none until the folder has been made.
fn runs_in(folder: &Path, files: &dyn FileSystem) -> Vec<(u64, PathBuf)> {
    let paths = files.walk(folder, 1).into_iter().flatten();
    paths
        .filter_map(|path| Some((number_in(&path)?, path)))
        .collect()
}

fn number_in(path: &Path) -> Option<u64> {
    let name = path.file_name()?.to_str()?;
    let middle = name.strip_prefix("run-")?.strip_suffix(".json")?;
    middle.split_once('-')?.0.parse().ok()
}

#[derive(Default)]
pub struct LoadedRuns {
    pub runs: Vec<(RunView, RunFiles)>,
    /// Why each of the other files gave no run. They are left as they are.
    pub problems: Vec<String>,
}

pub fn load_job(folder: PathBuf) -> Job<LoadedRuns> {
    Job::hidden(move |progress, files| {
        let mut loaded = LoadedRuns::default();
        for (number, path) in runs_in(&folder, files) {
            match load(&path, files, progress) {
                Ok(view) => loaded.runs.push((view, RunFiles::new(number, Some(path)))),
                Err(error) => loaded
                    .problems
                    .push(format!("Run {number} could not be read: {error}.")),
            }
        }
        Ok(loaded)
    })
}

fn load(path: &Path, files: &dyn FileSystem, progress: &Progress) -> Result<RunView, EditorError> {
    let run = AnyRun::read(&files.read(path)?)?;
    Ok(RunView::of(run, progress)?)
}

pub fn delete_job(view: Arc<RunView>, run_files: RunFiles) -> Job<()> {
    Job::writing(move |_, files| Ok(run_files.delete(&view.run, files)?))
}
