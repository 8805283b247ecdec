//! The library's three sections.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::query::Query;
use super::shape::Shape;
use crate::editor::preferences::{OPENED_SHAPES, Preferences};
use crate::pattern::built_ins;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LibrarySection {
    Opened,
    BuiltIn,
    Folder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeId(LibrarySection, usize);

#[derive(Debug)]
pub struct Library {
    opened: Vec<Shape>,
    built_in: Vec<Shape>,
    folder: Vec<Shape>,
    revision: u64,
}

impl Default for Library {
    fn default() -> Self {
        let mut built_in = Vec::new();
        for entry in built_ins() {
            if let Some(shape) = Shape::loaded(Arc::new(entry.pattern.clone()), None) {
                built_in.push(shape.in_group(&entry.group));
            }
        }
        Self {
            opened: Vec::new(),
            built_in,
            folder: Vec::new(),
            revision: 0,
        }
    }
}

impl Library {
    fn section(&self, section: LibrarySection) -> &[Shape] {
        match section {
            LibrarySection::Opened => &self.opened,
            LibrarySection::BuiltIn => &self.built_in,
            LibrarySection::Folder => &self.folder,
        }
    }

    pub fn get(&self, ShapeId(section, index): ShapeId) -> Option<&Shape> {
        self.section(section).get(index)
    }

    pub fn in_section(&self, section: LibrarySection) -> impl Iterator<Item = (ShapeId, &Shape)> {
        let shapes = self.section(section).iter().enumerate();
        shapes.map(move |(index, shape)| (ShapeId(section, index), shape))
    }

    /// Changes whenever a section does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The shapes that a query asks for, group by group. One that is in several sections, or in the
    /// folder under several names, is given where it is first found.
    pub fn search(&self, query: &Query) -> Vec<(ShapeId, &Shape)> {
        let is_wanted = query.matcher();
        let mut keys = FxHashSet::default();
        let mut found = Vec::new();
        for section in [
            LibrarySection::Opened,
            LibrarySection::BuiltIn,
            LibrarySection::Folder,
        ] {
            for (id, shape) in self.in_section(section) {
                if is_wanted(shape) && keys.insert(shape.key()) {
                    found.push((id, shape));
                }
            }
        }
        found
    }

    /// The shapes of the user's folder, but for its scenes.
    pub fn shapes_in_folder(&self) -> impl Iterator<Item = &Shape> {
        let shapes = self.section(LibrarySection::Folder).iter();
        shapes.filter(|shape| !shape.is_scene())
    }

    /// Puts a shape first among the opened ones, now and at the next start.
    pub(in crate::editor) fn add_opened(&mut self, shape: Shape, preferences: &mut Preferences) {
        if let Some(path) = shape.path() {
            preferences.remember_shape(path, shape.is_large());
        }
        self.opened.retain(|known| !known.is_same_as(&shape));
        self.opened.insert(0, shape);
        self.opened.truncate(OPENED_SHAPES);
        self.revision += 1;
    }

    /// Puts the shapes of an earlier start after those opened since.
    pub(in crate::editor) fn add_remembered(&mut self, shapes: Vec<Shape>) {
        for shape in shapes {
            if !self.opened.iter().any(|known| known.is_same_as(&shape)) {
                self.opened.push(shape);
            }
        }
        self.opened.truncate(OPENED_SHAPES);
        self.revision += 1;
    }

    pub(in crate::editor) fn set_folder(&mut self, shapes: Vec<Shape>) {
        self.folder = shapes;
        self.revision += 1;
    }
}
