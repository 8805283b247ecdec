//! Notices that a board has come back to an earlier state, by Brent's method: it keeps one old
//! state, compares the present with it, and replaces it after twice as long each time.
//!
//! Territory needs no comparing. Each lap of a cycle claims the same cells in the same order, so
//! after one lap it repeats as well.

use crate::engine::Layer;

/// Short runs end before the first state is kept, and pay nothing.
const FIRST_WAIT: u64 = 128;
/// The fewest passes from one comparison to the next.
const MIN_GAP: u64 = 8;

#[derive(Debug)]
struct Kept {
    cells: Layer,
    /// How many generations ago it was kept.
    age: u64,
    /// The passes from one comparison to the next.
    gap: u64,
}

/// It is good only for as long as nothing but passes under the same rules changes the cells.
#[derive(Debug, Default)]
pub struct CycleFinder {
    passes: u64,
    kept: Option<Box<Kept>>,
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
            if self.passes.is_multiple_of(kept.gap) && kept.cells == *cells {
                self.period = Some(kept.age);
                self.kept = None;
                return;
            }
        }

        if self.passes >= FIRST_WAIT && self.passes.is_power_of_two() {
            // A comparison may read every tile, so it waits until as many have been stepped.
            let passes_for_all = (cells.slot_count() / awake.max(1)) as u64;
            self.kept = Some(Box::new(Kept {
                cells: cells.clone(),
                age: 0,
                gap: passes_for_all.next_power_of_two().max(MIN_GAP),
            }));
        }
    }
}
