//! The classroom's CSV files: a world, a rule, and animals.

use std::path::PathBuf;

use super::context::FileContext;
use crate::editor::commands::board;
use crate::editor::document::{Contents, OwnFile};
use crate::editor::jobs::Job;
use crate::pattern::{Setup, course};
use crate::simulation::Edit;

const LABEL: &str = "Loading";

/// Opens a file's cells as a board of the present world, in a tab.
pub fn load_world(context: &mut FileContext, path: PathBuf) {
    let document = context.tabs.front();
    let from = document.id();
    let mut surroundings = document.surroundings();
    surroundings.grid = Some(document.board().grid());

    let job = Job::new(LABEL, move |progress, files| {
        let file = OwnFile::at(&path, files);
        let pattern = files.read_pattern(&path)?;
        let world = Setup::for_course_world(&pattern, surroundings).world_for(Some(&pattern))?;
        Ok(Contents {
            has_chosen_grid: true,
            ..Contents::from_pattern(world, &pattern, file, progress)
        })
    });
    context.start(job, move |context, contents| {
        context.open_tab(contents, Some(from));
    });
}

pub fn load_rule(context: &mut FileContext, path: PathBuf) {
    let id = context.tabs.front().id();
    let job = Job::new(LABEL, move |_, files| {
        let rule = course::read_rule(&files.read(&path)?);
        Ok(rule.map_err(|error| error.in_file(&path))?)
    });
    context.start(job, move |context, rule| {
        if let Some(document) = context.tabs.show(id) {
            document.say(format!("The rule is now {rule}."));
            board::set_rules(document, [rule; 2]);
        }
    });
}

pub fn load_agents(context: &mut FileContext, path: PathBuf) {
    let id = context.tabs.front().id();
    let board = context.tabs.front().board().grid().extent();
    let job = Job::new(LABEL, move |_, files| {
        let animals = course::read_agents(&files.read(&path)?, board);
        Ok(animals.map_err(|error| error.in_file(&path))?)
    });
    context.start(job, move |context, animals| {
        if let Some(document) = context.tabs.show(id) {
            document.edit(Edit::Markers(animals));
        }
    });
}
