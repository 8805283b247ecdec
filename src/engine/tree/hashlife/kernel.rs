//! Steps four leaves as one window of 64 x 64, and gives the leaf in its middle.
//!
//! Leaves keep their rows in the circuit's order, so nothing is transposed on the way in or out.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x8, u64x4, u64x8};

use super::budget::{LeapBudget, LeapInterruption};
use super::id::{Quarters, SquareId};
use super::leaves::{LeafPlane, LeafTables, NO_BITS};
use crate::engine::bits::{StrainBits, WindowPlane};
use crate::engine::kernel::{Circuit, Kernel, KernelJob};
use crate::engine::program::Program;
use crate::engine::{BoardError, Rules, Strain, cost, logic};

pub struct LeafKernel {
    kernel: Arc<Kernel>,
    simd: Level,
}

impl LeafKernel {
    pub fn new(rules: Rules, simd: Level) -> Result<Self, BoardError> {
        let kernel = Kernel::of(rules)?;
        Ok(Self { kernel, simd })
    }

    /// The middle of four leaves, at most 16 generations later.
    pub fn step(
        &self,
        quarters: Quarters,
        generations: u64,
        leaves: &mut LeafTables,
        budget: &mut LeapBudget<'_>,
    ) -> Result<SquareId, LeapInterruption> {
        let kernel = &*self.kernel;
        let alive = quarters.map(|id| leaves.alive(id));

        if let Some(strain) = kernel.only_strain(strains_in(quarters)) {
            budget.spend(cost::PURE_LEAF)?;
            let next =
                dispatch!(self.simd, simd => step_pure(simd, kernel, strain, alive, generations));
            let id = leaves.intern_pure(&next, budget)?;
            return Ok(id.swapped_if(strain == Strain::Second));
        }

        budget.spend(cost::MIXED_LEAF)?;
        let second = quarters.map(|id| leaves.second(id));
        let planes = [alive, second.each_ref()];
        let next = dispatch!(self.simd, simd => step_mixed(simd, kernel, planes, generations));
        leaves.intern(&next[0], &next[1], budget)
    }
}

/// Whether each strain lives in any of four leaves.
fn strains_in(quarters: Quarters) -> [bool; 2] {
    let mut present = [false; 2];
    for id in quarters {
        present[0] |= id.is_mixed_leaf() || (!id.is_empty() && !id.is_swapped());
        present[1] |= id.is_mixed_leaf() || id.is_swapped();
    }
    present
}

#[cfg_attr(optimized, inline(always))]
fn step_pure<S: Simd>(
    simd: S,
    kernel: &Kernel,
    strain: Strain,
    alive: [&LeafPlane; 4],
    generations: u64,
) -> LeafPlane {
    let alive = window(simd, alive);
    let job = WindowJob {
        alive,
        second: alive,
        generations,
    };
    let (alive, _) = kernel.run_one_strain(simd, strain, job);
    middle(&alive)
}

#[cfg_attr(optimized, inline(always))]
fn step_mixed<S: Simd>(
    simd: S,
    kernel: &Kernel,
    planes: [[&LeafPlane; 4]; 2],
    generations: u64,
) -> [LeafPlane; 2] {
    let job = WindowJob {
        alive: window(simd, planes[0]),
        second: window(simd, planes[1]),
        generations,
    };
    let (alive, second) = kernel.run_two_strains(simd, job);
    [middle(&alive), middle(&second)]
}

/// Steps both planes of a window.
struct WindowJob<S: Simd> {
    alive: WindowPlane<S>,
    second: WindowPlane<S>,
    generations: u64,
}

impl<S: Simd> KernelJob<S> for WindowJob<S> {
    type Output = (WindowPlane<S>, WindowPlane<S>);

    #[cfg_attr(optimized, inline(always))]
    fn run<C: Circuit>(self, simd: S, program: &Program) -> Self::Output {
        let mut window = StrainBits {
            alive: self.alive,
            second: self.second,
        };
        logic::step::<S, C>(simd, program, &mut window, self.generations as usize);
        (window.alive, window.second)
    }
}

#[cfg_attr(optimized, inline(always))]
fn window<S: Simd>(simd: S, quarters: [&LeafPlane; 4]) -> WindowPlane<S> {
    let mut plane = [u64x8::splat(simd, 0); 8];
    for pair in 0..4 {
        let upper = side_by_side(simd, quarters[0], quarters[1], pair);
        let lower = side_by_side(simd, quarters[2], quarters[3], pair);
        plane[2 * pair] = upper[0].combine(lower[0]);
        plane[2 * pair + 1] = upper[1].combine(lower[1]);
    }
    plane
}

/// The rows that two leaves give to a pair of a window's vectors.
#[cfg_attr(optimized, inline(always))]
fn side_by_side<S: Simd>(
    simd: S,
    left: &LeafPlane,
    right: &LeafPlane,
    pair: usize,
) -> [u64x4<S>; 2] {
    let left = u32x8::from_slice(simd, &left[8 * pair..][..8]).widen();
    let right = u32x8::from_slice(simd, &right[8 * pair..][..8]).widen();
    [left.0 | (right.0 << 32), left.1 | (right.1 << 32)]
}

#[cfg_attr(optimized, inline(always))]
fn middle<S: Simd>(plane: &WindowPlane<S>) -> LeafPlane {
    let mut bits = NO_BITS;
    for pair in 0..4 {
        let even = middle_rows(plane[2 * pair]);
        let odd = middle_rows(plane[2 * pair + 1]);
        even.narrow(odd).store_slice(&mut bits[8 * pair..][..8]);
    }
    bits
}

/// The four rows of a vector that are in the window's middle, from their 16th column on.
#[cfg_attr(optimized, inline(always))]
fn middle_rows<S: Simd>(rows: u64x8<S>) -> u64x4<S> {
    let (upper, lower) = rows.split();
    upper.slide::<2>(lower) >> 16
}
