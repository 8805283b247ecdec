//! The pixel that shows each state, ready to be looked up.

use super::canvas::{Pixel, opaque};
use super::{Palette, mix};
use crate::world::{CellState, Kind};

/// Added to a strain's state, this gives the state that stands for its territory with no live cell
/// on it.
pub const TERRITORY: CellState = 16;

/// How much of a user's color shows on their territory.
const TERRITORY_PERCENT: u8 = 24;
/// How far a grid line is from the background color toward the foreground color.
const LINE_PERCENT: u8 = 10;
/// How much of a cell's color shows through a grid line.
const UNDER_LINE_PERCENT: u8 = 25;

/// It has a pixel for every byte, so that looking a state up needs no check.
pub type ColorTable = [Pixel; 256];

pub struct StateColors {
    pub plain: ColorTable,
    /// The same, on a grid line.
    pub lined: ColorTable,
}

impl StateColors {
    pub fn new(kind: &Kind, palette: Palette) -> Self {
        let background = palette.background();
        let mut colors = [background; 256];
        for (slot, color) in colors.iter_mut().zip(palette.states(kind)) {
            *slot = color;
        }

        let territory_slots = &mut colors[usize::from(TERRITORY) + 1..];
        for (slot, user) in territory_slots.iter_mut().zip(palette.users) {
            *slot = mix(background, user, TERRITORY_PERCENT);
        }

        let line = mix(background, palette.foreground(), LINE_PERCENT);
        Self {
            plain: colors.map(opaque),
            lined: colors.map(|color| opaque(mix(line, color, UNDER_LINE_PERCENT))),
        }
    }
}
