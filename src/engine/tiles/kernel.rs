//! Steps one tile up to eight generations at once.
//!
//! A 48 x 48 tile and a halo of 8 cells from its neighbors make a *window* of 64 x 64 bits:
//! eight 512-bit vectors a plane. A change travels one cell a generation, so the window can be
//! stepped eight times, in registers and with no carries between words, before anything from
//! outside it could reach the tile. The halo's work is done again by the neighbors, but memory
//! is touched once for eight generations and tiles do not wait for each other.
//!
//! Tiles store plain rows. The window is transposed on the way in and out, as
//! [`crate::engine::logic`] needs it.
//!
//! This is the general way to step a tile: it takes any rules, walls, samples and trail.
//! [`super::quartet`] is a faster way for the usual case, and ends in the same [`finish`].
//!
//! Inlining is forced only where `build.rs` has set `optimized`. Without optimization every
//! inlined temporary keeps a stack slot of its own, and the kernel's frame would take megabytes.

use fearless_simd::{prelude::*, u64x8};

use super::window::{
    ALIVE_PLANE, Bands, CORE, HALO, PASS, SECOND_PLANE, TilePlane, WindowSource, all_second,
    columns_of, eight_rows, gather, region, store, transposed, unpacked,
};
use crate::engine::bits::{StrainBits, WindowPlane, choose};
use crate::engine::kernel::{Circuit, Kernel, KernelJob};
use crate::engine::logic;
use crate::engine::program::Program;
use crate::engine::tile::{SPAN, live_columns, low_bits};
use crate::engine::{Rect, SIDE, Sample, Strain, Tile, TileKey};

/// One tile's work in a pass.
pub(super) struct TileTask<'a> {
    pub key: TileKey,
    pub source: WindowSource<'a>,
    /// The tile as it is now.
    pub old: &'a Tile,
    /// The strain of every cell in sight, where the second plane can be left out.
    pub only: Option<Strain>,
    /// The part of the window that is on the board, where a wall cuts through it.
    pub walls: Option<Rect>,
    /// The part of the window that is this tile's to report.
    pub core: Rect,
    pub generations: usize,
}

impl TileTask<'_> {
    /// Fills an array of tasks until the real ones are written.
    pub const PLACEHOLDER: Self = Self {
        key: TileKey { x: 0, y: 0 },
        source: WindowSource::Tiles([&Tile::EMPTY; 9]),
        old: &Tile::EMPTY,
        only: None,
        walls: None,
        core: CORE,
        generations: 0,
    };
}

/// Where the kernel leaves its results. It does the optional work only if given a place for it.
pub(super) struct KernelOutput<'a> {
    pub tile: &'a mut Tile,
    /// Whether `tile` is known to hold nothing of the second strain, which then needs no clearing.
    pub lacks_second: bool,
    pub samples: Option<&'a mut [Sample; PASS]>,
    /// Every cell that lived during the pass, as the strain that lived there last.
    pub trail: Option<&'a mut Tile>,
}

/// What the kernel learns of the new tile while it is still in registers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TileSummary {
    pub population: [u16; 2],
    /// A bit for each of the nine tiles, in reading order, whose window has changed.
    pub disturbed: u16,
}

/// Steps a task, with the version of [`step_window`] that does no more than it needs.
#[cfg_attr(optimized, inline(always))]
pub(super) fn step<S: Simd>(
    simd: S,
    kernel: &Kernel,
    task: &TileTask<'_>,
    output: KernelOutput<'_>,
) -> TileSummary {
    kernel.run(simd, task.only, TileJob { task, output })
}

struct TileJob<'a, 'b> {
    task: &'a TileTask<'a>,
    output: KernelOutput<'b>,
}

impl<S: Simd> KernelJob<S> for TileJob<'_, '_> {
    type Output = TileSummary;

    #[cfg_attr(optimized, inline(always))]
    fn run<C: Circuit>(self, simd: S, program: &Program) -> TileSummary {
        let Self { task, output } = self;

        // The usual case gets a loop of its own, with no branch in it and nothing else in registers.
        let is_plain = task.walls.is_none() && output.samples.is_none() && output.trail.is_none();
        if const { !C::READS_RULES || !C::IS_CONWAY } && is_plain {
            step_window::<S, C, PLAIN>(simd, program, task, output)
        } else {
            step_window::<S, C, WITH_EXTRAS>(simd, program, task, output)
        }
    }
}

// The values of the parameter `HAS_EXTRAS`. The extras are walls, samples and the trail.
const PLAIN: bool = false;
const WITH_EXTRAS: bool = true;

/// Loads the window, steps it and stores the tile.
#[cfg_attr(optimized, inline(always))]
fn step_window<S: Simd, C: Circuit, const HAS_EXTRAS: bool>(
    simd: S,
    program: &Program,
    task: &TileTask<'_>,
    mut output: KernelOutput<'_>,
) -> TileSummary {
    let empty = [u64x8::splat(simd, 0); 8];
    let mut window = StrainBits {
        alive: transposed(gather::<S, ALIVE_PLANE>(simd, &task.source)),
        second: empty,
    };
    if C::HAS_TWO_STRAINS {
        window.second = transposed(gather::<S, SECOND_PLANE>(simd, &task.source));
    }

    if HAS_EXTRAS {
        step_with_extras::<S, C>(simd, program, task, &mut window, &mut output);
    } else {
        logic::step::<S, C>(simd, program, &mut window, task.generations);
    }

    let alive = transposed(window.alive);
    let second = transposed(window.second);
    finish::<S, C>(simd, task, &alive, &second, output)
}

/// Steps a window a generation at a time, within its walls, and writes its samples and trail.
#[cfg_attr(optimized, inline(always))]
fn step_with_extras<S: Simd, C: Circuit>(
    simd: S,
    program: &Program,
    task: &TileTask<'_>,
    window: &mut StrainBits<WindowPlane<S>>,
    output: &mut KernelOutput<'_>,
) {
    let mut trail = [u64x8::splat(simd, 0); 8];
    let mut trail_second = trail;
    for generation in 0..task.generations {
        logic::step::<S, C>(simd, program, window, 1);
        if let Some(walls) = task.walls {
            window.alive = intersection(&window.alive, &region(simd, walls));
            window.second = intersection(&window.second, &window.alive);
        }
        let StrainBits { alive, second } = &*window;

        if let Some(samples) = &mut output.samples {
            let second = if C::HAS_TWO_STRAINS {
                *second
            } else {
                intersection(alive, &[all_second(simd, task.only); 8])
            };
            let sample = Sample::of_window(simd, task.key, task.core, alive, &second);
            samples[generation % PASS] = sample;
        }

        if output.trail.is_some() {
            for row in 0..8 {
                trail[row] |= alive[row];
                if C::HAS_TWO_STRAINS {
                    trail_second[row] = choose(alive[row], second[row], trail_second[row]);
                }
            }
        }
    }

    if let Some(tile) = output.trail.take() {
        let trail = transposed(trail);
        let trail_second = transposed(trail_second);
        let (trail, trail_second) =
            unpacked::<S, C>(simd, task.core, &trail, &trail_second, task.only);
        store(&trail, &mut tile.alive);
        store(&trail_second, &mut tile.second);
    }
}

/// Stores the tile of a window that has been stepped, and reports on it.
#[cfg_attr(optimized, inline(always))]
pub(super) fn finish<S: Simd, C: Circuit>(
    simd: S,
    task: &TileTask<'_>,
    alive: &Bands<S>,
    second: &Bands<S>,
    output: KernelOutput<'_>,
) -> TileSummary {
    let (alive, second) = unpacked::<S, C>(simd, task.core, alive, second, task.only);
    store(&alive, &mut output.tile.alive);
    if task.only != Some(Strain::First) || !output.lacks_second {
        store(&second, &mut output.tile.second);
    }
    summary::<S, C>(simd, task.old, &alive, &second)
}

#[cfg_attr(optimized, inline(always))]
fn intersection<S: Simd>(a: &WindowPlane<S>, b: &WindowPlane<S>) -> WindowPlane<S> {
    let mut plane = *a;
    for row in 0..8 {
        plane[row] &= b[row];
    }
    plane
}

#[cfg_attr(optimized, inline(always))]
fn summary<S: Simd, C: Circuit>(
    simd: S,
    old: &Tile,
    alive: &TilePlane<S>,
    second: &TilePlane<S>,
) -> TileSummary {
    let zero = u64x8::splat(simd, 0);
    let mut changes = *alive;
    let mut all_changes = zero;
    let mut alive_count = zero;
    let mut second_count = zero;
    for index in 0..6 {
        changes[index] ^= eight_rows::<S, ALIVE_PLANE>(simd, old, 8 * index);
        if C::HAS_TWO_STRAINS {
            changes[index] |= second[index] ^ eight_rows::<S, SECOND_PLANE>(simd, old, 8 * index);
        }
        all_changes |= changes[index];
        alive_count += alive[index].count_ones();
        second_count += second[index].count_ones();
    }

    // Each count fits in 16 bits, so one sum across the lanes serves both.
    let counts = (alive_count | (second_count << 16)).reduce_sum();
    let alive_total = counts as u16;
    let second_total = (counts >> 16) as u16;

    let top = columns_of(changes[0]);
    let anywhere = columns_of(all_changes);
    let bottom = columns_of(changes[5]);
    TileSummary {
        population: [alive_total - second_total, second_total],
        disturbed: toward_neighbors([top, anywhere, bottom]),
    }
}

/// A bit for each of the nine tiles, in reading order, whose window sees the life of `tile`.
pub(super) fn reach(tile: &Tile) -> u16 {
    let top = live_columns(&tile.alive[..PASS]);
    let anywhere = live_columns(&tile.alive);
    let bottom = live_columns(&tile.alive[SIDE - PASS..]);
    toward_neighbors([top, anywhere, bottom])
}

/// From the columns touched in a tile's top rows, all its rows and its bottom rows, to a bit for
/// each of the nine tiles whose window they are in.
#[cfg_attr(optimized, inline(always))]
fn toward_neighbors(zones: [u64; 3]) -> u16 {
    let mut tiles = 0;
    for (zone, columns) in zones.into_iter().enumerate() {
        let left = u16::from(columns & low_bits(HALO) != 0);
        let middle = u16::from(columns != 0);
        let right = u16::from(columns >> (SPAN - HALO) != 0);
        tiles |= (left | (middle << 1) | (right << 2)) << (3 * zone);
    }
    tiles
}
