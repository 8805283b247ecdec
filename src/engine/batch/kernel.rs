//! Steps a batch by one generation.
//!
//! It goes down *strips* one vector wide, so that a row's sums stay in registers for the rows
//! below. The cells to the left and right are loads that start a word earlier and a word later.

use fearless_simd::prelude::*;

use super::layout::{BatchLayout, Planes};
use crate::engine::Strain;
use crate::engine::bits::{RowNeighborhood, StrainBits};
use crate::engine::kernel::{Circuit, Kernel, KernelJob};
use crate::engine::logic::RowStepper;
use crate::engine::program::{Program, STRIP_ROWS, StripSource};

/// The most rows in a strip. Its neighbor then finds the lines that they share still in the cache.
const STRIP_HEIGHT: usize = 16;

pub(super) struct BatchStep<'a> {
    pub layout: BatchLayout,
    pub kernel: &'a Kernel,
    /// The strain of every cell, where the second plane can be left out.
    pub only: Option<Strain>,
    pub old: &'a Planes,
}

/// The old planes and the new. All four are of one length, so one check of bounds serves them.
struct Buffers<'a> {
    old_alive: &'a [u64],
    old_second: &'a [u64],
    new_alive: &'a mut [u64],
    new_second: &'a mut [u64],
}

/// A strip, by the words to the left of its first row and of the row under its last.
#[derive(Clone, Copy)]
struct BatchStrip {
    start: usize,
    end: usize,
    stride: usize,
}

impl BatchStep<'_> {
    /// Writes the next generation into `new`.
    #[cfg_attr(optimized, inline(always))]
    pub fn run<S: Simd>(&self, simd: S, new: &mut Planes) {
        let job = BoardJob {
            layout: self.layout,
            old: self.old,
            new,
        };
        self.kernel.run(simd, self.only, job);

        self.layout.restore_rim(&mut new.alive);
        match self.only {
            None => self.layout.restore_rim(&mut new.second),
            Some(Strain::First) => new.second.fill(0),
            Some(Strain::Second) => new.second.copy_from_slice(&new.alive),
        }
    }
}

/// Steps every strip of the boards, but leaves their rim to the caller.
struct BoardJob<'a> {
    layout: BatchLayout,
    old: &'a Planes,
    new: &'a mut Planes,
}

impl<S: Simd> KernelJob<S> for BoardJob<'_> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<C: Circuit>(self, simd: S, program: &Program) {
        let words = self.old.alive.len();
        let mut buffers = Buffers {
            old_alive: &self.old.alive,
            old_second: &self.old.second[..words],
            new_alive: &mut self.new.alive[..words],
            new_second: &mut self.new.second[..words],
        };

        let BatchLayout { height, stride, .. } = self.layout;
        // The last strip overlaps the one before it, where the width is not a whole number of them.
        let last_left = self.layout.width.saturating_sub(S::u64s::LEN);
        for top in (0..height).step_by(STRIP_HEIGHT) {
            let bottom = height.min(top + STRIP_HEIGHT);
            for left in (0..self.layout.width).step_by(S::u64s::LEN) {
                let left = left.min(last_left);
                let strip = BatchStrip {
                    start: (top + 1) * stride + left,
                    end: (bottom + 1) * stride + left,
                    stride,
                };
                if C::IS_CONWAY {
                    buffers.step_life::<S, C>(simd, program, strip);
                } else {
                    buffers.step_by_program::<S, C>(simd, program, strip);
                }
            }
        }
    }
}

impl Buffers<'_> {
    /// Steps a strip by B3/S23. If its height is odd, the row under it is written too.
    #[cfg_attr(optimized, inline(always))]
    fn step_life<S: Simd, C: Circuit>(&mut self, simd: S, program: &Program, strip: BatchStrip) {
        let BatchStrip { start, end, stride } = strip;
        let mut descent = RowStepper::new(self.load(simd, start - stride), self.load(simd, start));

        let mut at = start;
        while at < end {
            let lower = self.load(simd, at + stride);
            let under = self.load(simd, at + 2 * stride);
            let pair = descent.next_pair::<S, C>(program, lower, under);
            self.store::<S, C>(at, pair[0]);
            self.store::<S, C>(at + stride, pair[1]);
            at += 2 * stride;
        }
    }

    /// Steps a strip by any rules.
    #[cfg_attr(optimized, inline(always))]
    fn step_by_program<S: Simd, C: Circuit>(
        &mut self,
        simd: S,
        program: &Program,
        strip: BatchStrip,
    ) {
        let BatchStrip { start, end, stride } = strip;
        let mut memory = program.slot_memory();
        for top in (start..end).step_by(STRIP_ROWS * stride) {
            // Past the end, the last row stands in for those that are missing.
            let rows = StrainBits {
                alive: PlaneRows::new(self.old_alive, top - stride, end, stride),
                second: PlaneRows::new(self.old_second, top - stride, end, stride),
            };
            let next = program.next_of_strip(simd, &rows, &mut memory);
            for (row, at) in (top..end).step_by(stride).take(STRIP_ROWS).enumerate() {
                let cells = StrainBits {
                    alive: next.alive[row],
                    second: next.second[row],
                };
                self.store::<S, C>(at, cells);
            }
        }
    }

    /// The vector that follows the word `at`, with its neighbors.
    #[cfg_attr(optimized, inline(always))]
    fn load<S: Simd>(&self, simd: S, at: usize) -> StrainBits<RowNeighborhood<S::u64s>> {
        StrainBits {
            alive: trio(simd, self.old_alive, at),
            second: trio(simd, self.old_second, at),
        }
    }

    /// Writes the vector that follows the word `at`.
    #[cfg_attr(optimized, inline(always))]
    fn store<S: Simd, C: Circuit>(&mut self, at: usize, cells: StrainBits<S::u64s>) {
        let length = S::u64s::LEN;
        let alive = &mut self.new_alive[at..at + length + 2];
        cells.alive.store_slice(&mut alive[1..=length]);
        if C::HAS_TWO_STRAINS {
            let second = &mut self.new_second[at..at + length + 2];
            cells.second.store_slice(&mut second[1..=length]);
        }
    }
}

/// Rows of a plane, by the words to the left of the first and of the last that may be read.
struct PlaneRows<'a> {
    plane: &'a [u64],
    first: usize,
    last: usize,
    stride: usize,
}

impl<'a> PlaneRows<'a> {
    #[cfg_attr(optimized, inline(always))]
    fn new(plane: &'a [u64], first: usize, last: usize, stride: usize) -> Self {
        Self {
            plane,
            first,
            last,
            stride,
        }
    }
}

impl<S: Simd> StripSource<S> for PlaneRows<'_> {
    #[cfg_attr(optimized, inline(always))]
    fn row(&self, simd: S, row: usize) -> RowNeighborhood<S::u64s> {
        let at = self.last.min(self.first + row * self.stride);
        trio(simd, self.plane, at)
    }
}

#[cfg_attr(optimized, inline(always))]
fn trio<S: Simd>(simd: S, plane: &[u64], at: usize) -> RowNeighborhood<S::u64s> {
    let length = S::u64s::LEN;
    let words = &plane[at..at + length + 2];
    [
        S::u64s::from_slice(simd, &words[..length]),
        S::u64s::from_slice(simd, &words[1..=length]),
        S::u64s::from_slice(simd, &words[2..]),
    ]
}
