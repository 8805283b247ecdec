//! Notices that a board has come back to an earlier state, by Brent's method: it keeps one old
//! state, compares the present with it, and replaces it after twice as long each time.
//!
//! An old state can take as much memory as the board, so none is kept until the population has come
//! back to an earlier one. A board that only grows or shrinks never pays for it.
//!
//! Territory needs no comparing. Each period of a cycle visits the same cells in the same order, so
//! after one period it repeats as well.

use crate::engine::Layer;

/// Short runs end before the first state is kept, and pay nothing.
const FIRST_WAIT: u64 = 128;
/// The fewest passes from one comparison to the next.
const MIN_GAP: u64 = 8;

#[derive(Debug)]
struct SavedState {
    cells: Layer,
    /// How many generations ago it was kept.
    age: u64,
    /// How many passes ago it was kept.
    passes: u64,
    /// The passes from one comparison to the next.
    gap: u64,
}

impl SavedState {
    fn new(cells: &Layer, awake: usize) -> Self {
        // A comparison may read every tile, so it waits until as many have been stepped.
        let passes_for_all = (cells.slot_count() / awake.max(1)) as u64;
        Self {
            cells: cells.clone(),
            age: 0,
            passes: 0,
            gap: passes_for_all.next_power_of_two().max(MIN_GAP),
        }
    }
}

/// It is good only for as long as nothing but passes under the same rules changes the cells.
#[derive(Debug, Default)]
pub struct CycleFinder {
    passes: u64,
    /// The next state with this population is the one to keep.
    awaited: Option<[u64; 2]>,
    kept: Option<Box<SavedState>>,
    /// A number of generations after which the board repeats. It need not be the least.
    period: Option<u64>,
}

impl CycleFinder {
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// Notes a pass of some generations, which stepped `awake` tiles and left `cells`.
    pub fn note_pass(&mut self, cells: &Layer, generations: u64, awake: usize) {
        if self.period.is_some() {
            return;
        }
        self.passes += 1;

        if let Some(kept) = &mut self.kept {
            kept.age += generations;
            kept.passes += 1;
            if kept.passes.is_multiple_of(kept.gap) && kept.cells == *cells {
                self.period = Some(kept.age);
                self.kept = None;
                return;
            }
        } else if self.awaited == Some(cells.population()) {
            self.kept = Some(Box::new(SavedState::new(cells, awake)));
        }

        if self.passes >= FIRST_WAIT && self.passes.is_power_of_two() {
            self.kept = None;
            self.awaited = Some(cells.population());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Point, Strain};
    use crate::testing::layer_of;

    #[test]
    fn nothing_is_kept_of_a_board_that_only_grows() {
        let mut finder = CycleFinder::default();
        let mut cells = Layer::default();

        for x in 0..600 {
            cells.set(Point::new(x, 0), Some(Strain::First)).unwrap();
            finder.note_pass(&cells, 8, 1);
            assert!(finder.kept.is_none());
        }
    }

    #[test]
    fn a_cycle_is_found_whichever_of_its_states_is_kept() {
        // The population comes back after one pass, and the cells only after two.
        let states = [layer_of("OO"), layer_of("O/O")];
        let mut finder = CycleFinder::default();

        for cells in states.iter().cycle().take(200) {
            finder.note_pass(cells, 8, 1);
        }

        assert_eq!(finder.period(), Some(8 * MIN_GAP));
    }
}
