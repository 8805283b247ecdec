//! A drag that draws or erases. On a running board it is held back, and lands whole at its end.

use crate::editor::document::Document;
use crate::editor::document::tool::Tool;
use crate::editor::permissions::Permissions;
use crate::editor::state::Editor;
use crate::engine::Point;
use crate::simulation::{Edit, Pen};
use crate::world::State;

/// Further out than this, one stroke would be millions of cells that nobody can see.
const FURTHEST_DRAWING_SHIFT: u32 = 6;
/// How many pixels outside the picture a stroke may reach.
const STROKE_REACH: i64 = 4096;
/// The host of a shared board takes no more in one message.
const CELLS_IN_AN_EDIT: usize = 16_384;

#[derive(Clone, Debug)]
pub struct Stroke {
    erases: bool,
    last: Point,
    /// The cells that have not been sent to the board yet.
    held: Vec<Point>,
}

impl Stroke {
    pub fn drawing(start: Point) -> Self {
        Self {
            erases: false,
            last: start,
            held: Vec::new(),
        }
    }

    pub fn erasing(start: Point) -> Self {
        Self {
            erases: true,
            ..Self::drawing(start)
        }
    }
}

/// The toolbar's pen. A shared board and a duel take only plain strokes.
pub fn pen_of(document: &Document) -> Pen {
    if Permissions::of(document).reshape {
        document.toolbox().pen(document.board().kind())
    } else {
        Pen::default()
    }
}

/// Carries the stroke on to a cell, if one is being made.
pub fn extend(editor: &mut Editor, to: Point) {
    let view = editor.front().view();
    let is_running = editor.front().status().playback.is_moving();
    let Tool::Stroking(stroke) = editor.front_mut().tool_mut() else {
        return;
    };
    let from = std::mem::replace(&mut stroke.last, to);
    if from == to {
        return;
    }

    let shift = view.shift.min(FURTHEST_DRAWING_SHIFT);
    let reach = view.visible().grown(STROKE_REACH << shift);
    if view.shift > FURTHEST_DRAWING_SHIFT || !reach.contains(to) {
        editor.say("Zoom in to draw.");
        return;
    }
    // The view may have been moved far away in mid-drag.
    let start = if reach.contains(from) { from } else { to };
    stroke.held.extend(line(start, to));

    if !is_running {
        land(editor);
    }
}

/// Sends whatever the stroke has held back.
pub fn land(editor: &mut Editor) {
    let pen = pen_of(editor.front());
    let Tool::Stroking(stroke) = editor.front_mut().tool_mut() else {
        return;
    };
    let erases = stroke.erases;
    let held = std::mem::take(&mut stroke.held);

    for cells in held.chunks(CELLS_IN_AN_EDIT) {
        let edit = if erases {
            Edit::Erase(cells.to_vec())
        } else {
            Edit::Draw(cells.to_vec())
        };
        editor.edit_in_gesture(edit.with(pen));
    }
}

/// The cells of a stroke that is being held back, each with the state that it is to get.
pub fn held_cells(document: &Document) -> Vec<(Point, State)> {
    let Tool::Stroking(stroke) = document.tool() else {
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
    for &point in &stroke.held {
        if let Some(cell) = board.target(point) {
            cells.extend(pen.marks(cell, state, board.grid()));
        }
    }
    cells
}

/// The cells of a straight line, both ends included, each touching the next.
fn line(from: Point, to: Point) -> Vec<Point> {
    let way = to.minus(from);
    let steps = way.x.abs().max(way.y.abs());
    // The share `step / steps` of a distance, rounded to the nearest cell.
    let along =
        |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps)
        .map(|step| from.plus(Point::new(along(way.x, step), along(way.y, step))))
        .collect()
}
