//! Plays the games of a batch a few at a time, where all 64 would not fit in the first-level cache.
//!
//! A torus is cut into up to 64 *patches*, and a word is one cell of all the patches of one game.
//! As in a batch, a cell's neighbors are the words around it, and nothing is shifted but at a
//! patch's edge. A vector holds that word of several games, so every load is aligned. Eight games
//! on 150 x 75 take 32 KiB, where a batch's two buffers take 370.

mod kernel;
mod layout;
#[cfg(target_arch = "x86_64")]
mod ternary;

use fearless_simd::prelude::*;

use self::kernel::{PatchCells, PatchJob};
use self::layout::{PatchLayout, Patches};
use super::layout::{BatchLayout, LANES, Lanes, Planes};
use crate::engine::bits::StrainBits;
use crate::engine::kernel::Kernel;
use crate::engine::{BoardError, Progress};

/// Generations between looks at whether the work is cancelled.
const STRETCH: u64 = 256;

/// On a smaller board, the margins of patches cost more than the cache saves. With narrow vectors
/// a batch waits less for memory, so there is less to save.
pub(super) fn min_area<S: Simd>(_simd: S) -> u64 {
    if S::u64s::LEN == 8 { 1400 } else { 5000 }
}

/// The starts of some games on a torus.
pub(super) struct PatchedGames {
    layout: PatchLayout,
    count: usize,
    /// For each word of the layout, that word of every game. The margins are empty.
    cells: Vec<StrainBits<[Patches; LANES]>>,
}

impl PatchedGames {
    /// The games in the first `count` lanes of a batch.
    pub fn cut(batch: BatchLayout, planes: &Planes, count: usize) -> Self {
        let layout = PatchLayout::of(batch.width, batch.height);
        let empty = StrainBits {
            alive: [0; LANES],
            second: [0; LANES],
        };
        let mut cells = vec![empty; layout.words()];

        for patch in 0..layout.patch_count() {
            let columns = layout.columns.lines_on_board(patch);
            for (y, board_y) in layout.rows.lines_on_board(patch).enumerate() {
                let alive = batch.row(&planes.alive, board_y);
                let second = batch.row(&planes.second, board_y);
                for (x, board_x) in columns.clone().enumerate() {
                    let cell = &mut cells[x * layout.stride() + y];
                    mark_patch(&mut cell.alive, alive[board_x], patch);
                    mark_patch(&mut cell.second, second[board_x], patch);
                }
            }
        }
        Self {
            layout,
            count: count.min(LANES),
            cells,
        }
    }

    /// The live cells of each strain in each game, after some generations.
    #[cfg_attr(optimized, inline(always))]
    pub fn play<S: Simd>(
        &self,
        simd: S,
        kernel: &Kernel,
        generations: u64,
        progress: &Progress,
    ) -> Result<Vec<[u32; 2]>, BoardError> {
        let mut populations = Vec::new();
        for first in (0..self.count).step_by(S::u64s::LEN) {
            let mut cells = self.vectors_from(simd, first);
            let mut left = generations;
            while left > 0 {
                progress.check()?;
                let job = PatchJob {
                    layout: self.layout,
                    cells: &mut cells,
                    generations: left.min(STRETCH),
                };
                left -= job.generations;
                kernel.run_two_strains(simd, job);
            }

            for game in 0..S::u64s::LEN.min(self.count - first) {
                populations.push(self.population_of::<S>(&cells, game));
            }
        }
        Ok(populations)
    }

    /// The cells of as many games as a vector holds, from the game `first` on.
    #[cfg_attr(optimized, inline(always))]
    fn vectors_from<S: Simd>(&self, simd: S, first: usize) -> Vec<PatchCells<S>> {
        let games = first..first + S::u64s::LEN;
        let mut vectors = Vec::with_capacity(self.cells.len());
        for cell in &self.cells {
            vectors.push(StrainBits {
                alive: S::u64s::from_slice(simd, &cell.alive[games.clone()]),
                second: S::u64s::from_slice(simd, &cell.second[games.clone()]),
            });
        }
        vectors
    }

    /// Counts one of the games in some vectors.
    #[cfg_attr(optimized, inline(always))]
    fn population_of<S: Simd>(&self, cells: &[PatchCells<S>], game: usize) -> [u32; 2] {
        let layout = self.layout;
        let mut alive = 0;
        let mut second = 0;
        for (x, column) in cells.chunks(layout.stride()).enumerate() {
            let column_owners = layout.all_patches() & layout.columns.owners_of(x);
            for (y, cell) in column.iter().enumerate() {
                let owners = column_owners & layout.rows.owners_of(y);
                alive += (cell.alive[game] & owners).count_ones();
                second += (cell.second[game] & owners).count_ones();
            }
        }
        [alive - second, second]
    }
}

/// Sets a patch's bit in the words of the games in `lanes`.
fn mark_patch(games: &mut [Patches; LANES], mut lanes: Lanes, patch: usize) {
    while lanes != 0 {
        games[lanes.trailing_zeros() as usize] |= 1 << patch;
        lanes &= lanes - 1;
    }
}
