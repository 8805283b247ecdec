//! Watching one game of a match or a tournament.

use crate::editor::document::Contents;
use crate::editor::state::Editor;
use crate::lab::Match;
use crate::pattern::Pattern;

/// Opens the start of a trial, counted from 1, in a tab.
pub fn open_trial(editor: &mut Editor, parameters: &Match, shapes: [&Pattern; 2], trial: u64) {
    let number = trial.clamp(1, parameters.games());
    let board = match parameters.trial(shapes, number - 1) {
        Ok(board) => board,
        Err(error) => {
            editor.fail(error);
            return;
        }
    };

    let contents = Contents {
        has_chosen_grid: true,
        ..Contents::new(Box::new(board)).named(&format!("Trial {number}"))
    };
    if !editor.add_tab(contents, Some(editor.front().id())) {
        return;
    }
    // In the second trial of a pair, the shapes have swapped sides.
    let mut names = shapes.map(Pattern::name);
    if number.is_multiple_of(2) {
        names.reverse();
    }
    let [one, two] = names;
    editor.say(format!(
        "Trial {number}: User 1 is {one}, and User 2 is {two}."
    ));
}
