//! Steps a board toward a later generation, on whichever engine suits it.
//!
//! The work is done in *stretches*: some milliseconds of passes on tiles, or one leap of the tree.
//! Between stretches the caller can show progress, and the engine can change.

use super::chooser::{Engine, EngineChooser};
use super::cost::{self, Cost};
use super::tiles::cycle::CycleFinder;
use super::tiles::pass::PassPlan;
use super::tiles::stepper::TileStepper;
use super::tree::hashlife::LeapBudget;
use super::tree::leaper::Leaper;
use super::{BoardError, Edges, Grid, Layer, MAX_TILES, PASS, Progress, Rect, Rules, Sample};

/// The bytes that the tree may use for what it remembers, unless a board is given another budget.
pub const DEFAULT_MEMORY: usize = 500_000_000;

/// For fewer generations than this, the tree is not tried.
const MIN_TREE_DISTANCE: u64 = 256;
/// What tiles spend in a stretch.
const STRETCH: Cost = 20_000_000;
/// A shorter stretch while the tree may take over, since that is decided between stretches.
const WATCHED_STRETCH: Cost = 1_000_000;
/// Tiles stop short of their limit by less than this.
const LIMIT_MARGIN: i64 = 256;

/// The parts of a board that stepping reads and changes.
pub(super) struct BoardParts<'a> {
    pub grid: Grid,
    pub rules: Rules,
    pub generation: &'a mut u64,
    pub cells: &'a mut Layer,
    pub territory: Option<&'a mut Layer>,
    /// Where a sample of each generation goes.
    pub samples: Option<&'a mut Vec<Sample>>,
    /// The generation that the caller means to reach in the end, for which the engine is chosen.
    pub horizon: u64,
}

impl BoardParts<'_> {
    /// The tree has no edges, and does not see the generations that it leaps over.
    fn needs_tiles(&self) -> bool {
        self.grid.edges() != Edges::Unbounded || self.territory.is_some() || self.samples.is_some()
    }
}

/// A board's engines and their caches. Dropping it loses no state of the board.
#[derive(Debug)]
pub(super) struct Driver {
    pub engine: Engine,
    pub memory: usize,
    pub stepper: TileStepper,
    pub leaper: Option<Box<Leaper>>,
    cycles: CycleFinder,
    chooser: EngineChooser,
    /// A tree with this many leaves is not worth trying to expand.
    too_many_leaves: usize,
}

impl Default for Driver {
    fn default() -> Self {
        Self::new(Engine::Auto, DEFAULT_MEMORY, TileStepper::default())
    }
}

impl Clone for Driver {
    /// Only the settings are copied, which keeps a board's clone cheap.
    fn clone(&self) -> Self {
        Self::new(self.engine, self.memory, self.stepper.clone())
    }
}

impl Driver {
    fn new(engine: Engine, memory: usize, stepper: TileStepper) -> Self {
        Self {
            engine,
            memory,
            stepper,
            leaper: None,
            cycles: CycleFinder::default(),
            chooser: EngineChooser::default(),
            too_many_leaves: 2 * MAX_TILES,
        }
    }

    /// Must follow any change to the board from outside.
    pub fn note_edit(&mut self) {
        self.stepper.wake_all();
        self.forget_past();
    }

    /// Erases an area of a board without territory. Tiles that are far from it go on sleeping.
    pub fn erase(&mut self, cells: &mut Layer, area: Rect) {
        self.stepper.erase(cells, area);
        self.forget_past();
    }

    fn forget_past(&mut self) {
        self.cycles = CycleFinder::default();
        self.chooser.note_edit();
        if let Some(leaper) = &mut self.leaper {
            leaper.slow_down();
        }
    }

    fn forget_tiles(&mut self) {
        self.stepper.wake_all();
        self.cycles = CycleFinder::default();
    }

    /// Steps one stretch toward `goal`, which is ahead. After an error the board is whole.
    pub fn approach(
        &mut self,
        board: &mut BoardParts<'_>,
        goal: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        if board.needs_tiles() || self.engine == Engine::Tiles {
            return self.step_tiles(board, goal, STRETCH, progress);
        }
        if self.engine == Engine::Tree || !self.could_be_tiles(board.cells) {
            return self.leap_at_any_cost(board, goal, progress);
        }

        let distance = board.horizon - *board.generation;
        let is_tree = board.cells.tree().is_some();
        let is_far = distance >= MIN_TREE_DISTANCE;
        let tries_tree = is_tree || (is_far && self.chooser.favors_tree(board.cells, distance));
        if tries_tree && self.leap_if_cheaper(board, goal, progress)? {
            return Ok(());
        }

        if let Some(tree) = board.cells.tree() {
            match board.cells.to_tiles(progress) {
                Ok(tiles) => *board.cells = tiles,
                Err(BoardError::Cancelled) => return Err(BoardError::Cancelled),
                Err(_) => {
                    self.too_many_leaves = tree.leaves() as usize / 2;
                    return self.leap_at_any_cost(board, goal, progress);
                }
            }
        }
        self.step_tiles_for_now(board, goal, progress)
    }

    fn could_be_tiles(&self, cells: &Layer) -> bool {
        let Some(tree) = cells.tree() else {
            return true;
        };
        let reach = Rect::TILED_PLANE.grown(-LIMIT_MARGIN);
        let is_in_reach = tree.bounds().is_none_or(|bounds| reach.encloses(bounds));
        is_in_reach && cells.slot_count() < self.too_many_leaves
    }

    /// Steps tiles where the tree could take over, as it must once life leaves their reach.
    fn step_tiles_for_now(
        &mut self,
        board: &mut BoardParts<'_>,
        goal: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        // Nothing sleeps in a first pass, so it takes two to measure what tiles cost.
        let mut until = goal;
        if !self.chooser.is_measured() {
            until = goal.min(board.generation.saturating_add(2 * PASS as u64));
        }

        match self.step_tiles(board, until, WATCHED_STRETCH, progress) {
            Err(BoardError::CoordinateLimit) => self.leap_at_any_cost(board, goal, progress),
            outcome => outcome,
        }
    }

    /// Steps passes until the goal is reached or `stretch` is spent.
    fn step_tiles(
        &mut self,
        board: &mut BoardParts<'_>,
        goal: u64,
        stretch: Cost,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let start = *board.generation;
        let mut spent = 0;
        loop {
            self.pass(board, goal, progress)?;
            let tile_cost = cost::of_tile(board.cells.population());
            let pass_cost = cost::PASS + self.stepper.tiles_per_thread() as Cost * tile_cost;
            spent += pass_cost;

            if *board.generation == goal || spent >= stretch {
                let stepped = *board.generation - start;
                self.chooser
                    .note_tiles(board.cells, stepped, spent, pass_cost);
                return Ok(());
            }
            progress.check()?;
        }
    }

    /// Steps one pass, and then skips as many repeats of the board as come before the goal.
    fn pass(
        &mut self,
        board: &mut BoardParts<'_>,
        goal: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let length = (goal - *board.generation).min(PASS as u64);
        let plan = PassPlan {
            rules: board.rules,
            grid: board.grid,
            generations: length as usize,
            is_sampled: board.samples.is_some(),
        };
        let territory = board.territory.as_deref_mut();
        let taken = self.stepper.pass(plan, board.cells, territory, progress)?;
        *board.generation += length;

        if let Some(samples) = &mut board.samples {
            samples.extend_from_slice(taken);
            self.cycles = CycleFinder::default();
            return Ok(());
        }

        let awake = self.stepper.tiles_stepped();
        self.cycles.note_pass(board.cells, length, awake);

        // Once every tile sleeps, whole passes change nothing.
        let period = if awake == 0 {
            Some(length)
        } else {
            self.cycles.period()
        };
        if let Some(period) = period {
            *board.generation = goal - (goal - *board.generation) % period;
        }
        Ok(())
    }

    /// Says whether it leapt. If not, the tree's memory is given back.
    fn leap_if_cheaper(
        &mut self,
        board: &mut BoardParts<'_>,
        goal: u64,
        progress: &Progress,
    ) -> Result<bool, BoardError> {
        let before = board.cells.clone();
        let start = *board.generation;
        let length = self.leaper_for(board.rules)?.next_length(goal - start);
        let allowance = self
            .chooser
            .allowance(&before, length, board.horizon - start);

        let mut budget = LeapBudget::new(progress, allowance);
        let outcome = self.leap(board, goal, &mut budget, progress);
        let leapt = *board.generation - start;
        self.chooser.note_leap(&before, leapt, budget.spent());

        match outcome {
            Ok(()) if leapt > 0 => Ok(true),
            Ok(()) | Err(BoardError::MemoryLimit | BoardError::OutOfMemory) => {
                self.chooser.note_failure();
                self.leaper = None;
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    fn leap_at_any_cost(
        &mut self,
        board: &mut BoardParts<'_>,
        goal: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let mut budget = LeapBudget::new(progress, Cost::MAX);
        self.leap(board, goal, &mut budget, progress)
    }

    /// Makes one leap, unless the budget runs out first.
    fn leap(
        &mut self,
        board: &mut BoardParts<'_>,
        goal: u64,
        budget: &mut LeapBudget<'_>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let tree = board.cells.to_tree(progress)?;
        let distance = goal - *board.generation;
        let max_bytes = self.memory;
        let leaper = self.leaper_for(board.rules)?;
        let Some((later, length)) = leaper.leap(&tree, distance, max_bytes, budget)? else {
            return Ok(());
        };

        self.forget_tiles();
        *board.generation += length;
        *board.cells = if *board.generation == board.horizon {
            Layer::from(later).normalized()
        } else {
            Layer::from(later)
        };
        Ok(())
    }

    fn leaper_for(&mut self, rules: Rules) -> Result<&mut Leaper, BoardError> {
        let leaper = match self.leaper.take() {
            Some(leaper) if leaper.serves(rules) => leaper,
            _ => Box::new(Leaper::new(rules, self.stepper.simd())?),
        };
        Ok(self.leaper.insert(leaper))
    }
}
