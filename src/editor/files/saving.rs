//! Saving a tab or a shape, and noting what the file then holds.
//!
//! No file is replaced by one that holds less, unless the user has been told what goes and has
//! agreed. That is checked in the job that writes, where both the board and the disk are known.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::closing::{Closing, STILL_WRITING, close};
use super::library;
use super::picking::{pick, request_for};
use super::request::{FilePurpose, FileRequest};
use super::tab_details::TabDetails;
use crate::editor::dialogs::Dialog;
use crate::editor::document::{DocumentId, FileState, OwnFile, Version, file_name, renamed};
use crate::editor::error::EditorError;
use crate::editor::jobs;
use crate::editor::library::Shape;
use crate::editor::state::Editor;
use crate::engine::{Progress, Rect};
use crate::lab::numerals::with_commas;
use crate::pattern::{Format, Loss, Pattern, disk, listed};
use crate::session::WholeBoard;
use crate::simulation::{MAX_SAVED_BYTES, RecordingWriter};

pub const ONLY_A_PART: &str = "This tab is saved in it, and only a part of the tab would be left.";

/// What is about to go into a file.
struct PreparedSave {
    pattern: Pattern,
    format: Format,
    /// Whether it stands for the tab, as opposed to being a shape that is taken from it.
    is_of_the_tab: bool,
    /// The version of the document that it is, if it is all of one.
    version: Option<Version>,
    /// What it lacks of what the user means to save, as a sentence.
    shortfall: Option<String>,
    /// The generation before which its history is incomplete, if it is.
    history_gap: Option<u64>,
    /// The generation of the start and of each later edit that it has.
    edit_generations: Vec<u64>,
}

/// Where a draft is to go.
struct SaveTarget {
    path: PathBuf,
    /// The file of the tab that is being saved, which the path may or may not lead to.
    own_file: Option<OwnFile>,
    is_loss_agreed: bool,
}

enum SaveOutcome {
    Saved(Box<Saved>),
    /// Nothing was written, for these reasons, of which the user has to hear first.
    WouldLose(Vec<String>),
}

struct Saved {
    /// None if the path is a pipe or a device.
    file: Option<OwnFile>,
    version: Option<Version>,
    /// What the user has yet to hear of what the file does not hold.
    caveat: Option<String>,
    shape: Option<Shape>,
}

/// Writes the tab's own file if that can hold all of the work, and otherwise asks for a name.
pub fn save(editor: &mut Editor, closing: Option<Closing>) {
    // A second write would find the file changed by the first, or be overtaken by it.
    if editor.front().is_being_saved() {
        editor.say(STILL_WRITING);
        return;
    }
    let document = editor.front();
    let Some(file) = document.info().file().cloned() else {
        pick(editor, FilePurpose::SaveBoard, closing);
        return;
    };
    let details = TabDetails::of(document, editor.preferences());
    let can_hold_all = match (Format::for_path(file.path()), document.session().latest()) {
        (Some(format), Some(board)) => details.suits(&board.recording, format),
        (Some(format), None) => format.holds_boards(),
        (None, _) => false,
    };
    if !can_hold_all || file.is_read_only {
        pick(editor, FilePurpose::SaveBoard, closing);
        let name = file.name();
        if file.is_read_only {
            editor.say(format!(
                "{name} is read-only, so this work needs another file."
            ));
        } else {
            editor.say(format!(
                "{name} cannot hold all of this work, so it needs another file."
            ));
        }
        return;
    }
    let request = request_for(editor, FilePurpose::SaveBoard, closing);
    save_board(editor, request, file.path().into());
}

pub fn save_board(editor: &mut Editor, request: FileRequest, path: PathBuf) {
    let details = TabDetails::of(editor.front(), editor.preferences()).named_for(&path);
    let format = Format::for_path(&path).unwrap_or(Format::Rle);
    let fetch = editor.front_mut().fetch();
    start(editor, request, path, move |progress| {
        prepare_board(&fetch.wait(progress)?, &details, format, progress)
    });
}

fn prepare_board(
    board: &WholeBoard,
    details: &TabDetails,
    format: Format,
    progress: &Progress,
) -> Result<PreparedSave, EditorError> {
    let whole = &board.recording;
    let mut history_gap = None;

    let pattern = if !format.holds_boards() {
        details.whole_shape(&*board.world)
    } else if details.is_only_a_shape(whole) {
        // A shape that became a board would open in a tab, where it used to be put in hand.
        let shape = details.whole_shape(&*board.world);
        if details.layout.has_position {
            shape.with_position()
        } else {
            shape
        }
    } else {
        let kept = whole.clone().shortened_to(MAX_SAVED_BYTES);
        history_gap = kept.gap_end();
        if whole.has_history() && !kept.has_history() {
            history_gap = Some(board.world.generation());
        }
        let recorded = RecordingWriter::default().pattern_of(&kept, board.viewer, progress)?;
        details.added_to_board(recorded, &*board.world)
    };

    let shortfall = format_shortfall(&details.losses(whole, format), format)
        .or_else(|| guests_shortfall(board));
    Ok(PreparedSave {
        pattern,
        format,
        version: shortfall.is_none().then(|| details.version(board)),
        shortfall,
        history_gap,
        is_of_the_tab: true,
        edit_generations: whole.edit_generations(),
    })
}

/// Saves the selection or all live cells, cropped and without history.
pub fn save_shape(editor: &mut Editor, request: FileRequest, path: PathBuf, format: Format) {
    let details = TabDetails::of(editor.front(), editor.preferences()).named_for(&path);
    let document = editor.front_mut();
    let area = document.selection().unwrap_or(Rect::PLANE);
    // A tab stays with its own file when a copy of it is saved as a shape.
    let own_file = document.info().file();
    let may_become_own_file = own_file.is_none_or(|own| own.is_at(&path));
    let fetch = document.fetch_in_view();

    let name = disk::stem(&path);
    start(editor, request, path, move |progress| {
        let board = fetch.wait_for_area(area, progress)?;
        let is_everything = board.world.count_outside(area) == 0;
        let pattern = if is_everything {
            details.whole_shape(&*board.world)
        } else {
            let clip = board.world.clip(area).trimmed();
            let part = details.added_to_part(Pattern::from_clip(&clip, board.world.rules()));
            // A part keeps the credit, but is not the thing that the name stands for.
            part.with_notes(renamed(&details.notes, &name))
        };
        if pattern.clip().is_empty() {
            return Err(EditorError::NothingToSave);
        }

        let shortfall = format_shortfall(&pattern.losses(format), format);
        // Whatever its format, a shape says no more of its board than a `.cells` file does.
        let holds_tab = is_everything
            && shortfall.is_none()
            && !board.lacks_territory
            && details.losses(&board.recording, Format::Cells).is_empty();
        Ok(PreparedSave {
            pattern,
            format,
            version: (holds_tab && may_become_own_file).then(|| details.version(&board)),
            shortfall,
            history_gap: None,
            is_of_the_tab: holds_tab,
            edit_generations: vec![0],
        })
    });
}

/// Saves the leader of the Breed a Champion dialog, which stays open while a file is chosen.
pub fn save_champion(editor: &mut Editor, request: FileRequest, path: PathBuf) {
    let leader = match editor.dialog() {
        Some(Dialog::Breed(form)) => form.leader(),
        _ => None,
    };
    let Some(leader) = leader else {
        editor
            .say("The champion was not saved, since its dialog has closed. It is in the library.");
        return;
    };
    start(editor, request, path, move |_| {
        Ok(PreparedSave {
            pattern: Arc::unwrap_or_clone(leader.read()?),
            format: Format::Rle,
            version: None,
            shortfall: None,
            history_gap: None,
            is_of_the_tab: false,
            edit_generations: Vec::new(),
        })
    });
}

fn format_shortfall(losses: &[Loss], format: Format) -> Option<String> {
    if losses.is_empty() {
        return None;
    }
    let lost = listed(losses, "or");
    let suffix = format.suffix();
    Some(format!(
        "A {suffix} file cannot hold {lost}. Save as .rle to keep everything."
    ))
}

fn guests_shortfall(board: &WholeBoard) -> Option<String> {
    let shortfall = "The host did not send the board, so this is the cells as you last saw them: \
                     without territory, or any edit that did not get through.";
    board.lacks_territory.then(|| shortfall.into())
}

fn gap_shortfall(generation: u64) -> String {
    let generation = with_commas(generation);
    format!("The history is too large to keep whole before generation {generation}.")
}

/// An edit in the past drops the later ones, and so does a new start.
fn lost_edits(file: &OwnFile, kept: &[u64]) -> Option<String> {
    let mut lost = file.edit_generations.clone();
    lost.retain(|generation| kept.binary_search(generation).is_err());

    let first = with_commas(*lost.first()?);
    let edits = match lost.len() {
        1 => format!("an edit at generation {first}"),
        count => format!("{count} edits, from generation {first} on"),
    };
    Some(format!(
        "Its history has {edits}, which this tab no longer has."
    ))
}

impl SaveTarget {
    /// What would be lost with the file that is there now, a sentence each.
    fn losses_if_replaced(&self, prepared: &PreparedSave) -> Vec<String> {
        let mut losses = Vec::new();
        if self.is_loss_agreed || !self.path.is_file() {
            return losses;
        }
        losses.extend(prepared.shortfall.clone());

        // Whoever picks any other file has been asked about replacing all of it.
        let Some(own) = self.own_file.as_ref().filter(|own| own.is_at(&self.path)) else {
            return losses;
        };
        if own.state_on_disk() == FileState::Changed {
            losses.push("It has changed on disk since this tab was opened or saved.".into());
        }
        if !own.unkept.is_empty() {
            let unkept = listed(&own.unkept, "and");
            losses.push(format!("It has {unkept}, which this tab does not."));
        }
        if !prepared.is_of_the_tab {
            losses.push(ONLY_A_PART.into());
        } else if let Some(gap) = prepared
            .history_gap
            .filter(|&gap| Some(gap) != own.history_gap)
        {
            losses.push(gap_shortfall(gap));
        } else {
            losses.extend(lost_edits(own, &prepared.edit_generations));
        }
        losses
    }

    fn write(
        &self,
        prepared: PreparedSave,
        progress: &Progress,
    ) -> Result<SaveOutcome, EditorError> {
        if !prepared.format.holds_boards() && prepared.pattern.layer().is_empty() {
            return Err(EditorError::NothingToSave);
        }
        let losses = self.losses_if_replaced(&prepared);
        if !losses.is_empty() {
            return Ok(SaveOutcome::WouldLose(losses));
        }
        disk::save_unless_cancelled(&self.path, progress, |output| {
            prepared.pattern.write_with_notes(prepared.format, output)
        })?;

        let mut file = OwnFile::at(&self.path);
        if let Some(file) = &mut file {
            file.history_gap = prepared.history_gap;
            file.edit_generations = prepared.edit_generations;
        }
        let known_gap = self.own_file.as_ref().and_then(|own| own.history_gap);
        let new_gap = prepared.history_gap.filter(|&gap| Some(gap) != known_gap);
        let caveat = prepared.shortfall.or(new_gap.map(gap_shortfall));

        let mut shape = None;
        if !prepared.pattern.is_board() {
            shape = Shape::loaded(Arc::new(prepared.pattern), Some(&self.path));
        }
        Ok(SaveOutcome::Saved(Box::new(Saved {
            file,
            version: prepared.version,
            caveat: caveat.filter(|_| !self.is_loss_agreed),
            shape,
        })))
    }
}

fn start(
    editor: &mut Editor,
    request: FileRequest,
    path: PathBuf,
    prepare: impl FnOnce(&Progress) -> Result<PreparedSave, EditorError> + Send + 'static,
) {
    let target = SaveTarget {
        path: path.clone(),
        own_file: editor.front().info().file().cloned(),
        is_loss_agreed: request.is_loss_agreed,
    };
    let work = move |progress: &Progress| target.write(prepare(progress)?, progress);
    let job = jobs::start_writing(
        editor,
        work,
        move |editor, outcome, progress| match outcome {
            SaveOutcome::Saved(saved) => finish(editor, request, &path, *saved, progress),
            SaveOutcome::WouldLose(_) if progress.is_cancelled() => {}
            SaveOutcome::WouldLose(losses) => ask_about_losses(editor, request, path, losses),
        },
    );
    editor.front_mut().note_save(job);
}

pub fn ask_about_losses(
    editor: &mut Editor,
    request: FileRequest,
    path: PathBuf,
    losses: Vec<String>,
) {
    let document = request.document;
    let dialog = Dialog::Overwrite(request, path, losses);
    editor.dialogs_mut().open(dialog, document);
}

fn finish(
    editor: &mut Editor,
    request: FileRequest,
    path: &Path,
    saved: Saved,
    progress: &Progress,
) {
    let id = request.document;
    note_written(editor, saved.file.as_ref());
    editor.preferences_mut().remember_file(path);
    if let Some(shape) = saved.shape {
        library::add_shape(editor, shape);
    }
    if let (Some(version), Some(file)) = (saved.version, saved.file)
        && let Some(document) = editor.tabs_mut().get_mut(id)
    {
        document.mark_saved(version, file);
    }

    let message = saved_message(path);
    if let Some(caveat) = saved.caveat {
        editor.ask(Dialog::Caveat(format!("{message} {caveat}")));
        return;
    }
    editor.say(message);
    if progress.is_cancelled() {
        return;
    }
    if let Some(closing) = request.closing.or_else(|| take_question(editor, id)) {
        close(editor, closing);
    }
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

/// A document whose file has been written over is no longer held by it.
pub fn note_written(editor: &mut Editor, file: Option<&OwnFile>) {
    let Some(file) = file else {
        return;
    };
    for document in editor.tabs_mut().iter_mut() {
        document.note_written(file);
    }
}

pub fn saved_message(path: &Path) -> String {
    format!("Saved {}.", file_name(path))
}
