//! Patterns and saved boards coming in. Whatever brings a board brings a tab.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::library;
use crate::editor::dialogs::Dialog;
use crate::editor::document::{Contents, Document, DocumentId, OwnFile};
use crate::editor::error::sentences;
use crate::editor::library::Shape;
use crate::editor::permissions::Permissions;
use crate::editor::state::Editor;
use crate::editor::{jobs, tools};
use crate::engine::{BoardError, Grid, Progress, Rect, Strain};
use crate::pattern::{FileError, Pattern, Setup, SetupError, Surroundings};

/// A pattern that is to become a board.
#[derive(Clone, Debug)]
pub struct OpenedPattern {
    pub pattern: Arc<Pattern>,
    pub file: Option<OwnFile>,
    /// Whether it came from nowhere that it could be had from again.
    pub is_only_copy: bool,
}

impl OpenedPattern {
    /// For a pattern that came from no file.
    pub fn new(pattern: Arc<Pattern>) -> Self {
        Self {
            pattern,
            file: None,
            is_only_copy: false,
        }
    }

    pub(super) fn read(path: &Path) -> Result<Self, FileError> {
        let file = OwnFile::at(path);
        let pattern = Arc::new(Pattern::find(path)?);
        Ok(Self {
            file,
            ..Self::new(pattern)
        })
    }

    /// Without surroundings, a shape comes as its file has it, whatever the tab in front is like.
    pub(super) fn contents(
        &self,
        mut surroundings: Option<Surroundings>,
        progress: &Progress,
    ) -> Result<Contents, SetupError> {
        // An ordinary shape is anyone's, but one that was saved as User 2's says so.
        let [first, second] = self.pattern.population();
        if let Some(surroundings) = &mut surroundings
            && first == 0
            && second > 0
        {
            surroundings.user = Strain::Second;
        }
        let keeps_grid = surroundings
            .as_ref()
            .is_some_and(|around| around.grid.is_some());
        let setup = Setup {
            surroundings,
            is_lenient: true,
            ..Setup::default()
        };
        let file = self.file.clone();
        let mut contents = Contents::as_file_has_it(&setup, &self.pattern, file, progress)?;
        contents.has_chosen_grid |= keeps_grid;
        contents.is_only_copy = self.is_only_copy;
        Ok(contents)
    }
}

/// A pattern that is too large for the board that the user chose for its tab.
#[derive(Clone, Debug)]
pub struct OversizedPattern {
    pub question: String,
    /// Whether a tab of its own would be the unbounded plane.
    pub can_be_unbounded: bool,
    /// A board like the chosen one on which it fits, if there can be one.
    pub grown: Option<Grid>,
    opening: OpenedPattern,
    surroundings: Surroundings,
}

/// A file that has been read, with its entry for the shape menu unless it is a whole board.
struct ReadFile {
    opening: OpenedPattern,
    shape: Option<Shape>,
}

fn read(path: &Path) -> Result<ReadFile, FileError> {
    let opening = OpenedPattern::read(path)?;
    let mut shape = None;
    if !opening.pattern.is_board() {
        shape = Shape::loaded(opening.pattern.clone(), Some(path));
    }
    Ok(ReadFile { opening, shape })
}

/// Reads files off the event loop, lists them, and hands those that could be read to `then`.
fn read_all(
    editor: &mut Editor,
    paths: Vec<PathBuf>,
    then: impl FnOnce(&mut Editor, Vec<OpenedPattern>) + Send + 'static,
) {
    if paths.is_empty() {
        return;
    }
    let work = move |progress: &Progress| {
        progress.begin(paths.len() as u64);
        let mut results = Vec::new();
        for path in paths {
            progress.check()?;
            results.push(read(&path));
            progress.advance(1);
        }
        Ok(results)
    };
    jobs::start(editor, "Opening", work, |editor, results| {
        let mut patterns = Vec::new();
        for result in results {
            match result {
                Ok(file) => patterns.push(list(editor, file)),
                Err(error) => editor.fail(error),
            }
        }
        then(editor, patterns);
    });
}

/// Lists a file among the recent ones, and its shape in the shape menu.
fn list(editor: &mut Editor, file: ReadFile) -> OpenedPattern {
    if let Some(own) = &file.opening.file {
        editor.preferences_mut().remember_file(own.path());
    }
    if let Some(shape) = file.shape {
        library::add_shape(editor, shape);
    }
    file.opening
}

/// Opens files from a tab. Each board gets a tab; of the shapes, all but the first only join the
/// shape menu.
pub fn open(editor: &mut Editor, from: DocumentId, paths: Vec<PathBuf>) {
    read_all(editor, paths, move |editor, patterns| {
        let (boards, shapes): (Vec<_>, Vec<_>) = patterns
            .into_iter()
            .partition(|opening| opening.pattern.is_board());
        if let Some(shape) = shapes.into_iter().next() {
            open_shape(editor, from, shape);
        }
        open_each_in_a_tab(editor, from, boards);
    });
}

/// Opens the files named on the command line, each in a tab.
pub fn open_in_tabs(editor: &mut Editor, paths: Vec<PathBuf>) {
    let first = editor.front().id();
    read_all(editor, paths, move |editor, mut patterns| {
        for empty in patterns.extract_if(.., |opening| is_empty_shape(&opening.pattern)) {
            tools::take_pattern(editor, &empty.pattern, None);
        }
        open_each_in_a_tab(editor, first, patterns);
    });
}

/// Gives each file a tab, in which it is as it was saved, whatever the tab in front is like.
pub fn open_as_saved(editor: &mut Editor, paths: Vec<PathBuf>) {
    let from = editor.front().id();
    read_all(editor, paths, move |editor, patterns| {
        build(editor, from, patterns, None);
    });
}

/// Puts a file's pattern in the hand of the document in front.
pub fn insert(editor: &mut Editor, path: PathBuf) {
    let id = editor.front().id();
    read_all(editor, vec![path], move |editor, patterns| {
        if let Some(opening) = patterns.first()
            && editor.show_tab(id)
        {
            tools::take_pattern(editor, &opening.pattern, None);
        }
    });
}

fn is_empty_shape(pattern: &Pattern) -> bool {
    !pattern.is_board() && pattern.population() == [0, 0] && pattern.clip().is_empty()
}

fn open_shape(editor: &mut Editor, from: DocumentId, opening: OpenedPattern) {
    if go_to_tab_of(editor, opening.file.as_ref()) {
        return;
    }
    let is_for_the_hand = editor.tabs().get(from).is_some_and(takes_shapes_in_hand);
    if is_for_the_hand || is_empty_shape(&opening.pattern) {
        editor.show_tab(from);
        tools::take_pattern(editor, &opening.pattern, None);
    } else {
        open_in_tab(editor, from, opening);
    }
}

/// It is false if the file has no tab.
fn go_to_tab_of(editor: &mut Editor, file: Option<&OwnFile>) -> bool {
    let Some(document) = file.and_then(|file| editor.tabs().of_file(file)) else {
        return false;
    };
    let name = document.info().name();
    editor.show_tab(document.id());
    editor.say(format!("{name} is open already."));
    true
}

/// Whether a shape is meant to join what is on this board, and not to be a board of its own.
fn takes_shapes_in_hand(document: &Document) -> bool {
    let is_in_use = !document.board().is_empty()
        || document.session().has_pending_edits()
        || document.session().is_shared()
        || document.status().duel_in_play().is_some();
    is_in_use && Permissions::of(document).draw
}

/// Makes a board of a pattern, in the tab `from` if that is untouched and else in a new one.
pub fn open_in_tab(editor: &mut Editor, from: DocumentId, opening: OpenedPattern) {
    open_each_in_a_tab(editor, from, vec![opening]);
}

fn open_each_in_a_tab(editor: &mut Editor, from: DocumentId, patterns: Vec<OpenedPattern>) {
    let document = editor.tabs().get(from).unwrap_or(editor.front());
    let mut surroundings = document.surroundings();
    // The size of a board that is in use was chosen for what is on it.
    if !document.board().is_empty() || document.session().is_shared() {
        surroundings.grid = None;
    }
    build(editor, from, patterns, Some(surroundings));
}

/// One job builds all the boards, so that their tabs come in order.
fn build(
    editor: &mut Editor,
    from: DocumentId,
    patterns: Vec<OpenedPattern>,
    surroundings: Option<Surroundings>,
) {
    if patterns.is_empty() {
        return;
    }
    let work = move |progress: &Progress| {
        let mut results = Vec::new();
        for opening in patterns {
            progress.check()?;
            let outcome = opening.contents(surroundings.clone(), progress);
            results.push((opening, outcome));
        }
        Ok((results, surroundings))
    };
    jobs::start(
        editor,
        "Opening",
        work,
        move |editor, (results, surroundings)| {
            for (opening, outcome) in results {
                match outcome {
                    Ok(contents) => show_board(editor, from, contents),
                    Err(error) => refuse(editor, from, error, opening, surroundings.clone()),
                }
            }
        },
    );
}

fn show_board(editor: &mut Editor, from: DocumentId, contents: Contents) {
    if go_to_tab_of(editor, contents.file.as_ref()) {
        return;
    }
    let warnings = contents.warnings.clone();
    if editor.add_tab(contents, Some(from)) {
        tell_warnings(editor, &warnings);
    }
}

pub(super) fn tell_warnings(editor: &mut Editor, warnings: &[String]) {
    if let Some(message) = sentences(warnings) {
        editor.say(message);
    }
}

fn refuse(
    editor: &mut Editor,
    from: DocumentId,
    error: SetupError,
    opening: OpenedPattern,
    surroundings: Option<Surroundings>,
) {
    match surroundings.and_then(|surroundings| OversizedPattern::of(&error, opening, surroundings))
    {
        Some(oversized) => {
            let dialog = Dialog::Oversized(Box::new(oversized));
            editor.dialogs_mut().queue(dialog, from);
        }
        None => editor.fail(error),
    }
}

impl OversizedPattern {
    fn of(error: &SetupError, opening: OpenedPattern, surroundings: Surroundings) -> Option<Self> {
        let SetupError::Board(BoardError::DoesNotFit { shape, board }) = error else {
            return None;
        };
        // A grid of the file's own is not the user's to change.
        if opening.pattern.grid().rect().is_some() {
            return None;
        }
        let edges = surroundings.grid?.edges();

        let shape = Rect::new(0, 0, shape.width, shape.height);
        let (width, height) = tools::grown_size(*board, shape);
        let question = format!(
            "A shape of {} × {} does not fit on this tab's board of {} × {}.",
            shape.width, shape.height, board.width, board.height
        );
        Some(Self {
            question,
            can_be_unbounded: surroundings.kind.has_strains,
            grown: Grid::new(edges, width, height).ok(),
            opening,
            surroundings,
        })
    }
}

/// Opens a pattern on the unbounded plane, or in a world with edges on a roomy board.
pub fn open_with_room(editor: &mut Editor, mut oversized: OversizedPattern) {
    oversized.surroundings.grid = None;
    let from = editor.front().id();
    build(
        editor,
        from,
        vec![oversized.opening],
        Some(oversized.surroundings),
    );
}

pub fn open_on_grown_board(editor: &mut Editor, mut oversized: OversizedPattern) {
    oversized.surroundings.grid = oversized.grown;
    let from = editor.front().id();
    build(
        editor,
        from,
        vec![oversized.opening],
        Some(oversized.surroundings),
    );
}
