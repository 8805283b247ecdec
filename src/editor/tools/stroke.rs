//! Drawing and erasing by a drag, with the toolbar's pen and mirrors. On a running board a stroke is
//! sent whole at its end, so that all of it falls in one generation.

use crate::editor::document::Document;
use crate::editor::document::tool::Tool;
use crate::editor::permissions::Permissions;
use crate::engine::Point;
use crate::simulation::{Edit, Pen};
use crate::world::{CellState, Mirror};

/// Further out than this, one stroke would be millions of cells that nobody can see.
const FURTHEST_DRAWING_SHIFT: u32 = 6;
/// How many pixels outside the picture a stroke may reach.
const STROKE_REACH: i64 = 4096;
/// The host of a shared board takes no more in one message.
const CELLS_IN_AN_EDIT: usize = 16_384;

/// The toolbar's pen. A shared board and a duel take only plain strokes.
pub fn pen_of(document: &Document) -> Pen {
    if Permissions::of(document).change_setup {
        document.toolbox.pen(document.board().kind())
    } else {
        Pen::default()
    }
}

/// On the plane, the mirrors meet in the middle of the view.
pub fn set_mirror(document: &mut Document, mirror: Option<Mirror>) {
    let middle = document.view().visible().center();
    document.toolbox.set_mirror(mirror, middle);
}

pub fn toggle_mirrored_strain(document: &mut Document) {
    let swaps_strains = !document.toolbox.swaps_strains();
    document.toolbox.set_swaps_strains(swaps_strains);
    if swaps_strains && !document.board().rules().treats_sides_alike() {
        document.say("Under these rules, a shape and its mirror image may not fare alike.");
    }
    // Without a mirror, the choice would seem to do nothing.
    if swaps_strains && document.toolbox.mirror().is_none() {
        set_mirror(document, Some(Mirror::LeftRight));
    }
}

/// Extends the stroke to a cell, if one is being made.
pub fn extend(document: &mut Document, to: Point) {
    let view = document.view();
    let is_running = document.status().playback.is_moving();
    let Tool::Stroking(stroke) = &mut document.tool else {
        return;
    };
    let from = std::mem::replace(&mut stroke.last, to);
    if from == to {
        return;
    }

    let shift = view.shift.min(FURTHEST_DRAWING_SHIFT);
    let reach = view.visible().grown(STROKE_REACH << shift);
    if view.shift > FURTHEST_DRAWING_SHIFT || !reach.contains(to) {
        document.say("Zoom in to draw.");
        return;
    }
    // The view may have been moved far away in mid-drag.
    let start = if reach.contains(from) { from } else { to };
    stroke.unsent.extend(line(start, to));

    if !is_running {
        send(document);
    }
}

/// Sends the cells that the stroke has not sent yet.
pub fn send(document: &mut Document) {
    let pen = pen_of(document);
    let Tool::Stroking(stroke) = &mut document.tool else {
        return;
    };
    let erases = stroke.erases;
    let unsent = std::mem::take(&mut stroke.unsent);

    for cells in unsent.chunks(CELLS_IN_AN_EDIT) {
        let edit = if erases {
            Edit::Erase(cells.to_vec())
        } else {
            Edit::Draw(cells.to_vec())
        };
        document.edit_in_gesture(edit.with(pen));
    }
}

/// The cells that a stroke has not sent yet, each with the state that it is to get.
pub fn unsent_cells(document: &Document) -> Vec<(Point, CellState)> {
    let Tool::Stroking(stroke) = &document.tool else {
        return Vec::new();
    };
    let board = document.board();
    let pen = pen_of(document);
    let state = if stroke.erases {
        0
    } else {
        pen.brush.unwrap_or(board.drawn_state(document.user()))
    };

    let mut cells = Vec::new();
    for &point in &stroke.unsent {
        if let Some(cell) = board.target(point) {
            cells.extend(pen.mirror_images(cell, state, board.grid()));
        }
    }
    cells
}

/// The cells of a straight line, both ends included, each touching the next.
fn line(from: Point, to: Point) -> Vec<Point> {
    let offset = to.minus(from);
    let steps = offset.x.abs().max(offset.y.abs());
    // The share `step / steps` of a distance, rounded to the nearest cell.
    let along =
        |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps)
        .map(|step| from.plus(Point::new(along(offset.x, step), along(offset.y, step))))
        .collect()
}
