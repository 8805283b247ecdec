//! The file of `--checkpoint`.

use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, ResumeError};
use crate::cli::input::is_standard_stream;
use crate::cli::output::writing::write_to;
use crate::lab::experiment::{Experiment, Pace, Run};
use crate::lab::run_file::{Migrate, read_runs, saved_finds_in, write_checkpoint};
use crate::pattern::decoded;
use crate::pattern::disk::{self, Destination, Lock};

pub struct CheckpointFile {
    path: PathBuf,
    pace: Pace,
    /// The checksum of the shapes that its run has saved in a folder.
    pub saved_finds: Option<u32>,
    /// Two runs would overwrite each other's progress.
    _lock: Lock,
}

impl CheckpointFile {
    pub fn lock(path: &Path) -> Result<Self, Failure> {
        if is_standard_stream(path) {
            return Err(ResumeError::NotAFile.into());
        }
        let destination = Destination::of(path).map_err(|error| disk::not_saved(path, &error))?;
        let Destination::File(file) = destination else {
            return Err(ResumeError::NotAFile.into());
        };
        disk::check_writable(path)?;

        let lock = Lock::try_take(&Lock::path_beside(&file))?;
        Ok(Self {
            path: path.to_owned(),
            pace: Pace::SAVING,
            saved_finds: None,
            _lock: lock.ok_or_else(|| ResumeError::InUse(path.to_owned()))?,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The run that it holds, unless it is missing or empty. Any other file is refused, and so is
    /// never overwritten.
    pub fn read<E: Migrate>(&mut self, command: &'static str) -> Result<Option<Run<E>>, Failure> {
        if !self.path.exists() {
            return Ok(None);
        }
        let text = disk::open(&self.path, decoded)?;
        self.saved_finds = saved_finds_in(&text);
        let file = self.path.clone();
        match read_runs(&text, command) {
            Ok(runs) if runs.len() > 1 => Err(ResumeError::SeveralRuns(file).into()),
            Ok(mut runs) => Ok(runs.pop()),
            Err(cause) => Err(ResumeError::BadFile { file, cause }.into()),
        }
    }

    pub fn write_if_due(&mut self, run: &Run<impl Experiment>) -> Result<(), Failure> {
        let save = || {
            write_to(&self.path, |file| {
                write_checkpoint(run, self.saved_finds, file)
            })
        };
        self.pace.if_due(save).unwrap_or(Ok(()))
    }

    pub fn write(&self, run: &Run<impl Experiment>) -> Result<(), Failure> {
        write_to(&self.path, |file| {
            write_checkpoint(run, self.saved_finds, file)
        })
    }
}
