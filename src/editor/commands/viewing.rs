//! The commands that choose what is in view.

use crate::editor::dialogs::{Dialog, PositionForm};
use crate::editor::document::FollowEvent;
use crate::editor::state::Editor;
use crate::engine::{Point, Rect};

/// An arrow key moves the view by one part in this many of its size.
const PAN_STEPS: i64 = 8;

pub fn zoom(editor: &mut Editor, inward: bool) {
    let middle = editor.front().view().frame().center();
    editor.front_mut().zoom(inward, middle);
}

pub fn look_toward(editor: &mut Editor, across: i64, down: i64) {
    let view = editor.front().view();
    let x = across * view.width / PAN_STEPS;
    let y = down * view.height / PAN_STEPS;
    // Looking one way slides the picture the other.
    editor.front_mut().pan(Point::new(-x, -y));
}

pub fn fit_live_cells(editor: &mut Editor) {
    match editor.front().board().occupied() {
        Some(cells) => editor.front_mut().fit_to(cells),
        None => editor.say("Nothing on this board is alive."),
    }
}

pub fn fit_selection(editor: &mut Editor) {
    if let Some(area) = editor.front().selection() {
        editor.front_mut().fit_to(area);
    }
}

pub fn ask_for_position(editor: &mut Editor) {
    let form = PositionForm::new(editor.front().board().grid());
    editor.ask(Dialog::Position(form));
}

/// Shows a cell, and selects it so that it stands out.
pub fn go_to_position(editor: &mut Editor, cell: Point) {
    let document = editor.front_mut();
    document.go_to(cell);
    if document.board().kind().has_selection {
        document.select(Some(Rect::spanning(cell, cell)));
    }
    editor.say(format!("Cell {}, {} is in the middle.", cell.x, cell.y));
}

pub fn toggle_follow(editor: &mut Editor) {
    if editor.front().is_following() {
        editor.front_mut().stop_following();
        return;
    }

    editor.front_mut().follow();
    if editor.front().selection().is_some() {
        editor.say("No spaceship was found in the selection. Following the live cells.");
    } else {
        editor.say("Following the live cells.");
    }
    // If it finds a ship, it says so instead.
    update_follow(editor);
}

/// Lets the view in front catch up with what it follows.
pub fn update_follow(editor: &mut Editor) {
    // The board must not slide away under a stroke.
    if editor.pointer().is_pressed() {
        return;
    }
    if let Some(event) = editor.front_mut().update_follow() {
        editor.say(describe_event(event));
    }
}

fn describe_event(event: FollowEvent) -> String {
    match event {
        FollowEvent::Found(period) => {
            let generations = period.generations;
            let Point { x, y } = period.displacement;
            format!("Following a spaceship of period {generations} that moves by {x}, {y}.")
        }
        FollowEvent::Lost(generation) => {
            format!("The spaceship is gone. It was last seen in generation {generation}.")
        }
    }
}
