//! Patterns and saved boards coming in. Whatever brings a board brings a tab.

use std::path::{Path, PathBuf};

use super::context::FileContext;
use super::opened_pattern::{OpenedPattern, OversizedPattern};
use crate::editor::dialogs::Dialog;
use crate::editor::document::{Document, DocumentId, OwnFile};
use crate::editor::jobs::Job;
use crate::editor::library::Shape;
use crate::editor::permissions::Permissions;
use crate::editor::platform::FileSystem;
use crate::editor::tabs::Tabs;
use crate::editor::tools;
use crate::engine::Grid;
use crate::pattern::{FileError, Pattern, SetupError, Surroundings};

/// A file that has been read, with its entry for the shape menu unless it is a whole board.
struct ReadFile {
    opened: OpenedPattern,
    shape: Option<Shape>,
}

fn read(path: &Path, files: &dyn FileSystem) -> Result<ReadFile, FileError> {
    let opened = OpenedPattern::read(path, files)?;
    let mut shape = None;
    if !opened.pattern.is_board() {
        shape = Shape::loaded(opened.pattern.clone(), files.info(path).as_ref());
    }
    Ok(ReadFile { opened, shape })
}

/// Reads files in a job, remembers them, and hands those that could be read to `then`.
fn read_all(
    context: &mut FileContext,
    paths: Vec<PathBuf>,
    then: impl FnOnce(&mut FileContext, Vec<OpenedPattern>) + Send + 'static,
) {
    if paths.is_empty() {
        return;
    }
    let job = Job::new("Opening", move |progress, files| {
        progress.begin(paths.len() as u64);
        let mut results = Vec::new();
        for path in paths {
            progress.check()?;
            results.push(read(&path, files));
            progress.advance(1);
        }
        Ok(results)
    });
    context.start(job, |context, results| {
        let mut patterns = Vec::new();
        for result in results {
            match result {
                Ok(file) => patterns.push(remember(context, file)),
                Err(error) => context.feedback.fail(error),
            }
        }
        then(context, patterns);
    });
}

/// Lists a file among the recent ones, and its shape in the shape menu.
fn remember(context: &mut FileContext, file: ReadFile) -> OpenedPattern {
    if let Some(own) = &file.opened.file {
        context.preferences.remember_file(own.path());
    }
    if let Some(shape) = file.shape {
        context.library.add_opened(shape, context.preferences);
    }
    file.opened
}

/// Opens files from a tab. Each board gets a tab; of the shapes, all but the first only join the
/// shape menu.
pub fn open(context: &mut FileContext, from: DocumentId, paths: Vec<PathBuf>) {
    read_all(context, paths, move |context, patterns| {
        let (boards, shapes): (Vec<_>, Vec<_>) = patterns
            .into_iter()
            .partition(|opened| opened.pattern.is_board());
        if let Some(shape) = shapes.into_iter().next() {
            open_shape(context, from, shape);
        }
        open_each_in_a_tab(context, from, boards);
    });
}

/// Opens the files named on the command line, each in a tab.
pub fn open_in_tabs(context: &mut FileContext, paths: Vec<PathBuf>) {
    let first = context.tabs.front().id();
    read_all(context, paths, move |context, mut patterns| {
        for empty in patterns.extract_if(.., |opened| is_empty_shape(&opened.pattern)) {
            tools::take_pattern(context.tabs.front_mut(), &empty.pattern);
        }
        open_each_in_a_tab(context, first, patterns);
    });
}

/// Gives each file a tab, in which it is as it was saved, whatever the tab in front is like.
pub fn open_as_saved(context: &mut FileContext, paths: Vec<PathBuf>) {
    let from = context.tabs.front().id();
    read_all(context, paths, move |context, patterns| {
        build_boards(context, from, patterns, None);
    });
}

/// Puts a file's pattern in the hand of the document in front.
pub fn insert(context: &mut FileContext, path: PathBuf) {
    let id = context.tabs.front().id();
    read_all(context, vec![path], move |context, patterns| {
        if let Some(opened) = patterns.first()
            && let Some(document) = context.tabs.show(id)
        {
            tools::take_pattern(document, &opened.pattern);
        }
    });
}

fn is_empty_shape(pattern: &Pattern) -> bool {
    !pattern.is_board() && pattern.population() == [0, 0] && pattern.clip().is_empty()
}

fn open_shape(context: &mut FileContext, from: DocumentId, opened: OpenedPattern) {
    if go_to_tab_of(context.tabs, opened.file.as_ref()) {
        return;
    }
    let goes_in_hand = context.tabs.get(from).is_some_and(takes_shapes_in_hand);
    if goes_in_hand || is_empty_shape(&opened.pattern) {
        context.tabs.show(from);
        tools::take_pattern(context.tabs.front_mut(), &opened.pattern);
    } else {
        open_in_tab(context, from, opened);
    }
}

/// It is false if the file has no tab.
fn go_to_tab_of(tabs: &mut Tabs, file: Option<&OwnFile>) -> bool {
    let Some(document) = file.and_then(|file| tabs.of_file(file)) else {
        return false;
    };
    let name = document.info().name();
    tabs.show(document.id());
    tabs.front_mut().say(format!("{name} is open already."));
    true
}

/// Whether a shape is meant to join what is on this board, and not to be a board of its own.
fn takes_shapes_in_hand(document: &Document) -> bool {
    let is_in_use = !document.board().is_empty()
        || document.session().has_pending_edits()
        || document.session().is_shared()
        || document.session().duel_status().duel_in_play().is_some();
    is_in_use && Permissions::of(document).draw
}

/// Makes a board of a pattern, in the tab `from` if that is untouched and else in a new one.
pub fn open_in_tab(context: &mut FileContext, from: DocumentId, opened: OpenedPattern) {
    open_each_in_a_tab(context, from, vec![opened]);
}

fn open_each_in_a_tab(context: &mut FileContext, from: DocumentId, patterns: Vec<OpenedPattern>) {
    let document = context.tabs.get(from).unwrap_or(context.tabs.front());
    let mut surroundings = document.surroundings();
    // The size of a board that is in use was chosen for what is on it.
    if !document.board().is_empty() || document.session().is_shared() {
        surroundings.grid = None;
    }
    build_boards(context, from, patterns, Some(surroundings));
}

/// One job builds all the boards, so that their tabs come in order.
fn build_boards(
    context: &mut FileContext,
    from: DocumentId,
    patterns: Vec<OpenedPattern>,
    surroundings: Option<Surroundings>,
) {
    if patterns.is_empty() {
        return;
    }
    let job = Job::new("Opening", move |progress, _| {
        let mut results = Vec::new();
        for opened in patterns {
            progress.check()?;
            let outcome = opened.contents(surroundings.clone(), progress);
            results.push((opened, outcome));
        }
        Ok((results, surroundings))
    });
    context.start(job, move |context, (results, surroundings)| {
        for (opened, outcome) in results {
            match outcome {
                Ok(contents) => {
                    if !go_to_tab_of(context.tabs, contents.file.as_ref()) {
                        context.open_tab(contents, Some(from));
                    }
                }
                Err(error) => refuse(context, from, error, opened, surroundings.clone()),
            }
        }
    });
}

/// Offers a larger board if that would help, and else shows the error.
fn refuse(
    context: &mut FileContext,
    from: DocumentId,
    error: SetupError,
    opened: OpenedPattern,
    surroundings: Option<Surroundings>,
) {
    let oversized = surroundings.and_then(|around| OversizedPattern::of(&error, opened, around));
    match oversized {
        Some(oversized) => {
            let dialog = Dialog::Oversized(Box::new(oversized));
            context.feedback.dialogs.queue(dialog, from);
        }
        None => context.feedback.fail(error),
    }
}

/// Opens a pattern on the unbounded plane, or in a world with edges on a roomy board.
pub fn open_with_room(context: &mut FileContext, oversized: OversizedPattern) {
    open_on_grid(context, oversized, None);
}

pub fn open_on_grown_board(context: &mut FileContext, oversized: OversizedPattern) {
    let grown = oversized.grown;
    open_on_grid(context, oversized, grown);
}

fn open_on_grid(context: &mut FileContext, oversized: OversizedPattern, grid: Option<Grid>) {
    let from = context.tabs.front().id();
    let surroundings = Surroundings {
        grid,
        ..oversized.surroundings
    };
    build_boards(context, from, vec![oversized.opened], Some(surroundings));
}
