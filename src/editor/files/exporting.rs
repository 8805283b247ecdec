//! Pictures, animations, scores and plain RLE going out. None of them counts as a save.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::saving::{note_written, saved_message};
use super::tab_details::TabDetails;
use crate::editor::document::OwnFile;
use crate::editor::error::EditorError;
use crate::editor::experiments::ExperimentReport;
use crate::editor::jobs;
use crate::editor::state::Editor;
use crate::engine::{BoardError, Progress};
use crate::pattern::{Format, GollyRule, Pattern, disk};
use crate::render::export;
use crate::session::BoardView;
use crate::simulation::Recording;
use crate::world::{Record, World};

pub fn export_png(editor: &mut Editor, path: PathBuf) {
    let style = editor.style();
    let fetch = editor.front_mut().fetch_in_view();
    start(
        editor,
        path,
        move |progress| Ok(fetch.wait(progress)?.world),
        move |world, _, file| export::png(&*world, style, file),
    );
}

pub fn export_one_strain(editor: &mut Editor, path: PathBuf) {
    let details = TabDetails::of(editor.front(), editor.preferences());
    let fetch = editor.front_mut().fetch_in_view();
    let write = move |world: Arc<dyn World>, _: &Progress, file: &mut dyn Write| {
        let board = details.added_to_part(Pattern::from_world(&*world));
        board.as_one_strain().write(Format::Rle, file)
    };
    start(
        editor,
        path,
        move |progress| Ok(fetch.wait(progress)?.world),
        write,
    );
}

/// The rule file that Golly needs for a board, if its world has one.
pub fn golly_rule_of(board: &BoardView) -> Option<GollyRule> {
    if board.kind().has_strains {
        return Some(GollyRule::for_strains(board.rules()));
    }
    let empty_board = Pattern::from_record(Record::new(board.kind(), board.grid()));
    GollyRule::of(&empty_board)
}

pub fn export_golly_rule(editor: &mut Editor, path: PathBuf) {
    if let Some(rule) = golly_rule_of(editor.front().board()) {
        start(
            editor,
            path,
            |_| Ok(rule),
            |rule, _, file| write!(file, "{rule}"),
        );
    }
}

pub fn export_gif(editor: &mut Editor, path: PathBuf, generations: u64) {
    let style = editor.style();
    let fetch = editor.front_mut().fetch_in_view();
    let record = move |start: Arc<dyn World>, progress: &Progress, file: &mut dyn Write| {
        let mut advance = |world: &mut Box<dyn World>, length| world.advance(length, progress);
        export::gif(&*start, generations, &mut advance, style, progress, file)
    };
    start(
        editor,
        path,
        move |progress| Ok(fetch.wait(progress)?.world),
        record,
    );
}

pub fn export_report(editor: &mut Editor, path: PathBuf, report: Arc<dyn ExperimentReport>) {
    start(
        editor,
        path,
        move |_| Ok(report),
        |report, _, file| report.write_csv(file),
    );
}

/// The chart holds only some generations, so the run is played again for all of them.
pub fn export_scores(editor: &mut Editor, path: PathBuf) {
    let status = editor.front().status();
    let mut charted = status.chart.iter();
    if charted.any(|(_, counts)| counts.lacks_territory()) {
        let reason = "This run has generations that were not counted, so it has no score history.";
        editor.alert(reason.into());
        return;
    }
    let fetch = editor.front_mut().fetch();
    start(
        editor,
        path,
        move |progress| Ok(fetch.wait(progress)?.recording),
        |recording, progress, file| write_scores(&recording, progress, file),
    );
}

fn write_scores(
    recording: &Recording,
    progress: &Progress,
    file: &mut dyn Write,
) -> io::Result<()> {
    // The start does not lead to the edits after a gap.
    let first = usize::from(recording.gap_end().is_some());
    let worlds = recording.edits()[first..].iter().map(|edit| &edit.world);
    let mut edits = worlds.peekable();
    let Some(start) = edits.next() else {
        return Ok(());
    };
    let mut replay = |world: &mut Box<dyn World>, length: u64| -> Result<(), BoardError> {
        let goal = world.generation() + length;
        match edits.next_if(|edit| edit.generation() <= goal) {
            Some(edit) => *world = edit.snapshot(),
            None => world.advance(length, progress)?,
        }
        Ok(())
    };
    let generations = recording.end().saturating_sub(start.generation());
    export::scores(&**start, generations, &mut replay, progress, file)
}

/// Waits for what is to be exported, and then writes it.
fn start<T>(
    editor: &mut Editor,
    path: PathBuf,
    receive: impl FnOnce(&Progress) -> Result<T, EditorError> + Send + 'static,
    write: impl FnOnce(T, &Progress, &mut dyn Write) -> io::Result<()> + Send + 'static,
) {
    let work = move |progress: &Progress| {
        let subject = receive(progress)?;
        disk::save_unless_cancelled(&path, progress, |file| write(subject, progress, file))?;
        Ok((OwnFile::at(&path), path))
    };
    jobs::start_writing(editor, work, |editor, (file, path), _| {
        note_written(editor, file.as_ref());
        editor.say(saved_message(&path));
    });
}
