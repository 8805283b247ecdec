//! Going back to what a tab's file holds.

use std::path::PathBuf;

use super::context::FileContext;
use super::opened_pattern::OpenedPattern;
use crate::editor::dialogs::Dialog;
use crate::editor::document::file_name;
use crate::editor::error::sentences;
use crate::editor::jobs::Job;

const HAS_CHANGED: &str = "The board changed while its file was being read, so it stays as it is.";

/// Asks first if there is anything to lose.
pub fn ask_to_revert(context: &mut FileContext) {
    let document = context.tabs.front();
    let Some(file) = document.info().file() else {
        return;
    };
    if document.is_unsaved() {
        context.ask(Dialog::Revert(file.name()));
    } else {
        revert(context);
    }
}

/// Reads the file again, into the same tab. The user has given up the tab as it is now.
pub fn revert(context: &mut FileContext) {
    let document = context.tabs.front();
    let Some(path) = document.info().path().map(PathBuf::from) else {
        return;
    };
    let id = document.id();
    let consent = document.consent();
    let reverted = format!("Reverted to {}.", file_name(&path));

    let job = Job::new("Reverting", move |progress, files| {
        Ok(OpenedPattern::read(&path, files)?.contents(None, progress)?)
    });
    context.start(job, move |context, contents| {
        let Some(document) = context.tabs.get(id) else {
            return;
        };
        // Guests would lose their board without having been asked.
        if document.session().is_shared() {
            context.feedback.say(HAS_CHANGED);
            return;
        }
        let message = sentences(&contents.warnings).unwrap_or(reverted);
        match context
            .tabs
            .replace(id, contents, &[consent], context.preferences)
        {
            Ok(true) => context.feedback.say(message),
            Ok(false) => context.feedback.say(HAS_CHANGED),
            Err(error) => context.feedback.fail(error),
        }
    });
}
