//! What becomes of one cell, and why. This explains the rules; the kernel runs them.

use super::{Rules, Strain};

type NeighborCounts = [Option<Strain>; 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    StaysDead,
    Born(Strain),
    Survives(Strain),
    /// Its neighbor count is not one that the rule lets it survive.
    Dies,
    /// The kill rule takes it.
    Killed,
}

impl Fate {
    /// The fate of `cell` among its `neighbors`, given in reading order.
    pub fn of(cell: Option<Strain>, neighbors: NeighborCounts, rules: Rules) -> Self {
        let live = neighbors.iter().flatten().count();
        match cell {
            Some(strain) => Self::of_live_cell(strain, neighbors, live, rules),
            None => Self::of_dead_cell(neighbors, live, rules),
        }
    }

    fn of_live_cell(strain: Strain, neighbors: NeighborCounts, live: usize, rules: Rules) -> Self {
        if !rules.life.survives(live) {
            return Self::Dies;
        }

        let has_kin = neighbors.contains(&Some(strain));
        if rules.kill && matches!(live, 2 | 3) && !has_kin {
            return Self::Killed;
        }
        Self::Survives(strain)
    }

    fn of_dead_cell(neighbors: NeighborCounts, live: usize, rules: Rules) -> Self {
        let Some(earliest) = neighbors.into_iter().flatten().next() else {
            return Self::StaysDead;
        };
        if !rules.life.is_born(live) {
            return Self::StaysDead;
        }
        if !rules.reproduction {
            return Self::Born(Strain::First);
        }

        // A tie goes to the earliest parent.
        let like_earliest = neighbors.iter().filter(|&&cell| cell == Some(earliest));
        if 2 * like_earliest.count() >= live {
            Self::Born(earliest)
        } else {
            Self::Born(earliest.other())
        }
    }

    pub fn next(self) -> Option<Strain> {
        match self {
            Self::Born(strain) | Self::Survives(strain) => Some(strain),
            Self::StaysDead | Self::Dies | Self::Killed => None,
        }
    }
}
