//! Chooses the code that steps cells, for the tiles, the tree and batches alike.
//!
//! A [`Circuit`] is one version of the boolean logic in [`super::logic`]. Each is compiled apart,
//! and leaves out the work that its rules and strains do not need. A [`Kernel`] is made once from
//! the rules. It has a [`Program`] for the cells of each strain alone and for both, and knows which
//! circuit suits each. A stepper writes its loop once, as a [`KernelJob`], and the kernel runs that
//! job with the right circuit.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use fearless_simd::Simd;

use super::program::Program;
use super::{BoardError, Rule, Rules, Strain};

/// How many kernels a thread keeps.
const RECENT_KERNELS: usize = 8;

thread_local! {
    /// The newest comes first. Compiling can take a millisecond, and every edit asks for a kernel.
    static RECENT: RefCell<VecDeque<Arc<Kernel>>> = const { RefCell::new(VecDeque::new()) };
}

/// What the logic may take for granted, at compile time.
pub(super) trait Circuit {
    /// The rule is B3/S23, which has a circuit of its own. Otherwise the program is interpreted.
    const IS_CONWAY: bool;
    /// The second plane is stepped too. Otherwise it is passed through unread.
    const HAS_TWO_STRAINS: bool;
    /// The rules are looked up in the [`Program`]. Otherwise they are the default ones, or give the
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

/// B3/S23 on cells of both strains, with reproduction off or the kill rule on.
struct ConwayWithSwitches;

impl Circuit for ConwayWithSwitches {
    const IS_CONWAY: bool = true;
    const HAS_TWO_STRAINS: bool = true;
    const READS_RULES: bool = true;
}

/// Any rule on cells of one strain.
struct AnyRuleOneStrain;

impl Circuit for AnyRuleOneStrain {
    const IS_CONWAY: bool = false;
    const HAS_TWO_STRAINS: bool = false;
    const READS_RULES: bool = true;
}

/// Any rules on cells of both strains.
struct AnyRulesTwoStrains;

impl Circuit for AnyRulesTwoStrains {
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

    fn run<C: Circuit>(self, simd: S, program: &Program) -> Self::Output;
}

/// Rules that share their circuit for cells of both strains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RuleFamily {
    /// The default rules.
    Conway,
    /// B3/S23 for both strains and no conversion, but not the default rules.
    ConwayWithSwitches,
    Other,
}

impl RuleFamily {
    fn of(rules: Rules) -> Self {
        if rules == Rules::default() {
            Self::Conway
        } else if rules.pair() == [Rule::LIFE; 2] && !rules.conversion {
            Self::ConwayWithSwitches
        } else {
            Self::Other
        }
    }
}

/// Rules in the form that the logic consumes.
#[derive(Debug)]
pub(super) struct Kernel {
    family: RuleFamily,
    for_both: Program,
    /// By strain, for its cells alone.
    for_one: [Program; 2],
    /// By strain, whether its rule is B3/S23.
    is_conway: [bool; 2],
}

impl Kernel {
    /// # Errors
    /// The two strains' rules have different neighborhoods.
    pub fn of(rules: Rules) -> Result<Arc<Self>, BoardError> {
        RECENT.with_borrow_mut(|recent| {
            if let Some(kernel) = recent.iter().find(|kernel| kernel.for_both.rules == rules) {
                return Ok(Arc::clone(kernel));
            }
            let rules = rules.checked().map_err(BoardError::Rules)?;
            let kernel = Arc::new(Self::compile(rules));
            recent.truncate(RECENT_KERNELS - 1);
            recent.push_front(Arc::clone(&kernel));
            Ok(kernel)
        })
    }

    fn compile(rules: Rules) -> Self {
        let for_both = Program::new(rules);
        Self {
            family: RuleFamily::of(rules),
            for_one: Strain::BOTH.map(|strain| for_both.for_only(strain)),
            for_both,
            is_conway: rules.pair().map(|rule| rule == Rule::LIFE),
        }
    }

    /// Whether cells that have `only` this strain, or else both, step as under the default rules.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_default_for(&self, only: Option<Strain>) -> bool {
        match only {
            Some(strain) => self.is_conway[strain.index()],
            None => self.family == RuleFamily::Conway,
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
        let rules = &self.for_both.rules;
        rules.stays_one_strain(strain).then_some(strain)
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
            Some(strain) => self.run_one_strain(simd, strain, job),
            None => self.run_two_strains(simd, job),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn run_one_strain<S: Simd, J: KernelJob<S>>(
        &self,
        simd: S,
        strain: Strain,
        job: J,
    ) -> J::Output {
        let program = &self.for_one[strain.index()];
        if self.is_conway[strain.index()] {
            job.run::<ConwayOneStrain>(simd, program)
        } else {
            job.run::<AnyRuleOneStrain>(simd, program)
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn run_two_strains<S: Simd, J: KernelJob<S>>(&self, simd: S, job: J) -> J::Output {
        let program = &self.for_both;
        match self.family {
            RuleFamily::Conway => job.run::<ConwayTwoStrains>(simd, program),
            RuleFamily::ConwayWithSwitches => job.run::<ConwayWithSwitches>(simd, program),
            RuleFamily::Other => job.run::<AnyRulesTwoStrains>(simd, program),
        }
    }
}
