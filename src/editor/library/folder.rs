//! Reading a folder of the user's patterns.

use std::path::Path;
use std::sync::Arc;

use super::shape::Shape;
use crate::editor::error::EditorError;
use crate::editor::files::FilePurpose;
use crate::editor::platform::{FileInfo, FileSystem};
use crate::engine::Progress;
use crate::pattern::{disk, plain};

const MOST_FILES: usize = 50_000;
const DEPTH: usize = 4;
/// A larger file is listed by name, and read only when it is chosen.
const PREVIEWED_BYTES: u64 = 1 << 20;

pub struct FolderContents {
    pub shapes: Vec<Shape>,
    /// How many files held no shape.
    pub skipped: usize,
}

pub fn read_folder(
    folder: &Path,
    progress: &Progress,
    files: &dyn FileSystem,
) -> Result<FolderContents, EditorError> {
    let paths = files
        .walk(folder, DEPTH)
        .map_err(|cause| EditorError::Folder(folder.into(), cause))?;
    let found: Vec<_> = paths
        .take_while(|_| !progress.is_cancelled())
        .filter(|path| has_pattern_extension(path))
        .filter_map(|path| Some((group_of(&path, folder), files.info(&path)?)))
        .take(MOST_FILES)
        .collect();

    progress.begin(found.len() as u64);
    let mut shapes = Vec::new();
    for (group, file) in &found {
        progress.check()?;
        if let Some(shape) = preview(file, files) {
            shapes.push(shape.unloaded().in_group(group));
        }
        progress.advance(1);
    }
    shapes.sort_by_cached_key(|shape| {
        let group = shape.group();
        // Folders whose names differ only in case must not be mixed.
        (
            group.to_lowercase(),
            group.to_owned(),
            shape.name().to_lowercase(),
        )
    });
    Ok(FolderContents {
        skipped: found.len() - shapes.len(),
        shapes,
    })
}

fn has_pattern_extension(path: &Path) -> bool {
    let extension = disk::extension(path);
    FilePurpose::Open.extensions().contains(&extension.as_str())
}

/// The folders from the library's own down to a file, like "Patterns / Life / Guns".
fn group_of(file: &Path, folder: &Path) -> String {
    let above = folder.parent().unwrap_or(folder);
    let folders = file.parent().unwrap_or(folder);
    let names = folders.strip_prefix(above).unwrap_or(folders).iter();
    let names: Vec<String> = names.map(|name| plain(&name.to_string_lossy())).collect();
    names.join(" / ")
}

/// A file's entry, unless it holds no shape. A large file is not read for this.
pub fn preview(file: &FileInfo, files: &dyn FileSystem) -> Option<Shape> {
    if file.length > PREVIEWED_BYTES {
        return Some(Shape::unread(file));
    }
    match files.read_pattern(&file.path) {
        Ok(pattern) => Shape::loaded(Arc::new(pattern), Some(file)),
        Err(error) => {
            tracing::debug!(%error, "a file was left out of the library");
            None
        }
    }
}
