//! Steps the patches of as many games as a vector has words, in place.
//!
//! A cell's next state is written one column to the left and one row up, over a cell that nothing
//! will read again. So there is no second buffer, and the margins are only on the right and at the
//! bottom. The board drifts by a cell in each generation, which on a torus changes no population.

use std::hint::black_box;

use fearless_simd::prelude::*;

use super::layout::{Cuts, MARGIN, PatchLayout};
use crate::engine::bits::{RowNeighborhood, StrainBits, choose};
use crate::engine::kernel::{Circuit, KernelJob};
use crate::engine::logic::RowStepper;
use crate::engine::program::{Program, STRIP_ROWS};

/// One cell of every patch of several games.
pub(super) type PatchCells<S> = StrainBits<<S as Simd>::u64s>;

pub(super) struct PatchJob<'a, S: Simd> {
    pub layout: PatchLayout,
    pub cells: &'a mut [PatchCells<S>],
    pub generations: u64,
}

impl<S: Simd> KernelJob<S> for PatchJob<'_, S> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<C: Circuit>(self, simd: S, program: &Program) {
        let layout = self.layout;
        let stride = layout.stride();
        let to_the_right = MarginSource::new(simd, layout.columns);
        let below = MarginSource::new(simd, layout.rows);

        for _ in 0..self.generations {
            for column in self
                .cells
                .chunks_exact_mut(stride)
                .take(layout.columns.stepped)
            {
                below.fill(column, 1);
            }
            to_the_right.fill(self.cells, stride);

            for x in 0..layout.columns.stepped {
                let (left, rest) = self.cells[x * stride..].split_at_mut(stride);
                let (middle, rest) = rest.split_at(stride);
                let right = &rest[..stride];
                if C::IS_CONWAY {
                    step_life::<S, C>(simd, program, left, middle, right);
                } else {
                    step_by_program(simd, program, left, middle, right);
                }
            }
        }
    }
}

/// Where the margin along one side is copied from: the first lines of each patch's next.
struct MarginSource<S: Simd> {
    cuts: Cuts,
    follows_longer: S::u64s,
    last: S::u64s,
    /// The bits from a patch to the next, and from the first to the last.
    to_next: S::u64s,
    to_last: S::u64s,
}

impl<S: Simd> MarginSource<S> {
    #[cfg_attr(optimized, inline(always))]
    fn new(simd: S, cuts: Cuts) -> Self {
        let to_next = cuts.bit_step as u64;
        let to_last = to_next * (cuts.count as u64 - 1);
        Self {
            cuts,
            // The last patch is never a longer one, so no bit crosses the seam.
            follows_longer: S::u64s::splat(simd, cuts.longer << cuts.bit_step),
            last: S::u64s::splat(simd, cuts.last),
            // The compiler would shift by one count for all words, which takes x86 twice as long.
            to_next: black_box(S::u64s::splat(simd, to_next)),
            to_last: black_box(S::u64s::splat(simd, to_last)),
        }
    }

    /// Fills the margin of `cells`, in which each line is `length` words in a row.
    #[cfg_attr(optimized, inline(always))]
    fn fill(&self, cells: &mut [PatchCells<S>], length: usize) {
        let (stepped, margin) = cells.split_at_mut(self.cuts.stepped * length);
        let overlap = self.cuts.stepped - self.cuts.least_owned;
        let after_shorter = &stepped[overlap * length..][..MARGIN * length];
        let after_longer = &stepped[overlap.saturating_sub(1) * length..][..MARGIN * length];
        let margin = &mut margin[..MARGIN * length];

        for index in 0..MARGIN * length {
            let shorter = after_shorter[index];
            let longer = after_longer[index];
            margin[index] = StrainBits {
                alive: self.of_next_patch(shorter.alive, longer.alive),
                second: self.of_next_patch(shorter.second, longer.second),
            };
        }
    }

    /// Gives each patch the next one's bit, from whichever word follows its own lines.
    #[cfg_attr(optimized, inline(always))]
    fn of_next_patch(&self, after_shorter: S::u64s, after_longer: S::u64s) -> S::u64s {
        let wanted = choose(self.follows_longer, after_longer, after_shorter);
        choose(self.last, wanted << self.to_last, wanted >> self.to_next)
    }
}

/// Writes the next generation of the `middle` column over the `left` one, by B3/S23.
#[cfg_attr(optimized, inline(always))]
fn step_life<S: Simd, C: Circuit>(
    _simd: S,
    program: &Program,
    left: &mut [PatchCells<S>],
    middle: &[PatchCells<S>],
    right: &[PatchCells<S>],
) {
    #[cfg(target_arch = "x86_64")]
    if !C::READS_RULES
        && let Some(avx512) = _simd.level().as_avx512()
    {
        return super::ternary::step_column(_simd, avx512, left, middle, right);
    }

    let (left, _) = left.as_chunks_mut::<2>();
    let (middle, _) = middle.as_chunks::<2>();
    let (right, _) = right.as_chunks::<2>();

    let mut descent = RowStepper::new(
        row(left[0][0], middle[0][0], right[0][0]),
        row(left[0][1], middle[0][1], right[0][1]),
    );
    for pair in 1..left.len() {
        let lower = row(left[pair][0], middle[pair][0], right[pair][0]);
        let under = row(left[pair][1], middle[pair][1], right[pair][1]);
        left[pair - 1] = descent.next_pair::<S, C>(program, lower, under);
    }
}

/// Does what [`step_life`] does, by any rules.
#[cfg_attr(optimized, inline(always))]
fn step_by_program<S: Simd>(
    simd: S,
    program: &Program,
    left: &mut [PatchCells<S>],
    middle: &[PatchCells<S>],
    right: &[PatchCells<S>],
) {
    let mut memory = program.slot_memory();
    let height = left.len() - MARGIN;
    let none = [[S::u64s::splat(simd, 0); 3]; STRIP_ROWS + 2];
    let mut strip = StrainBits {
        alive: none,
        second: none,
    };

    for top in (0..height).step_by(STRIP_ROWS) {
        let rows = STRIP_ROWS.min(height - top);
        for index in 0..rows + MARGIN {
            let cells = row(left[top + index], middle[top + index], right[top + index]);
            strip.alive[index] = cells.alive;
            strip.second[index] = cells.second;
        }
        let next = program.next_of_strip(simd, &strip, &mut memory);
        for index in 0..rows {
            left[top + index] = StrainBits {
                alive: next.alive[index],
                second: next.second[index],
            };
        }
    }
}

#[cfg_attr(optimized, inline(always))]
fn row<V: Copy>(
    left: StrainBits<V>,
    middle: StrainBits<V>,
    right: StrainBits<V>,
) -> StrainBits<RowNeighborhood<V>> {
    StrainBits {
        alive: [left.alive, middle.alive, right.alive],
        second: [left.second, middle.second, right.second],
    }
}
