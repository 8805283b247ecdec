//! Whether the strains of a shape help or harm each other.

use std::fmt;

use super::period::displacement;
use crate::engine::{Board, BoardError, Grid, Layer, Point, Progress, Rules, Strain};
use crate::pattern::Pattern;

/// How many generations a long run steps between looks for a repeat.
const STRIDE: u64 = 256;

/// How each strain affects the other. A strain *gains* if it survives only with the other, and
/// *loses* if it survives only alone. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relationship {
    /// Nothing survives, together or alone.
    Extinction,
    /// Both gain.
    Mutualism,
    /// One gains, and the other is unaffected.
    Commensalism,
    /// One gains, and the other loses.
    Parasitism,
    /// One loses, and the other is unaffected.
    Amensalism,
    /// Both lose.
    Competition,
    /// Neither is affected.
    Neutralism,
}

impl Relationship {
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Extinction => "nothing survives, together or alone",
            Self::Mutualism => "each strain survives only with the other",
            Self::Commensalism => "one strain needs the other, which does not mind",
            Self::Parasitism => "one strain lives at the cost of the other",
            Self::Amensalism => "one strain is killed, and the other gains nothing",
            Self::Competition => "each strain survives only without the other",
            Self::Neutralism => "neither strain's survival depends on the other",
        }
    }
}

impl fmt::Display for Relationship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// How the other strain affects a strain's survival.
#[derive(Clone, Copy)]
enum PartnerEffect {
    Gains,
    Unaffected,
    Loses,
}

impl PartnerEffect {
    fn of(survives_together: bool, survives_alone: bool) -> Self {
        match (survives_together, survives_alone) {
            (true, false) => Self::Gains,
            (false, true) => Self::Loses,
            _ => Self::Unaffected,
        }
    }
}

/// Runs a shape on the unbounded plane three times: whole, and each strain alone.
///
/// # Errors
/// Growth has reached a limit, or the work was cancelled.
pub fn relationship(
    shape: &Pattern,
    rules: Rules,
    generations: u64,
    progress: &Progress,
) -> Result<Relationship, BoardError> {
    use PartnerEffect::{Gains, Loses, Unaffected};

    let [together, first_alone, second_alone] = runs_of(shape.layer(), rules)?;
    let together = survivors(together, generations, progress)?;
    let first_alone = survivors(first_alone, generations, progress)?;
    let second_alone = survivors(second_alone, generations, progress)?;

    if [together, first_alone, second_alone] == [[false; 2]; 3] {
        return Ok(Relationship::Extinction);
    }

    let on_first = PartnerEffect::of(together[0], first_alone[0]);
    let on_second = PartnerEffect::of(together[1], second_alone[1]);
    Ok(match (on_first, on_second) {
        (Gains, Gains) => Relationship::Mutualism,
        (Gains, Unaffected) | (Unaffected, Gains) => Relationship::Commensalism,
        (Gains, Loses) | (Loses, Gains) => Relationship::Parasitism,
        (Loses, Unaffected) | (Unaffected, Loses) => Relationship::Amensalism,
        (Loses, Loses) => Relationship::Competition,
        (Unaffected, Unaffected) => Relationship::Neutralism,
    })
}

/// The starts of the three runs: together, the first strain alone, and the second alone.
pub fn runs_of(cells: &Layer, rules: Rules) -> Result<[Board; 3], BoardError> {
    Ok([
        plane_with(cells, rules)?,
        plane_with(&cells.only(Strain::First), rules)?,
        plane_with(&cells.only(Strain::Second), rules)?,
    ])
}

/// Whether each strain survives only with the other. Unlike [`relationship`], it stops at the
/// first run that says no.
pub(super) fn is_mutualistic(
    cells: &Layer,
    rules: Rules,
    generations: u64,
    progress: &Progress,
) -> Result<bool, BoardError> {
    for strain in Strain::BOTH {
        let alone = plane_with(&cells.only(strain), rules)?;
        if survivors(alone, generations, progress)?[strain.index()] {
            return Ok(false);
        }
    }

    let together = plane_with(cells, rules)?;
    Ok(survivors(together, generations, progress)? == [true; 2])
}

fn plane_with(cells: &Layer, rules: Rules) -> Result<Board, BoardError> {
    let mut board = Board::new(Grid::UNBOUNDED);
    board.set_rules(rules);
    board.overlay(cells, Point::default())?;
    Ok(board)
}

/// Which strains are alive after a run.
fn survivors(
    mut board: Board,
    generations: u64,
    progress: &Progress,
) -> Result<[bool; 2], BoardError> {
    let remaining = advance_until_repeat(&mut board, generations, progress)?;
    board.advance(remaining, progress, None)?;
    Ok(board.population().map(|cells| cells > 0))
}

/// Steps whole strides, and gives the generations that are still needed to reach the run's last
/// shape. Once the shape has repeated, whole cycles are left out, since they only move it.
fn advance_until_repeat(
    board: &mut Board,
    generations: u64,
    progress: &Progress,
) -> Result<u64, BoardError> {
    if generations <= STRIDE {
        return Ok(generations);
    }

    let mut checkpoint = board.clone();
    let mut remaining = generations;
    while remaining > STRIDE {
        progress.check()?;
        board.advance(STRIDE, progress, None)?;
        remaining -= STRIDE;

        let cycle = board.generation() - checkpoint.generation();
        if displacement(&checkpoint, board)?.is_some() {
            return Ok(remaining % cycle);
        }

        // The checkpoints get ever further apart, so that any cycle fits between two of them.
        if cycle >= checkpoint.generation() {
            checkpoint = board.clone();
        }
    }
    Ok(remaining)
}
