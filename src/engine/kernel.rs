//! Chooses the code that steps cells, for the tiles, the tree and batches alike.
//!
//! A [`Circuit`] is one version of the boolean logic in [`super::logic`]. Each is compiled apart,
//! and leaves out the work that its rules and strains do not need. A [`Kernel`] is made once from
//! the rules, and knows which circuit suits them. A stepper writes its loop once, as a
//! [`KernelJob`], and the kernel runs that job with the right circuit.

use fearless_simd::Simd;

use super::{Rule, Rules, Strain};

/// What the logic may take for granted, at compile time.
pub(super) trait Circuit {
    /// The rule is B3/S23, which has a shorter circuit than the rest.
    const IS_CONWAY: bool;
    /// The second plane is stepped too. Otherwise it is passed through unread.
    const HAS_TWO_STRAINS: bool;
    /// The rules are looked up in the [`Kernel`]. Otherwise they are the default ones, or give the
    /// same result.
    const READS_RULES: bool;
}

/// B3/S23 on cells of one strain, where the switches change nothing.
pub(super) struct ConwayOneStrain;

impl Circuit for ConwayOneStrain {
    const IS_CONWAY: bool = true;
    const HAS_TWO_STRAINS: bool = false;
    const READS_RULES: bool = false;
}

/// The default rules on cells of both strains.
pub(super) struct ConwayTwoStrains;

impl Circuit for ConwayTwoStrains {
    const IS_CONWAY: bool = true;
    const HAS_TWO_STRAINS: bool = true;
    const READS_RULES: bool = false;
}

/// B3/S23 on cells of both strains, with at least one switch that is not at its default.
struct ConwayWithSwitches;

impl Circuit for ConwayWithSwitches {
    const IS_CONWAY: bool = true;
    const HAS_TWO_STRAINS: bool = true;
    const READS_RULES: bool = true;
}

/// Any rule on cells of one strain.
struct LifeLikeOneStrain;

impl Circuit for LifeLikeOneStrain {
    const IS_CONWAY: bool = false;
    const HAS_TWO_STRAINS: bool = false;
    const READS_RULES: bool = true;
}

/// Any rule on cells of both strains, with any switches.
struct LifeLikeTwoStrains;

impl Circuit for LifeLikeTwoStrains {
    const IS_CONWAY: bool = false;
    const HAS_TWO_STRAINS: bool = true;
    const READS_RULES: bool = true;
}

/// Some cells to step, by a loop that is compiled for each circuit.
///
/// This would be a closure if closures could be generic. `run` must be inlined, so that it is
/// compiled with the instruction set that the dispatcher chose.
pub(super) trait KernelJob<S: Simd> {
    type Output;

    fn run<C: Circuit>(self, simd: S, kernel: &Kernel) -> Self::Output;
}

/// Rules that share their circuits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RuleFamily {
    /// B3/S23, with reproduction on and the kill rule off.
    Conway,
    /// B3/S23, with either switch the other way.
    ConwayWithSwitches,
    LifeLike,
}

impl RuleFamily {
    fn of(rules: Rules) -> Self {
        if rules == Rules::default() {
            Self::Conway
        } else if rules.life == Rule::LIFE {
            Self::ConwayWithSwitches
        } else {
            Self::LifeLike
        }
    }
}

/// Rules in the form that the logic consumes. A *mask* is an answer as a word of all ones or all
/// zeros.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel {
    pub rules: Rules,
    pub family: RuleFamily,
    /// By the number of live neighbors.
    pub birth_masks: [u64; 9],
    pub survival_masks: [u64; 9],
    pub reproduction_mask: u64,
}

impl Kernel {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            family: RuleFamily::of(rules),
            birth_masks: std::array::from_fn(|count| mask_of(rules.life.is_born(count))),
            survival_masks: std::array::from_fn(|count| mask_of(rules.life.survives(count))),
            reproduction_mask: mask_of(rules.reproduction),
        }
    }

    /// The strain that every cell of a window is sure to keep having, given which are `present`.
    #[cfg_attr(optimized, inline(always))]
    pub fn only_strain(&self, present: [bool; 2]) -> Option<Strain> {
        let strain = match present {
            [_, false] => Strain::First,
            [false, true] => Strain::Second,
            [true, true] => return None,
        };
        self.rules.stays_one_strain(strain).then_some(strain)
    }

    /// Runs a job with the circuit that does no more than it needs. `only` is what
    /// [`only_strain`](Self::only_strain) says of its cells.
    #[cfg_attr(optimized, inline(always))]
    pub fn run<S: Simd, J: KernelJob<S>>(
        &self,
        simd: S,
        only: Option<Strain>,
        job: J,
    ) -> J::Output {
        match only {
            Some(_) => self.run_one_strain(simd, job),
            None => self.run_two_strains(simd, job),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn run_one_strain<S: Simd, J: KernelJob<S>>(&self, simd: S, job: J) -> J::Output {
        match self.family {
            RuleFamily::Conway | RuleFamily::ConwayWithSwitches => {
                job.run::<ConwayOneStrain>(simd, self)
            }
            RuleFamily::LifeLike => job.run::<LifeLikeOneStrain>(simd, self),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn run_two_strains<S: Simd, J: KernelJob<S>>(&self, simd: S, job: J) -> J::Output {
        match self.family {
            RuleFamily::Conway => job.run::<ConwayTwoStrains>(simd, self),
            RuleFamily::ConwayWithSwitches => job.run::<ConwayWithSwitches>(simd, self),
            RuleFamily::LifeLike => job.run::<LifeLikeTwoStrains>(simd, self),
        }
    }
}

fn mask_of(answer: bool) -> u64 {
    if answer { u64::MAX } else { 0 }
}
