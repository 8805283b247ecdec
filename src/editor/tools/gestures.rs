//! From the pointer's moves and buttons to strokes, selections and clicks.

use super::stroke::{self, Stroke, pen_of};
use super::{adjusting, placing};
use crate::editor::document::Document;
use crate::editor::document::tool::Tool;
use crate::editor::document::tool::move_draft::{MoveDraft, is_my_turn};
use crate::editor::document::tool::pointer::{Button, Press};
use crate::editor::document::tool::toolbox::Mode;
use crate::editor::effect::Effect;
use crate::editor::permissions::Permissions;
use crate::editor::state::Editor;
use crate::engine::{Point, Rect};
use crate::simulation::Edit;
use crate::world::Change;

/// Something that the pointer does. Positions are pixels of the board's picture.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    /// The pointer is at a pixel, or has left the board.
    Move(Option<Point>),
    /// A button has gone down anywhere in the window, which begins a new undo step.
    Press {
        button: Button,
        with_shift: bool,
    },
    Release(Button),
    /// The release of a press will never come, as when the window loses the focus.
    Abandon,
    Pan(Point),
    Zoom {
        inward: bool,
    },
}

/// What the pointer should look like over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Cross,
    OpenHand,
    ClosedHand,
    /// A drag would move the selection or the shape in hand.
    Arrows,
}

pub fn handle(editor: &mut Editor, gesture: Gesture) {
    match gesture {
        Gesture::Move(pixel) => move_to(editor, pixel),
        Gesture::Press { button, with_shift } => press(editor, button, with_shift),
        Gesture::Release(button) => release(editor, button),
        Gesture::Abandon => end_press(editor),
        Gesture::Pan(pixels) => editor.front_mut().pan(pixels),
        Gesture::Zoom { inward } => {
            let middle = editor.front().view().frame().center();
            let pivot = editor.pointer().pixel().unwrap_or(middle);
            editor.front_mut().zoom(inward, pivot);
        }
    }
}

pub fn pointer_cell(editor: &Editor) -> Option<Point> {
    let pixel = editor.pointer().pixel()?;
    Some(editor.front().view().cell_at(pixel))
}

pub fn cursor(editor: &Editor) -> Option<Cursor> {
    let document = editor.front();
    let cell = pointer_cell(editor)?;
    let press = editor.pointer().press();
    let mode = press.map_or(document.mode(), |press| press.mode);

    let cursor = match document.tool() {
        _ if mode == Mode::Pan && press.is_some() => Cursor::ClosedHand,
        Tool::Idle if mode == Mode::Pan => Cursor::OpenHand,
        Tool::Idle if mode != Mode::Erase && can_move_selection_by(document, cell) => {
            Cursor::Arrows
        }
        Tool::Moving(_) => Cursor::Arrows,
        Tool::Holding(shape) if shape.is_pinned() => Cursor::Arrows,
        _ => Cursor::Cross,
    };
    Some(cursor)
}

/// How far the selection is being dragged. It stays on the board.
pub fn move_offset(editor: &Editor) -> Option<Point> {
    let document = editor.front();
    let Tool::Moving(handle) = *document.tool() else {
        return None;
    };
    if !Permissions::of(document).rework {
        return None;
    }
    let area = document.selection()?;
    let board = document.board().grid().extent();
    let wanted = pointer_cell(editor)?.minus(handle);

    let x = wanted.x.min(board.right() - area.right());
    let y = wanted.y.min(board.bottom() - area.bottom());
    Some(Point::new(x.max(board.x - area.x), y.max(board.y - area.y)))
}

fn press(editor: &mut Editor, button: Button, with_shift: bool) {
    if editor.pointer().is_pressed() {
        return;
    }
    editor.front_mut().begin_gesture();
    let Some(start) = editor.pointer().pixel() else {
        return;
    };
    let press = Press {
        button,
        mode: mode_of(editor.front(), button, with_shift),
        with_shift,
        start,
        start_cell: editor.front().view().cell_at(start),
        is_drag: false,
    };
    editor.pointer_mut().set_press(Some(press));
    editor.clear_message();
}

fn mode_of(document: &Document, button: Button, with_shift: bool) -> Mode {
    match button {
        Button::Middle => Mode::Pan,
        Button::Right => Mode::Erase,
        Button::Left if with_shift && document.board().kind().has_selection => Mode::Select,
        Button::Left => document.mode(),
    }
}

fn move_to(editor: &mut Editor, pixel: Option<Point>) {
    let before = editor.pointer_mut().move_to(pixel);
    let Some(pixel) = pixel else {
        return;
    };
    let Some(mut press) = editor.pointer().press() else {
        return;
    };

    let mut before = before.unwrap_or(pixel);
    if !press.is_drag {
        let cell = editor.front().view().cell_at(pixel);
        if !press.has_strayed(pixel, cell, editor.screen().scale) {
            return;
        }
        press.is_drag = true;
        before = press.start;
        editor.pointer_mut().set_press(Some(press));
        if let Some(tool) = tool_for_drag(editor.front(), press) {
            editor.front_mut().set_tool(tool);
        }
    }

    if press.mode == Mode::Pan {
        editor.front_mut().pan(pixel.minus(before));
    } else {
        drag(editor, before, pixel);
    }
}

/// Whether a press is meant for the shape in hand, whatever the toolbar says.
fn is_for_the_hand(document: &Document, press: Press) -> bool {
    let is_plain = press.button == Button::Left && !press.with_shift;
    is_plain && matches!(document.tool(), Tool::Holding(_))
}

fn can_move_selection_by(document: &Document, cell: Point) -> bool {
    let is_in_selection = document.selection().is_some_and(|area| area.contains(cell));
    is_in_selection && Permissions::of(document).rework
}

/// The tool that a drag takes up, unless it leaves the present one as it is.
fn tool_for_drag(document: &Document, press: Press) -> Option<Tool> {
    if is_for_the_hand(document, press) {
        return None;
    }

    let cell = press.start_cell;
    let can_draw = Permissions::of(document).draw;
    let moves = !press.with_shift && can_move_selection_by(document, cell);
    match press.mode {
        Mode::Draw | Mode::Select if moves => Some(Tool::Moving(cell)),
        Mode::Select => Some(Tool::Selecting(cell)),
        Mode::Draw if can_draw => Some(Tool::Stroking(Stroke::drawing(cell))),
        Mode::Erase if can_draw => Some(Tool::Stroking(Stroke::erasing(cell))),
        Mode::Draw | Mode::Erase | Mode::Pan => None,
    }
}

/// Follows a drag from one pixel to another.
fn drag(editor: &mut Editor, from: Point, to: Point) {
    let view = editor.front().view();
    let cell = view.cell_at(to);
    match editor.front().tool() {
        Tool::Selecting(anchor) => {
            let area = Rect::spanning(*anchor, cell);
            editor.front_mut().select(Some(area));
        }
        Tool::Stroking(_) => stroke::extend(editor, cell),
        Tool::Holding(shape) if shape.is_pinned() => {
            adjusting::nudge(editor, cell.minus(view.cell_at(from)));
        }
        _ => {}
    }
}

fn release(editor: &mut Editor, button: Button) {
    let Some(press) = editor.pointer().press() else {
        return;
    };
    if press.button != button {
        return;
    }
    let moved_by = move_offset(editor);
    end_press(editor);

    if let Some(offset) = moved_by {
        adjusting::rework(editor, Change::Move(offset));
    } else if is_for_the_hand(editor.front(), press) {
        release_with_a_shape(editor, press);
    } else if !press.is_drag {
        click(editor, press);
    }
}

fn end_press(editor: &mut Editor) {
    stroke::land(editor);
    editor.pointer_mut().set_press(None);
    let document = editor.front_mut();
    document.begin_gesture();
    if document.tool().is_drag() {
        document.set_tool(Tool::Idle);
    }
}

fn release_with_a_shape(editor: &mut Editor, press: Press) {
    let document = editor.front();
    let is_pinned = matches!(document.tool(), Tool::Holding(shape) if shape.is_pinned());
    let has_only_moved = press.is_drag && (is_pinned || press.mode == Mode::Pan);
    let is_on_the_board = pointer_cell(editor).is_some_and(|cell| {
        let board = document.board();
        board.target(cell).is_some()
    });
    if is_on_the_board && !has_only_moved {
        placing::put_down(editor);
    }
}

fn click(editor: &mut Editor, press: Press) {
    let cell = press.start_cell;
    let document = editor.front_mut();
    if press.mode == Mode::Select && press.with_shift {
        document.select(Some(Rect::spanning(cell, cell)));
        return;
    }
    if press.mode == Mode::Select {
        document.select(document.selection().filter(|area| area.contains(cell)));
    }
    if document.board().target(cell).is_none() {
        return;
    }

    let can_draw = Permissions::of(document).draw;
    let pen = pen_of(document);
    match (press.button, press.mode) {
        (Button::Right, _) => open_menu(editor, cell),
        (Button::Left, _) if is_my_turn(document) => mark_move(document, cell),
        (Button::Left, Mode::Draw) if can_draw => editor.edit(Edit::Click(cell).with(pen)),
        (Button::Left, Mode::Erase) if can_draw => editor.edit(Edit::Erase(vec![cell]).with(pen)),
        _ => {}
    }
}

fn open_menu(editor: &mut Editor, cell: Point) {
    let document = editor.front();
    let is_in_selection = document.selection().is_some_and(|area| area.contains(cell));
    if is_in_selection || Permissions::of(document).draw {
        editor.pointer_mut().set_menu_cell(cell);
        editor.request(Effect::ContextMenu);
    }
}

fn mark_move(document: &mut Document, cell: Point) {
    let draft = match document.set_tool(Tool::Idle) {
        Tool::Marking(draft) => draft.clicked(cell, document.board(), document.user()),
        _ => Some(MoveDraft::new(cell)),
    };
    if let Some(draft) = draft {
        document.set_tool(Tool::Marking(draft));
    }
}
