//! The selection, the shape in hand and the cell under the pointer.

use super::overlay::{MARKS_FROM, Overlay};
use crate::editor::tools::{self, Hand, Tool};
use crate::editor::workspace::Editor;
use crate::engine::{Edges, Point, Rect, Strain};
use crate::render::mix;
use crate::world::{Clip, State};

/// A ghost with more cells in view than this is shown by its outline alone.
const GHOST_CELLS: u64 = 300_000;

pub fn paint(overlay: &mut Overlay, editor: &Editor) {
    let document = editor.front();
    if let Some(area) = document.selection() {
        selection(overlay, area, tools::move_offset(editor));
    }
    if let Some(cell) = tools::pointer_cell(editor).and_then(|cell| document.board().target(cell)) {
        pointer(overlay, cell);
    }
}

fn selection(overlay: &mut Overlay, area: Rect, dragged_by: Option<Point>) {
    let view = overlay.view;
    let palette = overlay.palette;
    if let Some(offset) = dragged_by {
        overlay
            .canvas
            .tint(view.pixels_of(area), palette.ground(), 70);
        let source = view.visible().moved(offset.negated());
        if let Some(in_view) = area.intersection(source) {
            let clip = overlay.document.board().preview(in_view);
            ghost(overlay, &clip, offset, None);
        }
    }
    let shown = area.moved(dragged_by.unwrap_or_default());
    let pixels = view.pixels_of(shown);
    overlay.canvas.tint(pixels, palette.ink(), 10);
    overlay
        .canvas
        .outline(pixels, overlay.line_width, palette.ink());
}

fn pointer(overlay: &mut Overlay, cell: Point) {
    let faint = mix(overlay.palette.ground(), overlay.palette.ink(), 55);
    if let Tool::Holding(held) = overlay.document.tool() {
        let offset = cell.minus(held.frame().corner());
        hand(overlay, held, offset);
        let pixels = overlay.view.pixels_of(held.frame().moved(offset));
        overlay.canvas.outline(pixels.grown(1), 1, faint);
    } else if overlay.view.scale > MARKS_FROM {
        let pixels = overlay.cell_pixels(cell);
        overlay.canvas.outline(pixels, overlay.line_width, faint);
    }
}

/// On a torus, what hangs over an edge also shows at the opposite one.
fn hand(overlay: &mut Overlay, hand: &Hand, offset: Point) {
    let grid = overlay.document.board().grid();
    let board = grid.extent();
    let laps = if grid.edges() == Edges::Wrap { 2 } else { 1 };
    let owner = hand.owner(overlay.document.user());
    for lap in Rect::new(0, 0, laps, laps).points() {
        let back = Point::new(lap.x * board.width, lap.y * board.height);
        ghost(overlay, hand.clip(), offset.minus(back), owner);
    }
}

fn ghost(overlay: &mut Overlay, clip: &Clip, offset: Point, owner: Option<Strain>) {
    let board = overlay.document.board();
    let Some(shown) = overlay.view.visible().intersection(board.grid().extent()) else {
        return;
    };
    let source = shown.moved(offset.negated());
    let cells = clip.cells().within(source);
    if cells.population().iter().sum::<u64>() > GHOST_CELLS {
        return;
    }

    let mut patches: Vec<(Rect, State)> = Vec::new();
    for run in cells.runs() {
        let area = Rect::new(run.start.x, run.start.y, run.length, 1);
        patches.push((area, board.drawn_state(owner.unwrap_or(run.strain))));
    }
    if clip.kind() == board.kind() {
        let markers = clip.markers().iter();
        for marker in markers.filter(|marker| source.contains(marker.at)) {
            patches.push((Rect::spanning(marker.at, marker.at), marker.state));
        }
    }

    let colors = overlay.palette.states(board.kind());
    for (area, state) in patches {
        if let Some(&color) = colors.get(usize::from(state)) {
            let pixels = overlay.view.pixels_of(area.moved(offset));
            overlay.canvas.tint(pixels, color, 65);
        }
    }
}
