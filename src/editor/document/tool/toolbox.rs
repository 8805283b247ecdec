//! What a tab's toolbar has chosen: what the left button does, the brush and the symmetry.

use crate::engine::Point;
use crate::simulation::Pen;
use crate::world::{CellState, Kind, Mirror, Symmetry};

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Draw,
    Erase,
    Select,
    Pan,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Draw, Self::Erase, Self::Select, Self::Pan];
}

/// A choice that does not suit the present world is kept, and has no effect there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Toolbox {
    mode: Mode,
    brush: Option<CellState>,
    mirror: Option<Mirror>,
    swaps_strains: bool,
    center: Point,
}

impl Toolbox {
    pub fn mode(&self, kind: &Kind) -> Mode {
        if self.mode == Mode::Select && !kind.has_selection {
            return Mode::Draw;
        }
        self.mode
    }

    pub fn mirror(&self) -> Option<Mirror> {
        self.mirror
    }

    pub fn swaps_strains(&self) -> bool {
        self.swaps_strains
    }

    /// The brush in use, in a world that has a choice of them.
    pub fn brush(&self, kind: &Kind) -> Option<CellState> {
        let choices = kind.brushes.choices();
        let chosen = self.brush.filter(|brush| choices.contains(brush));
        chosen.or(choices.first().copied())
    }

    pub fn pen(&self, kind: &Kind) -> Pen {
        let mirror = self.mirror.filter(|_| kind.has_selection);
        Pen {
            brush: self.brush(kind),
            symmetry: mirror.map(|mirror| Symmetry {
                mirror,
                swaps_strains: self.swaps_strains && kind.has_strains,
            }),
            center: self.center,
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    pub fn set_brush(&mut self, brush: CellState) {
        self.brush = Some(brush);
        self.mode = Mode::Draw;
    }

    /// On the plane, the mirrors meet at `center`. They stay where they are until turned off.
    pub fn set_mirror(&mut self, mirror: Option<Mirror>, center: Point) {
        if self.mirror.is_none() {
            self.center = center;
        }
        self.mirror = mirror;
    }

    pub fn set_swaps_strains(&mut self, swaps_strains: bool) {
        self.swaps_strains = swaps_strains;
    }
}
