//! Writes a run, and reads those of any version.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::checksum::JsonChecksum;
use super::error::RunFileError;
use super::migrate::Migrate;
use crate::lab::experiment::{Experiment, Run};
use crate::lab::shard::Shard;

const FORMAT: &str = "duolife-run";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct RunFile<'a> {
    format: &'a str,
    version: u32,
    command: &'a str,
    checksum: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved_finds: Option<u32>,
    #[serde(borrow)]
    run: &'a RawValue,
}

#[derive(Serialize, Deserialize)]
struct RunContents<Parameters, Results> {
    /// Its number, counted from 1, and the number of shards.
    shard: (usize, usize),
    parameters: Parameters,
    results: Results,
}

/// What tells the formats and their versions apart.
#[derive(Deserialize)]
struct RunFileHeader {
    format: Option<String>,
    version: u32,
    command: Option<String>,
    saved_finds: Option<u32>,
}

fn checksum(run: &RawValue) -> serde_json::Result<u32> {
    let JsonChecksum(checksum) = serde_json::from_str(run.get())?;
    Ok(checksum)
}

pub fn write_run<E: Experiment>(run: &Run<E>, output: &mut dyn Write) -> io::Result<()> {
    write_checkpoint(run, None, output)
}

/// `saved_finds` is a checksum of the files that the run has saved, by which it knows them again.
pub fn write_checkpoint<E: Experiment>(
    run: &Run<E>,
    saved_finds: Option<u32>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let stored = serde_json::value::to_raw_value(&RunContents {
        shard: (run.shard().number(), run.shard().count()),
        parameters: run.parameters(),
        results: run.results(),
    })?;
    let file = RunFile {
        format: FORMAT,
        version: VERSION,
        command: run.parameters().command(),
        checksum: checksum(&stored)?,
        saved_finds,
        run: &stored,
    };

    let mut line = serde_json::to_vec(&file)?;
    line.push(b'\n');
    output.write_all(&line)
}

/// The command whose run a file holds.
pub fn command_in(text: &[u8]) -> Result<String, RunFileError> {
    let header: RunFileHeader = serde_json::from_slice(text)?;
    header.command.ok_or(RunFileError::OtherFormat)
}

/// What [`write_checkpoint`] was given.
pub fn saved_finds_in(text: &[u8]) -> Option<u32> {
    serde_json::from_slice::<RunFileHeader>(text)
        .ok()?
        .saved_finds
}

/// The runs in a text, each of which has to be one of `command`.
pub fn read_runs<E: Migrate>(
    text: &[u8],
    command: &'static str,
) -> Result<Vec<Run<E>>, RunFileError> {
    let mut runs = Vec::new();
    for document in serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>() {
        runs.push(read_run(document?.get(), command)?);
    }
    Ok(runs)
}

fn read_run<E: Migrate>(text: &str, command: &'static str) -> Result<Run<E>, RunFileError> {
    let header: RunFileHeader = serde_json::from_str(text)?;
    if header.command.is_some_and(|own| own != command) {
        return Err(RunFileError::OtherCommand(command));
    }
    // Every format is still at its first version.
    if header.version != VERSION {
        return Err(RunFileError::NewerVersion(header.version));
    }
    if header.format.as_deref() != Some(FORMAT) {
        return E::migrate(text, header.format.as_deref());
    }

    let file: RunFile = serde_json::from_str(text)?;
    if file.checksum != checksum(file.run)? {
        return Err(RunFileError::WrongChecksum);
    }
    let stored: RunContents<E, E::Results> = serde_json::from_str(file.run.get())?;
    if stored.parameters.command() != command {
        return Err(RunFileError::OtherCommand(command));
    }

    let (number, count) = stored.shard;
    let shard = Shard::new(number, count).ok_or(RunFileError::Impossible)?;
    Run::with_results(stored.parameters, shard, stored.results).ok_or(RunFileError::Impossible)
}
