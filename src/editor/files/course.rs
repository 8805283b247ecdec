//! The classroom's CSV files: a world, a rule, and animals.

use std::path::PathBuf;

use crate::editor::document::{Contents, OwnFile};
use crate::editor::jobs;
use crate::editor::state::Editor;
use crate::engine::{Progress, Rules};
use crate::pattern::{Pattern, Setup, course, disk};
use crate::simulation::Edit;

const LABEL: &str = "Loading";

/// Opens a file's cells as a board of the present world, in a tab.
pub fn load_world(editor: &mut Editor, path: PathBuf) {
    let document = editor.front();
    let from = document.id();
    let mut surroundings = document.surroundings();
    surroundings.grid = Some(document.board().grid());

    let load = move |progress: &Progress| {
        let file = OwnFile::at(&path);
        let pattern = Pattern::open(&path)?;
        let world = Setup::for_course_world(&pattern, surroundings).world_for(Some(&pattern))?;
        Ok(Contents {
            has_chosen_grid: true,
            ..Contents::from_pattern(world, &pattern, file, progress)
        })
    };
    jobs::start(editor, LABEL, load, move |editor, contents| {
        editor.add_tab(contents, Some(from));
    });
}

pub fn load_rule(editor: &mut Editor, path: PathBuf) {
    let id = editor.front().id();
    let load = move |_: &Progress| Ok(disk::open(&path, course::read_rule)?);
    jobs::start(editor, LABEL, load, move |editor, life| {
        if editor.show_tab(id) {
            let rules = editor.front().board().rules();
            editor.say(format!("The rule is now {life}."));
            editor.front_mut().mark_rule_chosen();
            editor.edit(Edit::Rules(Rules { life, ..rules }));
        }
    });
}

pub fn load_agents(editor: &mut Editor, path: PathBuf) {
    let id = editor.front().id();
    let board = editor.front().board().grid().extent();
    let read = move |bytes: &[u8]| course::read_agents(bytes, board);
    let load = move |_: &Progress| Ok(disk::open(&path, read)?);
    jobs::start(editor, LABEL, load, move |editor, animals| {
        if editor.show_tab(id) {
            editor.edit(Edit::Markers(animals));
        }
    });
}
