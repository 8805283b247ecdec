//! The file of `--checkpoint`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::cli::failure::{Failure, ResumeError};
use crate::cli::input::is_standard_stream;
use crate::cli::output::writing::write_to;
use crate::lab::Breeder;
use crate::pattern::{decoded, disk};

/// The least time between two writes, so that the disk does not slow fast generations.
const MIN_INTERVAL: Duration = Duration::from_secs(2);

pub struct CheckpointFile {
    path: PathBuf,
    last_written: Option<Instant>,
}

impl CheckpointFile {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            last_written: None,
        }
    }

    /// The run that it holds, unless it is missing or empty. Any other file is refused, and so is
    /// never overwritten.
    pub fn read(&self) -> Result<Option<Breeder>, Failure> {
        let exists = self.path.exists();
        if is_standard_stream(&self.path) || (exists && !self.path.is_file()) {
            return Err(ResumeError::NotAFile.into());
        }
        if !exists {
            return Ok(None);
        }

        let text = disk::open(&self.path, decoded)?;
        if text.is_empty() {
            return Ok(None);
        }
        match Breeder::from_checkpoint(&text) {
            Ok(breeder) => Ok(Some(breeder)),
            Err(cause) => {
                let file = self.path.clone();
                Err(ResumeError::BadCheckpoint { file, cause }.into())
            }
        }
    }

    pub fn write_if_due(&mut self, breeder: &Breeder) -> Result<(), Failure> {
        match self.last_written {
            Some(time) if time.elapsed() < MIN_INTERVAL => Ok(()),
            _ => self.write(breeder),
        }
    }

    pub fn write(&mut self, breeder: &Breeder) -> Result<(), Failure> {
        write_to(&self.path, |file| breeder.write_checkpoint(file))?;
        self.last_written = Some(Instant::now());
        Ok(())
    }
}
