//! What a duel shows on top of the board.

use super::overlay::Overlay;
use crate::editor::document::Document;
use crate::editor::tools::Tool;
use crate::game::{Duel, Phase};
use crate::session::BoardView;

pub fn paint(overlay: &mut Overlay) {
    if let Some(duel) = &overlay.document.status().duel {
        halves(overlay, duel);
    }
    draft(overlay);
}

/// The board with as much of a duel's move as has been marked out.
pub fn drafted_board(document: &Document) -> Option<BoardView> {
    let Tool::Marking(draft) = document.tool() else {
        return None;
    };
    let board = document.board();
    board.with_cells(&draft.changes(board, document.user()))
}

/// While armies are built, veils the other side's half and frames one's own.
fn halves(overlay: &mut Overlay, duel: &Duel) {
    if !matches!(duel.phase, Phase::Building(_)) {
        return;
    }
    let user = overlay.document.user();
    let own = overlay.view.pixels_of(duel.half(user));
    let other = overlay.view.pixels_of(duel.half(user.other()));
    let color = overlay.palette.users[user.index()];
    overlay.canvas.tint(other, overlay.palette.outside(), 70);
    overlay.canvas.outline(own, overlay.line_width, color);
}

fn draft(overlay: &mut Overlay) {
    let Tool::Marking(draft) = overlay.document.tool() else {
        return;
    };
    let width = 2 * overlay.line_width;
    for cell in draft.cells() {
        let pixels = overlay.cell_pixels(cell);
        overlay.canvas.outline(pixels, width, overlay.palette.ink());
    }
}
