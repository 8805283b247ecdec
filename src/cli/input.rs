//! Reading the files that arguments name.

use std::io;
use std::path::{Path, PathBuf};

use crate::cli::output::printing::print_message;
use crate::pattern::{FileError, Pattern, decoded, disk};

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a pattern, and passes its warnings on.
pub fn load(path: &Path) -> Result<Pattern, FileError> {
    tracing::debug!(?path, "reading a pattern");
    let pattern = Pattern::find(path)?;
    for warning in pattern.warnings() {
        print_message(format_args!("warning: {}: {warning}", path.display()));
    }
    Ok(pattern)
}

pub fn load_all(paths: &[PathBuf]) -> Result<Vec<Pattern>, FileError> {
    paths.iter().map(|path| load(path)).collect()
}

pub fn load_optional(path: Option<&PathBuf>) -> Result<Option<Pattern>, FileError> {
    match path {
        Some(path) => Ok(Some(load(path)?)),
        None => Ok(None),
    }
}

/// Reads a file, or standard input for `-`, as UTF-8.
pub fn read_text(path: &Path) -> Result<Vec<u8>, FileError> {
    if !is_standard_stream(path) {
        return disk::open(path, decoded);
    }
    let bytes = disk::read_all(io::stdin(), 0).map_err(FileError::new)?;
    decoded(&bytes).map_err(|error| error.in_file(path))
}
