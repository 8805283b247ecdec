//! One entry of the library.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::miniature::miniature_of;
use crate::editor::platform::{FileInfo, FileSystem};
use crate::engine::{Board, Grid};
use crate::pattern::{FileError, Pattern, Setup, built_ins, disk, plain};
use crate::world::World;

/// In characters. It bounds what a folder of many files keeps in memory.
const LONGEST_DESCRIPTION: usize = 1000;
/// A shape of more cells takes long enough to read that it is noticed.
const MANY_CELLS: u64 = 50_000;
/// The group of a shape that is neither built in nor from the folder.
const OPENED: &str = "Opened";

#[derive(Clone, Debug)]
pub struct Shape {
    name: String,
    group: String,
    about: String,
    miniature: Arc<dyn World>,
    /// None if the file has not been read.
    facts: Option<Facts>,
    source: ShapeSource,
    path: Option<PathBuf>,
    /// The path with every link and `..` followed, which is the same however it was reached.
    real_path: Option<PathBuf>,
    /// The key of the built-in pattern that it is, or is an exact copy of.
    built_in_key: Option<&'static str>,
    /// Everything that a search looks through, in lower case.
    searched: String,
}

/// What only reading a shape can tell.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// The width and height of its live cells.
    pub size: (u64, u64),
    pub cells: u64,
    /// How many strains it has cells of. In a world without strains, none.
    pub strains: usize,
    is_scene: bool,
}

#[derive(Clone, Debug)]
enum ShapeSource {
    Memory(Arc<Pattern>),
    /// A file that is read when the shape is chosen.
    Disk(PathBuf),
}

/// Equal for entries that are to be listed as one.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum ShapeKey<'a> {
    BuiltIn(&'static str),
    File(&'a OsStr),
    /// Made in the editor, under this name.
    Unsaved(&'a str),
}

impl Shape {
    fn new(name: String, about: String, source: ShapeSource, file: Option<&FileInfo>) -> Self {
        let stem = file.map(|file| disk::stem(&file.path)).unwrap_or_default();
        Self {
            searched: format!("{name} {about} {stem}").to_lowercase(),
            name,
            group: OPENED.into(),
            about,
            miniature: Arc::new(Board::new(Grid::UNBOUNDED)),
            facts: None,
            source,
            path: file.map(|file| file.path.clone()),
            real_path: file.map(|file| file.resolved.clone()),
            built_in_key: None,
        }
    }

    /// A shape that is kept in memory. An empty pattern is none.
    pub fn loaded(pattern: Arc<Pattern>, file: Option<&FileInfo>) -> Option<Self> {
        let original = built_ins().iter().find(|entry| entry.pattern == *pattern);
        // Only a built-in scene is known to be small enough to show whole.
        let miniature = if original.is_some() && pattern.is_board() {
            Setup::default().world_for(Some(&pattern)).ok()?.into()
        } else {
            miniature_of(&pattern)?
        };

        let source = ShapeSource::Memory(pattern.clone());
        Some(Self {
            miniature,
            facts: Some(Facts::of(&pattern)),
            built_in_key: original.map(|entry| entry.key),
            ..Self::new(pattern.name().into(), describe(&pattern), source, file)
        })
    }

    /// A file that is listed by its name alone.
    pub(in crate::editor) fn unread(file: &FileInfo) -> Self {
        let name = plain(&disk::stem(&file.path));
        let about = "A large file, which is read when you choose it.".into();
        Self::new(
            name,
            about,
            ShapeSource::Disk(file.path.clone()),
            Some(file),
        )
    }

    /// The same entry without its cells, if it has a file to read them from again.
    pub(super) fn unloaded(mut self) -> Self {
        if let Some(path) = &self.path {
            self.source = ShapeSource::Disk(path.clone());
        }
        self
    }

    pub(super) fn in_group(mut self, group: &str) -> Self {
        self.searched.push(' ');
        self.searched.push_str(&group.to_lowercase());
        self.group = group.into();
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn group(&self) -> &str {
        &self.group
    }

    /// The comments of its file, which may be none.
    pub fn about(&self) -> &str {
        &self.about
    }

    pub fn facts(&self) -> Option<Facts> {
        self.facts
    }

    /// The shape, or a coarser one if it is large, to draw a thumbnail from.
    pub fn miniature(&self) -> &Arc<dyn World> {
        &self.miniature
    }

    /// Its pattern, if that is in memory.
    pub fn pattern(&self) -> Option<&Arc<Pattern>> {
        match &self.source {
            ShapeSource::Memory(pattern) => Some(pattern),
            ShapeSource::Disk(_) => None,
        }
    }

    /// Its pattern, from its file if need be.
    pub fn read(&self, files: &dyn FileSystem) -> Result<Arc<Pattern>, FileError> {
        match &self.source {
            ShapeSource::Memory(pattern) => Ok(pattern.clone()),
            ShapeSource::Disk(path) => Ok(Arc::new(files.read_pattern(path)?)),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether it is a whole board, which gets a tab.
    pub fn is_scene(&self) -> bool {
        self.facts.is_some_and(|facts| facts.is_scene)
    }

    pub(in crate::editor) fn is_large(&self) -> bool {
        self.facts.is_none_or(|facts| facts.cells > MANY_CELLS)
    }

    /// `word` is in lower case.
    pub(super) fn mentions(&self, word: &str) -> bool {
        self.searched.contains(word)
    }

    pub(super) fn key(&self) -> ShapeKey<'_> {
        if let Some(key) = self.built_in_key {
            return ShapeKey::BuiltIn(key);
        }
        match &self.real_path {
            Some(path) => ShapeKey::File(path.as_os_str()),
            None => ShapeKey::Unsaved(&self.name),
        }
    }

    /// Whether it is the same shape, or what the same file held at another time.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let has_same_file = self.real_path.is_some() && self.real_path == other.real_path;
        has_same_file || self.key() == other.key()
    }
}

impl Facts {
    fn of(pattern: &Pattern) -> Self {
        let population = pattern.population();
        let mut strains = 0;
        if pattern.kind().has_strains {
            strains = population.iter().filter(|&&cells| cells > 0).count();
        }
        Self {
            size: pattern.size(),
            cells: population.iter().sum(),
            strains,
            is_scene: pattern.is_board(),
        }
    }
}

fn describe(pattern: &Pattern) -> String {
    let comments = pattern.comments().join(" ");
    match comments.char_indices().nth(LONGEST_DESCRIPTION) {
        Some((end, _)) => format!(
            "{}… Open the file, and File > Name and Notes has the rest.",
            &comments[..end]
        ),
        None => comments,
    }
}
