//! The commands that make, drop or delete a selection.

use crate::editor::document::Document;
use crate::editor::document::tool::Tool;
use crate::simulation::Edit;

pub fn select_all(document: &mut Document) {
    let board = document.board();
    let whole = board.grid().rect();
    // Animals roam, so a box around them would be out of date at once.
    if board.kind().has_markers {
        document.select(whole);
    } else {
        document.select(board.occupied().or(whole));
    }
}

/// Drops the shape in hand, the stroke or the marked move, or else the selection.
pub fn deselect(document: &mut Document) {
    if document.tool.can_be_dropped() {
        document.tool = Tool::Idle;
    } else {
        document.select(None);
    }
}

pub fn delete_selection(document: &mut Document) {
    if let Some(area) = document.selection() {
        document.edit(Edit::Delete(area));
    }
}
