//! The run that a command goes on from.

use std::path::PathBuf;

use super::checkpoint::CheckpointFile;
use super::options::{ExperimentOptions, ShardOptions};
use crate::cli::failure::{Failure, ResumeError};
use crate::cli::input::read_text;
use crate::lab::Shard;
use crate::lab::experiment::{Merger, Run};
use crate::lab::run_file::{Migrate, read_runs};

/// A file that holds any number of shards.
pub struct ShardFile {
    pub path: PathBuf,
    pub text: Vec<u8>,
}

impl ShardFile {
    pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Self>, Failure> {
        let mut files = Vec::new();
        for path in paths {
            files.push(Self {
                path: path.clone(),
                text: read_text(path)?,
            });
        }
        Ok(files)
    }
}

/// What was stored, if anything, and where the run is to be kept.
pub struct Resumption<E: Migrate> {
    pub(super) run: Option<Run<E>>,
    pub(super) checkpoint: Option<CheckpointFile>,
}

impl<E: Migrate> Resumption<E> {
    /// With `--merge`, it comes from `files`.
    pub fn find(
        command: &'static str,
        options: &ExperimentOptions,
        sharding: &ShardOptions,
        files: &[PathBuf],
    ) -> Result<Self, Failure> {
        if sharding.merge {
            return Self::from_shards(command, &ShardFile::read_all(files)?);
        }
        Self::from_checkpoint(command, options)
    }

    pub fn from_checkpoint(
        command: &'static str,
        options: &ExperimentOptions,
    ) -> Result<Self, Failure> {
        let mut stored = Self {
            run: None,
            checkpoint: None,
        };
        if let Some(path) = &options.checkpoint {
            let mut file = CheckpointFile::lock(path)?;
            stored.run = file.read(command)?;
            stored.checkpoint = Some(file);
        }
        Ok(stored)
    }

    pub fn from_shards(command: &'static str, files: &[ShardFile]) -> Result<Self, Failure> {
        let mut merger = Merger::new();
        for ShardFile { path, text } in files {
            let runs = read_runs(text, command).map_err(|cause| ResumeError::BadFile {
                file: path.clone(),
                cause,
            })?;
            for run in runs {
                merger.add(run).map_err(|cause| ResumeError::BadShard {
                    file: path.clone(),
                    cause,
                })?;
            }
        }
        Ok(Self {
            run: Some(merger.finish().map_err(ResumeError::Merge)?),
            checkpoint: None,
        })
    }

    /// The values of the flags that are left out.
    pub fn parameters(&self) -> Option<&E> {
        self.run.as_ref().map(Run::parameters)
    }

    /// The stored run, if no flag contradicts it, or else a new one.
    pub(super) fn take_run(&mut self, asked: E, shard: Option<Shard>) -> Result<Run<E>, Failure> {
        let fresh = Run::new(asked, shard.unwrap_or(Shard::WHOLE))?;
        let Some(mut run) = self.run.take() else {
            return Ok(fresh);
        };
        if shard.is_some_and(|shard| shard != run.shard()) {
            return Err(ResumeError::OtherShard(run.shard()).into());
        }
        let Some(difference) = run.difference_from(fresh.parameters()) else {
            return Ok(run);
        };

        if self.checkpoint.is_none() {
            return Err(ResumeError::ShardsDiffer(difference).into());
        }
        if run.extend_to(fresh.parameters())? {
            return Ok(run);
        }
        Err(ResumeError::CheckpointDiffers(difference).into())
    }
}
