//! Filling the library, and taking a shape from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::editor::files::{self, OpenedPattern};
use crate::editor::library::{Shape, ShapeId, preview, read_folder};
use crate::editor::preferences::OPENED_SHAPES;
use crate::editor::state::Editor;
use crate::editor::{jobs, tools};
use crate::engine::{Point, Progress};
use crate::pattern::Pattern;

const READING_FOLDER: &str = "Reading the library";

/// Puts a shape first in the shape menu, now and at the next start.
pub fn add_shape(editor: &mut Editor, shape: Shape) {
    if let Some(path) = shape.path() {
        editor
            .preferences_mut()
            .remember_shape(path, shape.is_large());
    }
    editor.library_mut().add_opened(shape);
}

/// Reads the shapes and the folder that were remembered. Files that have gone are passed over.
pub fn reload_shapes(editor: &mut Editor) {
    let mut paths = editor.preferences().shapes.clone();
    paths.truncate(OPENED_SHAPES);
    if !paths.is_empty() {
        let large = editor.preferences().large_shapes.clone();
        let read = move |_: &Progress| {
            let shapes = paths.iter().filter_map(|path| reread(path, &large));
            Ok(shapes.collect())
        };
        jobs::start(editor, "Reading shapes", read, |editor, shapes| {
            editor.library_mut().add_remembered(shapes);
        });
    }

    if let Some(folder) = editor.preferences().library_folder.clone()
        && folder.is_dir()
    {
        let read = move |progress: &Progress| read_folder(&folder, progress);
        jobs::start(editor, READING_FOLDER, read, |editor, contents| {
            editor.library_mut().set_folder(contents.shapes);
        });
    }
}

/// A file's size alone does not tell whether it is slow to read, since it may be compressed.
fn reread(path: &Path, known_to_be_large: &[PathBuf]) -> Option<Shape> {
    if !path.is_file() {
        return None;
    }
    if known_to_be_large.iter().any(|large| large == path) {
        return Some(Shape::unread(path));
    }
    preview(path)
}

pub fn choose_folder(editor: &mut Editor, folder: PathBuf) {
    let read = {
        let folder = folder.clone();
        move |progress: &Progress| read_folder(&folder, progress)
    };
    jobs::start(editor, READING_FOLDER, read, move |editor, contents| {
        editor.preferences_mut().remember_library_folder(&folder);
        editor.preferences_mut().switches.library_panel = true;
        editor.say(format!(
            "The library has {} shapes from that folder. Files with no shape: {}.",
            contents.shapes.len(),
            contents.skipped
        ));
        editor.library_mut().set_folder(contents.shapes);
    });
}

/// Puts a shape in hand, or with `at` straight on the board. A whole board gets a tab.
pub fn use_shape(editor: &mut Editor, id: ShapeId, at: Option<Point>) {
    let Some(shape) = editor.library().get(id) else {
        return;
    };
    let path = shape.path().map(PathBuf::from);
    if let Some(pattern) = shape.pattern().cloned() {
        use_pattern(editor, pattern, path, at);
        return;
    }

    let shape = shape.clone();
    let document = editor.front().id();
    let read = move |_: &Progress| Ok(shape.read()?);
    jobs::start(editor, "Opening", read, move |editor, pattern| {
        if editor.show_tab(document) {
            use_pattern(editor, pattern, path, at);
        }
    });
}

fn use_pattern(
    editor: &mut Editor,
    pattern: Arc<Pattern>,
    path: Option<PathBuf>,
    at: Option<Point>,
) {
    if !pattern.is_board() {
        tools::take_pattern(editor, &pattern, at);
    } else if let Some(path) = path {
        // The file may have changed since it was listed, and its tab will be saved over it.
        files::open_as_saved(editor, vec![path]);
    } else {
        files::open_in_tab(editor, editor.front().id(), OpenedPattern::new(pattern));
    }
}
