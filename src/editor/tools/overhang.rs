//! A shape that does not fit where it was put, and what can be done about that.

use crate::editor::document::Document;
use crate::editor::document::tool::HeldShape;
use crate::editor::permissions::Permissions;
use crate::engine::{Grid, Point, Rect};

#[derive(Clone, Debug)]
pub struct Overhang {
    /// What is wrong, in a sentence.
    pub problem: String,
    /// The gentlest first.
    pub remedies: Vec<Remedy>,
    pub chosen: Remedy,
    pub(super) shape: HeldShape,
    pub(super) at: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Puts its corner on this cell.
    Shift(Point),
    /// Moves everything by an offset onto a larger grid.
    Grow(Grid, Point),
    /// Leaves this many cells off.
    Clip(u64),
}

impl Remedy {
    pub fn label(self) -> String {
        match self {
            Self::Shift(_) => "Shift it until it fits".into(),
            Self::Clip(1) => "Clip it, which loses 1 cell".into(),
            Self::Clip(lost) => format!("Clip it, which loses {lost} cells"),
            Self::Grow(grid, _) => match grid.rect() {
                Some(board) => format!("Grow the board to {} × {}", board.width, board.height),
                None => "Make the board unbounded".into(),
            },
        }
    }
}

impl Overhang {
    /// None if there is no remedy, as at the very end of the plane.
    pub fn of(document: &Document, shape: HeldShape, at: Point) -> Option<Self> {
        let board = document.board().grid().rect()?;
        let footprint = document.board().footprint(shape.frame_at(at));
        let is_small_enough = footprint.width <= board.width && footprint.height <= board.height;

        let mut remedies = Vec::new();
        if is_small_enough {
            let x = footprint.x.clamp(0, board.width - footprint.width);
            let y = footprint.y.clamp(0, board.height - footprint.height);
            remedies.push(Remedy::Shift(Point::new(x, y)));
        }
        if Permissions::of(document).change_setup {
            remedies.extend(growth(document, board, footprint));
        }
        let kept = shape.clipped(board, at).clip().count();
        if kept > 0 {
            remedies.push(Remedy::Clip(shape.clip().count() - kept));
        }

        let problem = if is_small_enough {
            "Part of the shape would be past the edge of the board.".into()
        } else {
            format!(
                "The shape is {} × {}, and the board is only {} × {}.",
                footprint.width, footprint.height, board.width, board.height
            )
        };
        Some(Self {
            problem,
            chosen: *remedies.first()?,
            remedies,
            shape,
            at,
        })
    }
}

fn growth(document: &Document, board: Rect, footprint: Rect) -> Option<Remedy> {
    // What hangs over the top or the left needs everything moved out of its way.
    let offset = board.corner().minus(board.union(footprint).corner());
    let moved_board = board.union(board.moved(offset));
    let (width, height) = grown_size(moved_board, footprint.moved(offset));

    let board = document.board();
    match Grid::new(board.grid().edges(), width, height) {
        Ok(grid) => Some(Remedy::Grow(grid, offset)),
        Err(_) if board.kind().has_strains => Some(Remedy::Grow(Grid::UNBOUNDED, offset)),
        Err(_) => None,
    }
}

/// A size that holds `footprint` with room to spare, and is no smaller than the board.
pub fn grown_size(board: Rect, footprint: Rect) -> (u64, u64) {
    let side = |now: i64, end: i64, length: i64| {
        if end <= now {
            return now as u64;
        }
        let roomy = end + length / 2 + 10;
        (roomy as u64).next_multiple_of(10)
    };
    let width = side(board.width, footprint.right(), footprint.width);
    let height = side(board.height, footprint.bottom(), footprint.height);
    (width, height)
}
