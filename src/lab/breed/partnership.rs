//! Scores a seed by how much its two strains gain from each other's company.
//!
//! A seed has three *runs* on the unbounded plane: whole, and each strain alone. Each goes on until
//! it is proven to have settled, so a seed cannot score by a burst of growth that later dies back.

use rustc_hash::FxHashMap;

use crate::engine::{Board, BoardError, Point, Progress, Rules, Strain};
use crate::lab::arena::Seed;
use crate::lab::objects::{Catalog, SettleLimits, settle};
use crate::lab::relationship::runs_of;

/// Populations are counted at a multiple of this. All common periods divide it, so a count does not
/// depend on when a run was seen to have settled.
const COUNTING_INTERVAL: u64 = 120;
/// The generation at which a run is looked up in the cache. Most changes to a seed that make no
/// difference have faded by then.
const CACHED_GENERATION: u64 = 24;
/// When a run is given up.
const LIMITS: SettleLimits = SettleLimits {
    generations: 20_000 - CACHED_GENERATION,
    cells: 10_000,
};

/// The live cells of a board, counted from their own corner.
type CroppedCells = Vec<(Point, Strain)>;

/// Its caches change the speed, and nothing else. They grow with each seed, so a scorer is kept
/// for one generation of breeding.
pub struct PartnershipScorer {
    rules: Rules,
    catalog: Catalog,
    /// The populations that runs settled with, or `None` for those that were given up.
    known_ends: FxHashMap<CroppedCells, Option<[u64; 2]>>,
}

impl PartnershipScorer {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            catalog: Catalog::new(rules),
            known_ends: FxHashMap::default(),
        }
    }

    /// Each strain's population with the other, less its population alone. Both are 0 if a run does
    /// not settle, since no gain is then proven.
    pub fn gains(&mut self, seed: &Seed, progress: &Progress) -> Result<[i32; 2], BoardError> {
        let mut ends = Vec::new();
        for run in runs_of(&seed.to_layer()?, self.rules)? {
            match self.end_of(run, progress)? {
                Some(population) => ends.push(population),
                None => return Ok([0, 0]),
            }
        }

        let together = ends[0];
        let alone = [ends[1][0], ends[2][1]];
        Ok([0, 1].map(|strain| together[strain] as i32 - alone[strain] as i32))
    }

    /// The populations that a run settles with, if it does.
    fn end_of(
        &mut self,
        mut run: Board,
        progress: &Progress,
    ) -> Result<Option<[u64; 2]>, BoardError> {
        run.advance(CACHED_GENERATION, progress, None)?;
        let key = cropped_cells(&run);
        if let Some(&end) = self.known_ends.get(&key) {
            return Ok(end);
        }

        let mut end = None;
        if settle(&mut run, LIMITS, &mut self.catalog, progress)?.is_some() {
            let counted_at = run.generation().next_multiple_of(COUNTING_INTERVAL);
            run.advance(counted_at - run.generation(), progress, None)?;
            end = Some(run.population());
        }
        self.known_ends.insert(key, end);
        Ok(end)
    }
}

fn cropped_cells(board: &Board) -> CroppedCells {
    let Some(bounds) = board.bounds() else {
        return Vec::new();
    };
    let cells = board.cells();
    cells
        .map(|(point, strain)| (point.minus(bounds.corner()), strain))
        .collect()
}
