//! Steps four tiles side by side, one to a lane.
//!
//! The [`kernel`] spreads one window over all the lanes, and so must step all 64 of its rows to
//! the end. Here a vector is the same row of four windows, so the rows that garbage has reached
//! can be left out: 62 are stepped in the first of eight generations and 48 in the last. Nothing
//! crosses between lanes, and the rows stream through the first-level cache in a short loop whose
//! values all fit in sixteen registers.
//!
//! It serves only the usual case, which [`suits`] describes.

use fearless_simd::{prelude::*, u64x4, u64x8};

use super::kernel::{self, KernelOutput, TileSummary, TileTask};
use super::window::{ALIVE_PLANE, Bands, SECOND_PLANE, gather};
use crate::engine::kernel::{ConwayOneStrain, ConwayTwoStrains, Kernel};
use crate::engine::{PASS, SIDE, logic};

/// Tiles in a quartet.
pub(super) const LANES: usize = 4;

/// One plane of four windows.
///
/// While it is stepped, vector `i` is row `i` of each window. Before and after, each run of four
/// vectors is transposed, so that a vector is four consecutive rows of one window.
type QuartetPlane<S> = [u64x4<S>; 64];

/// Whether a quartet can step these tasks, as long as no samples or trail are wanted.
#[cfg_attr(optimized, inline(always))]
pub(super) fn suits<S: Simd>(kernel: &Kernel, tasks: &[TileTask<'_>]) -> bool {
    // Wider registers hold a whole window, and the kernel then needs no memory at all.
    if S::u64s::LEN > LANES || tasks.len() != LANES {
        return false;
    }
    let is_usual = |task: &TileTask<'_>| task.walls.is_none() && kernel.is_default_for(task.only);
    tasks.iter().all(is_usual)
}

#[cfg_attr(optimized, inline(always))]
fn is_any_mixed(tasks: &[TileTask<'_>]) -> bool {
    tasks.iter().any(|task| task.only.is_none())
}

/// Room for four windows, which is used again from quartet to quartet.
pub(super) struct Quartet<S: Simd> {
    simd: S,
    alive: QuartetPlane<S>,
    second: QuartetPlane<S>,
    /// Whether `second` is in use.
    is_mixed: bool,
}

impl<S: Simd> Quartet<S> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new(simd: S) -> Self {
        let empty = [u64x4::splat(simd, 0); 64];
        Self {
            simd,
            alive: empty,
            second: empty,
            is_mixed: false,
        }
    }

    /// Loads the windows of tasks that [`suits`] has accepted.
    #[cfg_attr(optimized, inline(always))]
    pub fn load(&mut self, tasks: &[TileTask<'_>]) {
        self.is_mixed = is_any_mixed(tasks);
        load_stack::<S, ALIVE_PLANE>(self.simd, tasks, &mut self.alive);
        if self.is_mixed {
            load_stack::<S, SECOND_PLANE>(self.simd, tasks, &mut self.second);
        }
    }

    /// Steps a generation, of only the rows that can reach the tiles in the `remaining` ones.
    /// Those include this one.
    #[cfg_attr(optimized, inline(always))]
    pub fn step(&mut self, remaining: usize) {
        let alive = &mut self.alive[PASS - remaining..PASS + SIDE + remaining];
        let second = &mut self.second[PASS - remaining..PASS + SIDE + remaining];
        if self.is_mixed {
            logic::next_in_place::<S, ConwayTwoStrains>(alive, second);
        } else {
            logic::next_in_place::<S, ConwayOneStrain>(alive, second);
        }
    }

    /// Must come between the last [`Self::step`] and the first [`Self::finish`].
    #[cfg_attr(optimized, inline(always))]
    pub fn separate_lanes(&mut self) {
        transpose(&mut self.alive[PASS..PASS + SIDE]);
        if self.is_mixed {
            transpose(&mut self.second[PASS..PASS + SIDE]);
        }
    }

    /// Stores the tile that has been stepped in a lane, and reports on it.
    #[cfg_attr(optimized, inline(always))]
    pub fn finish(
        &self,
        lane: usize,
        task: &TileTask<'_>,
        output: KernelOutput<'_>,
    ) -> TileSummary {
        let alive = bands_of(self.simd, &self.alive, lane);
        if self.is_mixed {
            let second = bands_of(self.simd, &self.second, lane);
            kernel::finish::<S, ConwayTwoStrains>(self.simd, task, &alive, &second, output)
        } else {
            kernel::finish::<S, ConwayOneStrain>(self.simd, task, &alive, &alive, output)
        }
    }
}

/// Fills a stack with the windows' [`ALIVE_PLANE`] or their [`SECOND_PLANE`].
#[cfg_attr(optimized, inline(always))]
fn load_stack<S: Simd, const IS_SECOND: bool>(
    simd: S,
    tasks: &[TileTask<'_>],
    stack: &mut QuartetPlane<S>,
) {
    for (lane, task) in tasks[..LANES].iter().enumerate() {
        let bands = gather::<S, IS_SECOND>(simd, &task.source);
        for index in 0..8 {
            let (upper, lower) = bands[index].split();
            stack[8 * index + lane] = upper;
            stack[8 * index + LANES + lane] = lower;
        }
    }
    transpose(stack);
}

/// One window's plane, from a stack that has been transposed back.
#[cfg_attr(optimized, inline(always))]
fn bands_of<S: Simd>(simd: S, stack: &QuartetPlane<S>, lane: usize) -> Bands<S> {
    let mut bands = [u64x8::splat(simd, 0); 8];
    for index in 0..8 {
        let upper = stack[8 * index + lane];
        let lower = stack[8 * index + LANES + lane];
        bands[index] = upper.combine(lower);
    }
    bands
}

/// Transposes each run of four vectors.
#[cfg_attr(optimized, inline(always))]
fn transpose<S: Simd>(vectors: &mut [u64x4<S>]) {
    let (squares, _) = vectors.as_chunks_mut::<LANES>();
    for square in squares {
        for _ in 0..2 {
            let [a, b, c, d] = *square;
            *square = [a.zip_low(c), a.zip_high(c), b.zip_low(d), b.zip_high(d)];
        }
    }
}
