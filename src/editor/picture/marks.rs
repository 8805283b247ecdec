//! The marks of a Turns duel. The board and the legend are painted from the same patches.

use crate::engine::{Rect, Strain};
use crate::pattern::Rgb;
use crate::render::Palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuelMark {
    /// The next step brings this cell to life for a strain.
    Born(Strain),
    /// The next step takes this cell from a strain.
    Dying(Strain),
    /// The marked move kills or gives up this cell of a strain.
    Removed(Strain),
    /// The marked move brings this cell to life for a strain.
    Added(Strain),
    /// The last move touched this cell.
    LastMove,
}

impl DuelMark {
    /// What to fill, in order, to put the mark on the pixels of a cell.
    pub fn patches(self, cell: Rect, palette: Palette) -> Vec<(Rect, Rgb)> {
        let color_of = |strain: Strain| palette.users[strain.index()];
        let line = (cell.width / 10).max(1);

        let mut patches = Vec::new();
        let mut add = |areas: &[Rect], color: Rgb| {
            patches.extend(areas.iter().map(|&area| (area, color)));
        };
        match self {
            Self::Born(strain) => add(&[dot(cell)], color_of(strain)),
            Self::Dying(strain) => {
                add(&[cell], color_of(strain));
                add(&[dot(cell)], palette.background());
            }
            Self::Removed(strain) => {
                add(&cross(cell, line), color_of(strain));
                add(&corners(cell, line, cell.width), palette.foreground());
            }
            Self::Added(_) => add(&corners(cell, line, cell.width), palette.foreground()),
            Self::LastMove => add(&corners(cell, line, cell.width / 3), palette.foreground()),
        }
        patches
    }

    /// The color that a cell with this mark has under it.
    pub fn background(self, palette: Palette) -> Rgb {
        match self {
            Self::Added(strain) => palette.users[strain.index()],
            _ => palette.background(),
        }
    }
}

/// The middle of a cell, which shows its next generation.
pub fn dot(cell: Rect) -> Rect {
    cell.grown(-(cell.width / 3))
}

fn cross(cell: Rect, line: i64) -> Vec<Rect> {
    let mut squares = Vec::new();
    for along in 0..=cell.width - line {
        let y = cell.y + along;
        squares.push(Rect::new(cell.x + along, y, line, line));
        squares.push(Rect::new(cell.right() - line - along, y, line, line));
    }
    squares
}

/// Two arms at each corner. Arms as long as the cell make a frame.
fn corners(cell: Rect, line: i64, arm: i64) -> Vec<Rect> {
    let mut arms = Vec::new();
    for (width, height) in [(arm, line), (line, arm)] {
        for x in [cell.x, cell.right() - width] {
            for y in [cell.y, cell.bottom() - height] {
                arms.push(Rect::new(x, y, width, height));
            }
        }
    }
    arms
}
