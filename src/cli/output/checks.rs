//! Checks a command's outputs before it starts work, so that none overwrites an input or another.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::cli::failure::{Failure, UsageError};
use crate::cli::input::is_standard_stream;
use crate::pattern::disk::{self, Destination};

/// An output, and what a message calls it.
#[derive(Clone, Copy)]
pub struct NamedOutput<'a> {
    pub flag: &'static str,
    pub path: &'a Path,
}

impl NamedOutput<'_> {
    /// What a command prints, which the shell may have sent to a file.
    pub fn standard_output() -> Self {
        Self {
            flag: "standard output",
            path: Path::new("-"),
        }
    }
}

/// Refuses outputs that would destroy each other or an input, or that cannot be written.
pub fn check(outputs: &[NamedOutput<'_>], inputs: &[&Path]) -> Result<(), Failure> {
    for (index, &output) in outputs.iter().enumerate() {
        check_not_an_input(output, inputs)?;
        for other in &outputs[..index] {
            if overwrite_each_other(other.path, output.path) {
                let flags = [other.flag, output.flag];
                return Err(UsageError::OutputsAreOneFile(flags).into());
            }
        }
    }

    for output in outputs {
        if !is_standard_stream(output.path) {
            disk::check_writable(output.path)?;
        }
    }
    Ok(())
}

/// Refuses an output that is one of `inputs`.
pub fn check_not_an_input(output: NamedOutput<'_>, inputs: &[&Path]) -> Result<(), UsageError> {
    if inputs.iter().any(|input| replaces(output.path, input)) {
        return Err(UsageError::OutputIsInput {
            flag: output.flag,
            path: output.path.to_owned(),
        });
    }
    Ok(())
}

/// Whether an output is the file that `input` reads, however the two are spelled.
pub fn replaces(output: &Path, input: &Path) -> bool {
    // If standard output is redirected to the input, the shell has opened that file already.
    if is_standard_stream(output) {
        return false;
    }
    let Some(written) = ordinary_file(output) else {
        return false;
    };

    let read = if is_standard_stream(input) {
        Handle::stdin().ok()
    } else {
        ordinary_file(input)
    };
    read == Some(written)
}

/// Two outputs can share a stream, but not a file that either of them replaces.
fn overwrite_each_other(first: &Path, second: &Path) -> bool {
    match (replaced_file(first), replaced_file(second)) {
        (None, None) => return false,
        (Some(first), Some(second)) if is_same_name(&first, &second) => return true,
        _ => {}
    }

    let first = written_file(first);
    first.is_some() && first == written_file(second)
}

/// Whether two outputs are one stream, so that they have to take turns.
pub fn share_a_stream(first: &Path, second: &Path) -> bool {
    first == second || (identity(first).is_some() && identity(first) == identity(second))
}

/// The device and inode of an output. A [`Handle`] would open it, and so disturb a pipe.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;

    let metadata = if is_standard_stream(path) {
        fs::metadata("/dev/stdout").ok()?
    } else {
        fs::metadata(path).ok()?
    };
    Some((metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn identity(_: &Path) -> Option<(u64, u64)> {
    None
}

fn replaced_file(path: &Path) -> Option<PathBuf> {
    match Destination::of(path) {
        Ok(Destination::File(file)) if !is_standard_stream(path) => Some(file),
        _ => None,
    }
}

/// Files that do not exist yet can only be told apart by name.
fn is_same_name(first: &Path, second: &Path) -> bool {
    if cfg!(any(windows, target_os = "macos")) {
        return first.as_os_str().eq_ignore_ascii_case(second);
    }
    first == second
}

fn written_file(path: &Path) -> Option<Handle> {
    if is_standard_stream(path) {
        return Handle::stdout().ok();
    }
    ordinary_file(path)
}

/// Opens only a regular file, since opening a pipe waits for its other end.
fn ordinary_file(path: &Path) -> Option<Handle> {
    if !fs::metadata(path).ok()?.is_file() {
        return None;
    }
    Handle::from_path(path).ok()
}
