//! What becomes of one cell, and why. This explains the rules; the kernel runs them.

use super::{Block, Rules, Strain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    StaysDead,
    Born(Strain),
    Survives(Strain),
    /// It survives, and changes to this strain.
    Converted(Strain),
    /// Its rule does not let it survive among these neighbors.
    Dies,
    /// The kill rule takes it.
    Killed,
}

/// A cell among the neighbors that its rules count.
#[derive(Clone, Copy, Debug)]
pub struct Neighbors {
    pub block: Block,
    /// How many are of each strain.
    pub counts: [usize; 2],
    /// The strain of the first live one in reading order.
    earliest: Option<Strain>,
}

impl Neighbors {
    /// `around` are the eight cells around `cell`, in reading order.
    pub fn of(cell: Option<Strain>, around: [Option<Strain>; 8], rules: &Rules) -> Self {
        let neighbors = rules.neighborhood().select(around);
        let mut counts = [0; 2];
        for strain in neighbors.into_iter().flatten() {
            counts[strain.index()] += 1;
        }
        Self {
            block: Block::around(cell.is_some(), neighbors.map(|one| one.is_some())),
            counts,
            earliest: neighbors.into_iter().flatten().next(),
        }
    }

    /// Whether a strain has at least half of the live ones.
    pub fn is_led_by(self, strain: Strain) -> bool {
        self.counts[strain.index()] >= self.counts[strain.other().index()]
    }

    /// Whether a strain leads at a dead cell, and its rule gives birth there.
    pub fn is_claimed_by(self, strain: Strain, rules: &Rules) -> bool {
        self.is_led_by(strain) && rules.rule_of(strain).middle_lives(self.block)
    }
}

impl Fate {
    /// The fate of `cell`, given the eight cells `around` it in reading order.
    pub fn of(cell: Option<Strain>, around: [Option<Strain>; 8], rules: &Rules) -> Self {
        let neighbors = Neighbors::of(cell, around, rules);
        match cell {
            Some(strain) => Self::of_live_cell(strain, neighbors, rules),
            None => Self::of_dead_cell(neighbors, rules),
        }
    }

    fn of_live_cell(strain: Strain, neighbors: Neighbors, rules: &Rules) -> Self {
        if !rules.rule_of(strain).middle_lives(neighbors.block) {
            return Self::Dies;
        }

        let has_kin = neighbors.counts[strain.index()] > 0;
        if rules.kill && matches!(neighbors.block.live_neighbors(), 2 | 3) && !has_kin {
            return Self::Killed;
        }
        if rules.conversion && !neighbors.is_led_by(strain) {
            return Self::Converted(strain.other());
        }
        Self::Survives(strain)
    }

    fn of_dead_cell(neighbors: Neighbors, rules: &Rules) -> Self {
        let claimant = match Strain::BOTH.map(|strain| neighbors.is_claimed_by(strain, rules)) {
            [false, false] => None,
            [true, false] => Some(Strain::First),
            [false, true] => Some(Strain::Second),
            [true, true] => neighbors.earliest,
        };
        match claimant {
            None => Self::StaysDead,
            Some(strain) if rules.reproduction => Self::Born(strain),
            Some(_) => Self::Born(Strain::First),
        }
    }

    pub fn next(self) -> Option<Strain> {
        match self {
            Self::Born(strain) | Self::Survives(strain) | Self::Converted(strain) => Some(strain),
            Self::StaysDead | Self::Dies | Self::Killed => None,
        }
    }
}
