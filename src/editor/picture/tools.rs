//! The selection, the shape in hand and the cell under the pointer.

use super::overlay::{MARKS_FROM, Overlay};
use crate::editor::document::tool::{HeldShape, Tool};
use crate::editor::tools::{self, Cursor};
use crate::engine::{Edges, Point, Rect, Strain};
use crate::pattern::Rgb;
use crate::render::{Lattice, mix};
use crate::world::{CellState, Clip};

/// A ghost with more cells in view than this is shown by its outline alone.
const GHOST_CELLS: u64 = 300_000;

pub fn paint(overlay: &mut Overlay) {
    let document = overlay.document;
    overlay.states(tools::unsent_cells(document).into_iter());
    if let Some(area) = document.selection() {
        selection(overlay, area, tools::move_offset(document));
    }
    if let Tool::Holding(held) = &document.tool
        && let Some(corner) = tools::held_corner(document)
    {
        held_shape(overlay, held, corner);
    } else if let Some(cell) = document.pointer_cell()
        && tools::cursor(document) == Some(Cursor::Cross)
    {
        pointer(overlay, cell);
    }
}

fn selection(overlay: &mut Overlay, area: Rect, dragged_by: Option<Point>) {
    let view = overlay.view;
    let palette = overlay.palette;
    if let Some(offset) = dragged_by {
        overlay.tint(area, palette.background(), 70);
        let source = view.visible().moved(offset.negated());
        if let Some(in_view) = area.intersection(source) {
            let clip = overlay.document.board().preview(in_view);
            ghost(overlay, &clip, offset, None);
        }
    }
    let shown = area.moved(dragged_by.unwrap_or_default());
    overlay.tint(shown, palette.foreground(), 10);
    overlay.outline(shown, overlay.line_width, palette.foreground());
}

/// The color of lines that only guide the eye.
pub fn faint(overlay: &Overlay) -> Rgb {
    mix(
        overlay.palette.background(),
        overlay.palette.foreground(),
        55,
    )
}

/// Frames the cell that a click would change, and its mirror images.
fn pointer(overlay: &mut Overlay, cell: Point) {
    let board = overlay.document.board();
    let Some(cell) = board.target(cell) else {
        return;
    };
    if overlay.view.scale <= MARKS_FROM {
        return;
    }
    for (cell, _) in tools::pen_of(overlay.document).mirror_images(cell, 0, board.grid()) {
        overlay.outline(
            Rect::spanning(cell, cell),
            overlay.line_width,
            faint(overlay),
        );
    }
}

/// On a torus, what hangs over an edge also shows at the opposite one.
fn held_shape(overlay: &mut Overlay, shape: &HeldShape, corner: Point) {
    let grid = overlay.document.board().grid();
    let board = grid.extent();
    let laps = if grid.edges() == Edges::Wrap { 2 } else { 1 };
    let owner = shape.owner(overlay.document.user());
    let offset = corner.minus(shape.frame().corner());
    for lap in Rect::new(0, 0, laps, laps).points() {
        let back = Point::new(lap.x * board.width, lap.y * board.height);
        ghost(overlay, shape.clip(), offset.minus(back), owner);
    }

    let width = overlay.line_width;
    let frame = shape.frame_at(corner);
    if overlay.view.lattice == Lattice::Square {
        let pixels = overlay.view.pixels_of(frame).grown(width);
        overlay.canvas.outline(pixels, width, faint(overlay));
    } else {
        overlay.outline(frame, width, faint(overlay));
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

    let mut patches: Vec<(Rect, CellState)> = Vec::new();
    for run in cells.runs() {
        let area = Rect::new(run.start.x, run.start.y, run.length, 1);
        let state = board.drawn_state(owner.unwrap_or(run.strain));
        if overlay.view.shows_hexagons() {
            patches.extend(
                area.points()
                    .map(|cell| (Rect::spanning(cell, cell), state)),
            );
        } else {
            patches.push((area, state));
        }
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
            overlay.tint(area.moved(offset), color, 75);
        }
    }
}
