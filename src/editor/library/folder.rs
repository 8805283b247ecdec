//! Reading a folder of the user's patterns.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::shape::Shape;
use crate::editor::error::EditorError;
use crate::editor::files::FilePurpose;
use crate::engine::Progress;
use crate::pattern::{Pattern, disk, plain};

const MOST_FILES: usize = 50_000;
const DEPTH: usize = 4;
/// A larger file is listed by name, and read only when it is chosen.
const PREVIEWED_BYTES: u64 = 1 << 20;

pub struct FolderContents {
    pub shapes: Vec<Shape>,
    /// How many files held no shape.
    pub skipped: usize,
}

pub fn read_folder(folder: &Path, progress: &Progress) -> Result<FolderContents, EditorError> {
    // Only the folder itself must be readable. One inside it that is not should not hide the rest.
    if let Err(cause) = fs::read_dir(folder) {
        return Err(EditorError::Folder(folder.into(), cause));
    }
    let files = pattern_files(folder, progress);

    progress.begin(files.len() as u64);
    let mut shapes = Vec::new();
    for path in &files {
        progress.check()?;
        if let Some(shape) = preview(path) {
            shapes.push(shape.unloaded().in_group(&group_of(path, folder)));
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
        skipped: files.len() - shapes.len(),
        shapes,
    })
}

fn pattern_files(folder: &Path, progress: &Progress) -> Vec<PathBuf> {
    WalkDir::new(folder)
        .min_depth(1)
        .max_depth(DEPTH)
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry))
        .take_while(|_| !progress.is_cancelled())
        .flatten()
        .map(DirEntry::into_path)
        .filter(|path| is_pattern_file(path))
        .take(MOST_FILES)
        .collect()
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn is_pattern_file(path: &Path) -> bool {
    let extension = disk::extension(path);
    FilePurpose::Open.extensions().contains(&extension.as_str()) && path.is_file()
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
pub fn preview(path: &Path) -> Option<Shape> {
    if fs::metadata(path).ok()?.len() > PREVIEWED_BYTES {
        return Some(Shape::unread(path));
    }
    let pattern = Pattern::open(path).ok()?;
    Shape::loaded(Arc::new(pattern), Some(path))
}
