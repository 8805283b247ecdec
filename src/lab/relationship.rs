//! Whether the strains of a shape help or harm each other.

use std::fmt;

use super::objects::{Catalog, RunEnd, RunLimit, plane_with};
use super::skipping_run::SkippingRun;
use crate::engine::{Board, BoardError, Layer, Progress, Rules, Strain, memory};
use crate::pattern::Pattern;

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
    /// From which strains are alive at the end of each of the runs of [`runs_of`].
    pub(super) fn of(survivors: [[bool; 2]; 3]) -> Self {
        use PartnerEffect::{Gains, Loses, Unaffected};

        if survivors == [[false; 2]; 3] {
            return Self::Extinction;
        }

        let [together, first_alone, second_alone] = survivors;
        let on_first = PartnerEffect::of(together[0], first_alone[0]);
        let on_second = PartnerEffect::of(together[1], second_alone[1]);
        match (on_first, on_second) {
            (Gains, Gains) => Self::Mutualism,
            (Gains, Unaffected) | (Unaffected, Gains) => Self::Commensalism,
            (Gains, Loses) | (Loses, Gains) => Self::Parasitism,
            (Loses, Unaffected) | (Unaffected, Loses) => Self::Amensalism,
            (Loses, Loses) => Self::Competition,
            (Unaffected, Unaffected) => Self::Neutralism,
        }
    }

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

/// Runs a shape on the unbounded plane three times: whole, and each strain alone. Each run goes
/// exactly `generations` far. To let the shape settle, use [`settled_relationship`].
///
/// # Errors
/// Growth has reached a limit, or the work was cancelled.
pub fn relationship(
    shape: &Pattern,
    rules: Rules,
    generations: u64,
    progress: &Progress,
) -> Result<Relationship, BoardError> {
    let mut alive = [[false; 2]; 3];
    for (alive, start) in alive.iter_mut().zip(runs_of(shape.layer(), rules)?) {
        *alive = survivors(start, generations, progress)?;
    }
    Ok(Relationship::of(alive))
}

/// As [`relationship`], but each run goes on until it dies out or has settled into objects that
/// never meet.
///
/// A gun or a puffer never settles. Such a run is judged at a limit, which comes with the answer:
/// 100,000 generations, or 50,000 cells (twice the run's first cells if that is more, up to a million).
///
/// # Errors
/// The cells are too far apart, or the work was cancelled.
///
/// ```
/// use duolife::{Pattern, Progress, Relationship, Rules, settled_relationship};
///
/// let glider = Pattern::built_in("shared-glider").unwrap();
/// let found = settled_relationship(&glider, Rules::default(), &Progress::default())?;
/// assert_eq!(found, (Relationship::Mutualism, None));
/// # Ok::<(), duolife::BoardError>(())
/// ```
pub fn settled_relationship(
    shape: &Pattern,
    rules: Rules,
    progress: &Progress,
) -> Result<(Relationship, Option<RunLimit>), BoardError> {
    let ends = settled_ends(&runs_of(shape.layer(), rules)?, progress)?;
    Ok(judged_at(ends))
}

/// How the runs of [`runs_of`] end if they are left to settle.
pub(super) fn settled_ends(
    starts: &[Board; 3],
    progress: &Progress,
) -> Result<[RunEnd; 3], BoardError> {
    let mut catalog = Catalog::new(starts[0].rules());
    let mut ends = [RunEnd::when_settled(&starts[0], &mut catalog, progress)?; 3];
    for (end, start) in ends.iter_mut().zip(starts).skip(1) {
        // A strain that has all the cells is alone in the first run too.
        if start.population() != starts[0].population() {
            *end = RunEnd::when_settled(start, &mut catalog, progress)?;
        }
    }
    Ok(ends)
}

/// The relationship at the ends of the three runs, and the limit that ended any of them.
pub(super) fn judged_at(ends: [RunEnd; 3]) -> (Relationship, Option<RunLimit>) {
    let relationship = Relationship::of(ends.map(|end| end.survivors));
    let limit = ends.iter().find_map(|end| end.limit);
    (relationship, limit)
}

/// The starts of the three runs: together, the first strain alone, and the second alone.
pub fn runs_of(cells: &Layer, rules: Rules) -> Result<[Board; 3], BoardError> {
    if cells.tree().is_none() {
        memory::check_tiles(2 * cells.slot_count())?;
    }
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

/// Which strains are alive after a run.
fn survivors(start: Board, generations: u64, progress: &Progress) -> Result<[bool; 2], BoardError> {
    let population = SkippingRun::new(start, generations).population_at(generations, progress)?;
    Ok(population.map(|cells| cells > 0))
}
