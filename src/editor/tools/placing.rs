//! Taking shapes in hand, and putting them down.

use super::gestures::pointer_cell;
use super::overhang::Overhang;
use crate::editor::dialogs::Dialog;
use crate::editor::document::tool::Tool;
use crate::editor::document::tool::held_shape::{HeldPosition, HeldShape};
use crate::editor::error::{sentence, sentences};
use crate::editor::permissions::Permissions;
use crate::editor::state::Editor;
use crate::engine::{Edges, Point};
use crate::pattern::{Pattern, Unsupported};
use crate::session::BoardView;
use crate::simulation::Edit;
use crate::world::{Kind, STRAINS};

/// Puts a shape in hand, or with `at` straight on the board.
pub fn take(editor: &mut Editor, shape: HeldShape, at: Option<Point>) {
    let kind = shape.clip().kind();
    if let Some(at) = at {
        place(editor, shape, at);
    } else {
        editor.front_mut().set_tool(Tool::Holding(shape));
        editor.front_mut().select(None);
    }
    if kind != STRAINS && kind != editor.front().board().kind() {
        adapt_to_world(editor, kind, at.is_none());
    }
}

/// Ages and animals need their own world, which an empty board can take on while they are in hand.
fn adapt_to_world(editor: &mut Editor, kind: &'static Kind, is_in_hand: bool) {
    let document = editor.front();
    let is_empty = document.board().is_empty() && !document.session().has_pending_edits();
    if is_in_hand && is_empty && Permissions::of(document).reshape {
        editor.edit(Edit::Switch(kind));
        return;
    }
    let label = kind.label;
    editor.say(format!(
        "This is from {label}. Here only its live cells count, without ages or animals."
    ));
}

/// As [`take`], with a word of caution if the pattern will not behave as its file means it to.
pub fn take_pattern(editor: &mut Editor, pattern: &Pattern, at: Option<Point>) {
    let shape = HeldShape::of_pattern(pattern);
    if shape.clip().is_empty() {
        let title = title(pattern);
        editor.say(format!(
            "{title} has no live cells, so nothing has changed."
        ));
        return;
    }
    take(editor, shape, at);
    let board = editor.front().board();
    if let Some(caution) = sentences(pattern.warnings()).or_else(|| rule_caution(pattern, board)) {
        editor.say(caution);
    }
}

/// As [`take_pattern`], but an untouched tab takes on the pattern's rules.
pub fn take_pasted(editor: &mut Editor, pattern: &Pattern) {
    if pattern.clip().is_empty() || !take_rules_if_untouched(editor, pattern) {
        take_pattern(editor, pattern, None);
        return;
    }
    take(editor, HeldShape::of_pattern(pattern), None);
    if let Some(warnings) = sentences(pattern.warnings()) {
        editor.say(warnings);
    }
}

/// Gives a tab that has nothing in it the rules that opening the pattern would, and says whether
/// it has them now.
pub fn take_rules_if_untouched(editor: &mut Editor, pattern: &Pattern) -> bool {
    let document = editor.front();
    let board = document.board();
    if !document.is_untouched() || pattern.kind() != board.kind() || board.kind().rule.is_none() {
        return false;
    }

    let rules = document.surroundings().rules_for(pattern);
    if rules.life != board.rules().life {
        editor.say(format!("The rule is now {}.", rules.life));
    }
    // The shape goes onto this tab's own grid.
    let unsupported_rule = pattern.unsupported().and_then(Unsupported::without_grid);
    editor.front_mut().set_unsupported(unsupported_rule);
    editor.edit(Edit::Rules(rules));
    true
}

fn title(pattern: &Pattern) -> &str {
    match pattern.name() {
        "" => "The pattern",
        name => name,
    }
}

fn rule_caution(pattern: &Pattern, board: &BoardView) -> Option<String> {
    if !pattern.states_rule() || board.kind().rule.is_none() {
        return None;
    }

    let title = title(pattern);
    let wanted = pattern.rules();
    let present = board.rules();
    if wanted.life != present.life {
        return Some(format!(
            "{title} is meant for {}, but this board runs {}.",
            wanted.life, present.life
        ));
    }
    if wanted.kill && !present.kill {
        return Some(format!("{title} is meant for the kill rule, which is off."));
    }
    None
}

/// The cell on which the corner of the shape in hand is.
pub fn held_corner(editor: &Editor) -> Option<Point> {
    let document = editor.front();
    let Tool::Holding(shape) = document.tool() else {
        return None;
    };
    let corner = match shape.hold() {
        HeldPosition::Pinned(corner) => corner,
        HeldPosition::Following(offset) => grip(editor, shape).plus(offset),
    };

    let board = document.board();
    let corner = board.footprint(shape.frame_at(corner)).corner();
    match board.grid().edges() {
        Edges::Wrap => board.grid().resolve(corner),
        _ => Some(corner),
    }
}

/// The cell of the board that is nearest to the pointer. While the pointer is on a panel or in a
/// menu, the shape waits in the middle of the view.
fn grip(editor: &Editor, shape: &HeldShape) -> Point {
    let document = editor.front();
    let board = document.board().grid().extent();
    let cell = pointer_cell(editor).unwrap_or_else(|| {
        let half_the_shape = shape.frame_at(Point::default()).center();
        document.view().visible().center().minus(half_the_shape)
    });

    let x = cell.x.clamp(board.x, board.right() - 1);
    let y = cell.y.clamp(board.y, board.bottom() - 1);
    Point::new(x, y)
}

/// Puts the shape in hand on the board, where it is shown.
pub fn put_down(editor: &mut Editor) {
    if let Some(corner) = held_corner(editor)
        && let Tool::Holding(shape) = editor.front().tool()
        && Permissions::of(editor.front()).draw
    {
        place(editor, shape.clone(), corner);
    }
}

/// Puts a shape on the board with its corner at a cell, or asks what to do if it does not fit.
fn place(editor: &mut Editor, shape: HeldShape, at: Point) {
    let board = editor.front().board();
    let target = board.footprint(shape.frame_at(at));
    let Err(error) = board.grid().check_fit(target) else {
        editor.front_mut().begin_gesture();
        paste(editor, &shape, at);
        return;
    };

    match Overhang::of(editor.front(), shape, at) {
        Some(overhang) => editor.ask(Dialog::Overhang(Box::new(overhang))),
        None => editor.say(sentence(&error.to_string())),
    }
}

/// Pastes as the last edit of the present gesture, and leaves the hand empty.
pub(super) fn paste(editor: &mut Editor, shape: &HeldShape, at: Point) {
    match shape.placed_by(editor.front().user()) {
        Ok(clip) => {
            let offset = at.minus(clip.frame().corner());
            editor.edit_in_gesture(Edit::Paste { clip, offset });
        }
        Err(error) => editor.fail(error),
    }

    let document = editor.front_mut();
    document.begin_gesture();
    if matches!(document.tool(), Tool::Holding(_)) {
        document.set_tool(Tool::Idle);
    }
}
