//! Changing the shape in hand, or else the selection: turning, nudging and stepping it.

use super::placing::held_corner;
use crate::editor::document::tool::Tool;
use crate::editor::document::tool::floating_selection::FloatingSelection;
use crate::editor::document::tool::phases::{Direction, PhaseError};
use crate::editor::error::sentence;
use crate::editor::state::Editor;
use crate::engine::Point;
use crate::simulation::Edit;
use crate::world::Change;

pub fn rework(editor: &mut Editor, change: Change) {
    let document = editor.front_mut();
    if let Tool::Holding(shape) = document.tool() {
        match shape.changed(change, document.user()) {
            Ok(shape) => {
                document.set_tool(Tool::Holding(shape));
            }
            Err(error) => editor.say(sentence(&error.to_string())),
        }
        return;
    }

    if let Some(floating) = FloatingSelection::under_way(document) {
        match floating.clone().changed(change) {
            Ok(floating) => floating.put_down(editor),
            Err(error) => editor.say(sentence(&error.to_string())),
        }
        return;
    }

    let Some(area) = document.selection() else {
        return;
    };
    let after = change.area_after(area);
    if !document.board().grid().extent().encloses(after) {
        editor.say("The selection is too close to the edge of the board for that.");
        return;
    }
    document.select(Some(after));
    editor.edit(Edit::Rework(area, change));
}

pub fn nudge(editor: &mut Editor, by: Point) {
    if let Tool::Holding(_) = editor.front().tool() {
        nudge_hand(editor, by);
        return;
    }

    match FloatingSelection::of_selection(editor.front()) {
        Some(mut floating) => {
            floating.offset = floating.offset.plus(by);
            floating.put_down(editor);
        }
        None => rework(editor, Change::Move(by)),
    }
}

/// The shape stays there from then on, so that a slip of the mouse does not undo the aim.
fn nudge_hand(editor: &mut Editor, by: Point) {
    let Some(corner) = held_corner(editor) else {
        return;
    };
    let grid = editor.front().board().grid();
    let Tool::Holding(shape) = editor.front_mut().tool_mut() else {
        return;
    };

    let wanted = corner.plus(by);
    let wanted = grid.resolve(wanted).unwrap_or(wanted);
    let is_in_reach = shape.frame_at(wanted).intersection(grid.extent()).is_some();
    shape.pin(if is_in_reach { wanted } else { corner });
}

pub fn step_phase(editor: &mut Editor, direction: Direction) {
    if let Err(error) = try_step_phase(editor, direction) {
        editor.say(sentence(&error.to_string()));
    }
}

fn try_step_phase(editor: &mut Editor, direction: Direction) -> Result<(), PhaseError> {
    let rules = editor.front().board().rules();
    if let Tool::Holding(shape) = editor.front_mut().tool_mut() {
        return shape.step(direction, rules);
    }

    let Some(mut floating) = FloatingSelection::of_selection(editor.front()) else {
        if editor.front().status().playback.is_moving() {
            editor.say("Stop the board to step the selection by itself.");
        } else {
            editor.say("The last edit is still being made. Try again in a moment.");
        }
        return Ok(());
    };
    if floating.phases.present().is_empty() {
        editor.say("There are no live cells in the selection.");
        return Ok(());
    }
    floating.phases = floating.phases.stepped(direction, rules)?;
    floating.put_down(editor);
    Ok(())
}
