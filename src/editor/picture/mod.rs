//! The board's picture, with what only this editor sees on top of it.

mod duel;
mod overlay;
mod tools;

use super::workspace::Editor;
use crate::game::Phase;
use crate::render::{Canvas, Painter};
use overlay::Overlay;

pub fn paint(editor: &Editor, painter: &mut Painter, canvas: &mut Canvas<'_>) {
    let document = editor.front();
    let drafted = duel::drafted_board(document);
    let board = drafted.as_ref().unwrap_or(document.board());
    board.paint(painter, document.view(), editor.style(), canvas);

    let mut overlay = Overlay::new(editor, canvas);
    overlay.states(document.session().wet_ink());

    let duel = document.status().duel.as_ref();
    let is_turn = duel.is_some_and(|duel| matches!(duel.phase, Phase::Turn(_)));
    if is_turn || editor.preferences().switches.preview {
        overlay.next_generation(board);
    }
    duel::paint(&mut overlay);
    tools::paint(&mut overlay, editor);
}
