//! Reading the library's shapes from files, and using one of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::context::FileContext;
use super::opened_pattern::OpenedPattern;
use super::opening::{open_as_saved, open_in_tab};
use crate::editor::dialogs::Dialog;
use crate::editor::jobs::Job;
use crate::editor::library::{Shape, ShapeId, preview, read_folder};
use crate::editor::platform::FileSystem;
use crate::editor::preferences::OPENED_SHAPES;
use crate::editor::tools;
use crate::engine::Point;
use crate::pattern::Pattern;

const READING_FOLDER: &str = "Reading the library";

/// Reads the shapes and the folder that were remembered. Any that have gone are passed over.
pub fn reload_shapes(context: &mut FileContext) {
    let mut paths = context.preferences.shapes.clone();
    paths.truncate(OPENED_SHAPES);
    if !paths.is_empty() {
        let large = context.preferences.large_shapes.clone();
        let job = Job::new("Reading shapes", move |_, files| {
            let shapes = paths.iter().filter_map(|path| reread(path, &large, files));
            Ok(shapes.collect())
        });
        context.start(job, |context, shapes| {
            context.library.add_remembered(shapes)
        });
    }

    if let Some(folder) = context.preferences.library_folder.clone() {
        let job = Job::new(READING_FOLDER, move |progress, files| {
            if !files.exists(&folder) {
                return Ok(Vec::new());
            }
            Ok(read_folder(&folder, progress, files)?.shapes)
        });
        context.start(job, |context, shapes| context.library.set_folder(shapes));
    }
}

/// A file's size alone does not tell whether it is slow to read, since it may be compressed.
fn reread(path: &Path, known_to_be_large: &[PathBuf], files: &dyn FileSystem) -> Option<Shape> {
    let file = files.info(path)?;
    if known_to_be_large.iter().any(|large| large == path) {
        return Some(Shape::unread(&file));
    }
    preview(&file, files)
}

pub fn choose_folder(context: &mut FileContext, folder: PathBuf) {
    let job = Job::new(READING_FOLDER, move |progress, files| {
        let contents = read_folder(&folder, progress, files)?;
        Ok((folder, contents))
    });
    context.start(job, |context, (folder, contents)| {
        context.preferences.remember_library_folder(&folder);
        context.preferences.switches.library_panel = true;
        context.feedback.say(format!(
            "The library has {} shapes from that folder. Files with no shape: {}.",
            contents.shapes.len(),
            contents.skipped
        ));
        context.library.set_folder(contents.shapes);
    });
}

/// Puts a shape in hand, or with `at` straight on the board. A whole board gets a tab.
pub fn use_shape(context: &mut FileContext, id: ShapeId, at: Option<Point>) {
    let Some(shape) = context.library.get(id) else {
        return;
    };
    let path = shape.path().map(PathBuf::from);
    if let Some(pattern) = shape.pattern().cloned() {
        use_pattern(context, pattern, path, at);
        return;
    }

    let shape = shape.clone();
    let document = context.tabs.front().id();
    let job = Job::new("Opening", move |_, files| Ok(shape.read(files)?));
    context.start(job, move |context, pattern| {
        if context.tabs.show(document).is_some() {
            use_pattern(context, pattern, path, at);
        }
    });
}

fn use_pattern(
    context: &mut FileContext,
    pattern: Arc<Pattern>,
    path: Option<PathBuf>,
    at: Option<Point>,
) {
    if pattern.is_board() {
        match path {
            // The file may have changed since it was listed, and its tab will be saved over it.
            Some(path) => open_as_saved(context, vec![path]),
            None => open_in_tab(
                context,
                context.tabs.front().id(),
                OpenedPattern::new(pattern),
            ),
        }
        return;
    }

    let document = context.tabs.front_mut();
    let Some(cell) = at else {
        tools::take_pattern(document, &pattern);
        return;
    };
    if let Some(overhang) = tools::insert_pattern(document, &pattern, cell) {
        context.ask(Dialog::Overhang(Box::new(overhang)));
    }
}
