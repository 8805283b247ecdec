//! Saving boards and shapes, and noting what the file then holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::closing::{Closing, close};
use crate::editor::dialogs::Dialog;
use crate::editor::document::{DocumentId, Version, renamed};
use crate::editor::error::EditorError;
use crate::editor::jobs;
use crate::editor::library::{self, Shape};
use crate::editor::workspace::Editor;
use crate::engine::{Progress, Rect};
use crate::pattern::{Format, Loss, Notes, Pattern, disk, plain};
use crate::session::WholeBoard;

/// What a save came to.
struct Saved {
    path: PathBuf,
    /// The version of the document that the file holds, if it holds all of one.
    version: Option<Version>,
    /// What the user should know of what it does not hold.
    caveat: Option<String>,
    shape: Option<Shape>,
}

/// What a save takes from the document as it begins.
struct Source {
    notes: Notes,
    notes_edits: u64,
}

impl Source {
    fn of_front(editor: &Editor) -> Self {
        let identity = editor.front().identity();
        Self {
            notes: identity.notes().clone(),
            notes_edits: identity.edits(),
        }
    }

    /// A document with no name of its own is named after its file.
    fn notes_for(&self, path: &Path) -> Notes {
        if self.notes.name().is_empty() {
            return self.notes_named_after(path);
        }
        self.notes.clone()
    }

    fn notes_named_after(&self, path: &Path) -> Notes {
        renamed(&self.notes, &disk::stem(path))
    }

    fn version(&self, board: &WholeBoard) -> Version {
        Version {
            revision: board.revision,
            notes_edits: self.notes_edits,
            generation: board.world.generation(),
        }
    }
}

pub fn save_board(editor: &mut Editor, path: PathBuf, closing: Option<Closing>) {
    let source = Source::of_front(editor);
    let colors = editor.colors_of(editor.front());
    let format = Format::for_path(&path).unwrap_or(Format::Rle);
    let fetch = editor.front_mut().fetch();

    let work = move |progress: &Progress| {
        let board = fetch.wait(progress)?;
        if !format.holds_boards() && board.world.live().is_empty() {
            return Err(EditorError::NothingToSave);
        }
        let pattern = Pattern::from_world(&*board.world)
            .with_notes(source.notes_for(&path))
            .with_colors(colors);
        write(&pattern, &path, format, progress)?;

        let losses = pattern.losses(format);
        let caveat = loss_caveat(&losses, format).or_else(|| board_caveat(&board));
        Ok(Saved {
            path,
            version: caveat.is_none().then(|| source.version(&board)),
            caveat,
            shape: None,
        })
    };
    start(editor, work, closing);
}

pub fn save_shape(editor: &mut Editor, path: PathBuf) {
    let format = Format::for_path(&path).unwrap_or(Format::Cells);
    save_cropped(editor, path, format);
}

/// Saves a shape in the Java program's own form, which has no room for notes.
pub fn save_letters(editor: &mut Editor, path: PathBuf) {
    save_cropped(editor, path, Format::Letters);
}

/// Saves the leader of the Breed a Champion dialog, which stays open while a file is chosen.
pub fn save_champion(editor: &mut Editor, path: PathBuf) {
    let leader = match editor.dialog() {
        Some(Dialog::Breed(form)) => form.leader(),
        _ => None,
    };
    let Some(leader) = leader else {
        editor
            .say("The champion was not saved, since its dialog has closed. It is in the library.");
        return;
    };

    let work = move |progress: &Progress| {
        let pattern = leader.read()?;
        write(&pattern, &path, Format::Rle, progress)?;
        Ok(Saved {
            version: None,
            caveat: None,
            shape: Shape::loaded(pattern, Some(&path)),
            path,
        })
    };
    start(editor, work, None);
}

fn save_cropped(editor: &mut Editor, path: PathBuf, format: Format) {
    let source = Source::of_front(editor);
    let document = editor.front_mut();
    let area = document.selection().unwrap_or(Rect::PLANE);
    // A shape says nothing of its board, so it stands for the document only if nobody chose one.
    let is_only_a_shape = document.board().kind().has_strains
        && !document.has_chosen_grid()
        && !document.session().is_shared();
    let fetch = document.fetch_in_view();

    let work = move |progress: &Progress| {
        let board = fetch.wait_for_area(area, progress)?;
        let is_everything = board.world.count_outside(area) == 0;
        // A part keeps the credit, but is not the thing that the name stands for.
        let notes = if is_everything {
            source.notes_for(&path)
        } else {
            source.notes_named_after(&path)
        };
        let drops_notes = format == Format::Letters && notes != Notes::new(notes.name(), "", "");

        let clip = board.world.clip(area).trimmed();
        let pattern = Arc::new(Pattern::from_clip(&clip, board.world.rules()).with_notes(notes));
        if clip.is_empty() || (!format.holds_boards() && clip.cells().is_empty()) {
            return Err(EditorError::NothingToSave);
        }
        write(&pattern, &path, format, progress)?;

        let losses = pattern.losses(format);
        let holds_document = is_only_a_shape && is_everything && losses.is_empty() && !drops_notes;
        let mut caveat = loss_caveat(&losses, format);
        if holds_document {
            caveat = board_caveat(&board);
        }
        Ok(Saved {
            version: (holds_document && caveat.is_none()).then(|| source.version(&board)),
            caveat,
            shape: Shape::loaded(pattern, Some(&path)),
            path,
        })
    };
    start(editor, work, None);
}

fn write(
    pattern: &Pattern,
    path: &Path,
    format: Format,
    progress: &Progress,
) -> Result<(), EditorError> {
    disk::save_unless_cancelled(path, progress, |file| {
        pattern.write_with_notes(format, file)
    })?;
    Ok(())
}

fn loss_caveat(losses: &[Loss], format: Format) -> Option<String> {
    if losses.is_empty() {
        return None;
    }
    let lost = Loss::list(losses);
    let suffix = format.suffix();
    Some(format!(
        "A {suffix} file cannot hold {lost}. Save as .rle to keep everything."
    ))
}

fn board_caveat(board: &WholeBoard) -> Option<String> {
    if board.lacks_territory {
        let caveat = "The host did not send the board, so it holds the cells as you last saw \
                      them: without territory, or any edit that did not get through.";
        return Some(caveat.into());
    }
    if board.world.is_empty() && !board.last_edit.is_empty() {
        let caveat = "It is empty, since everything has died out. Reset brings your drawing back.";
        return Some(caveat.into());
    }
    if board.has_later_edits {
        let generation = board.world.generation();
        return Some(format!(
            "It holds generation {generation}, and not the edits that you made after that."
        ));
    }
    None
}

fn start(
    editor: &mut Editor,
    work: impl FnOnce(&Progress) -> Result<Saved, EditorError> + Send + 'static,
    closing: Option<Closing>,
) {
    let id = editor.front().id();
    jobs::start_writing(editor, work, move |editor, saved, progress| {
        let caveat = saved.caveat.clone();
        let news = saved_message(&saved.path);
        record(editor, id, saved);

        if let Some(caveat) = caveat {
            editor.ask(Dialog::Caveat(format!("{news} {caveat}")));
            return;
        }
        editor.say(news);
        if progress.is_cancelled() {
            return;
        }
        if let Some(closing) = closing.or_else(|| take_question(editor, id)) {
            close(editor, closing);
        }
    });
}

/// Takes away a question about saving this document that was asked while it was being saved.
fn take_question(editor: &mut Editor, id: DocumentId) -> Option<Closing> {
    let dialogs = editor.dialogs_mut();
    let Some(Dialog::Unsaved(_, closing)) = dialogs.top() else {
        return None;
    };
    if dialogs.subject() != Some(id) {
        return None;
    }
    let closing = closing.clone();
    dialogs.close();
    Some(closing)
}

fn record(editor: &mut Editor, id: DocumentId, saved: Saved) {
    note_written(editor, &saved.path);
    editor.preferences_mut().remember_file(&saved.path);
    if let Some(shape) = saved.shape {
        library::shelve(editor, shape);
    }
    if let Some(version) = saved.version
        && let Some(document) = editor.tabs_mut().get_mut(id)
    {
        let path = std::path::absolute(&saved.path).unwrap_or(saved.path);
        document.mark_saved(version, path);
    }
}

/// A document whose file has been written over is no longer held by it.
pub fn note_written(editor: &mut Editor, path: &Path) {
    for document in editor.tabs_mut().iter_mut() {
        document.note_replaced_file(path);
    }
}

pub fn saved_message(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    format!("Saved {}.", plain(&name))
}
