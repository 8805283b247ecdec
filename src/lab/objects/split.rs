//! Splits a cycle into its objects.
//!
//! Cells that touch, in one phase or from one to the next, start as one part. A part that evolves
//! differently when it is alone is joined with the parts beside the first cells that differ.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cycle::{Cycle, StrainCell, alone};
use super::groups::root_of;
use crate::engine::{BoardError, Point, Rect, Rules};

/// The first phase of each object.
pub fn split(cycle: &Cycle, rules: Rules) -> Result<Vec<Vec<StrainCell>>, BoardError> {
    let mut parts = CycleParts::touching(cycle);
    loop {
        let histories = parts.histories();
        let mut has_joined = false;
        if histories.len() > 1 {
            for (&part, history) in &histories {
                for (age, at) in first_differences(history, rules)? {
                    has_joined |= parts.join_around(part, age - 1, at);
                }
            }
        }

        if !has_joined {
            let first_phase = |mut history: PartPhases| history.swap_remove(0);
            return Ok(histories.into_values().map(first_phase).collect());
        }
    }
}

/// A part's cells as they evolve beside the other parts, at each age from 0 to the period.
type PartPhases = Vec<Vec<StrainCell>>;

/// The cells, with their age, at which a part by itself first strays from its history.
fn first_differences(history: &PartPhases, rules: Rules) -> Result<Vec<(i64, Point)>, BoardError> {
    let mut board = alone(&history[0], rules)?;
    for (age, expected) in (1..).zip(&history[1..]) {
        board.step(1)?;
        if board.cells().eq(expected.iter().copied()) {
            continue;
        }

        let in_company = alone(expected, rules)?;
        let places = board.cells().chain(in_company.cells()).map(|(at, _)| at);
        let differences = places.filter(|&at| board.get(at) != in_company.get(at));
        return Ok(differences.map(|at| (age, at)).collect());
    }
    Ok(Vec::new())
}

struct CycleParts<'a> {
    cycle: &'a Cycle,
    /// The part that each cell started in, by phase and place.
    owners: FxHashMap<(i64, Point), usize>,
    /// For each part, the one that it has been joined to, or else itself.
    joined_to: Vec<usize>,
}

impl<'a> CycleParts<'a> {
    fn touching(cycle: &'a Cycle) -> Self {
        const UNOWNED: usize = usize::MAX;
        let mut parts = Self {
            cycle,
            owners: FxHashMap::default(),
            joined_to: Vec::new(),
        };
        for (phase, cells) in (0..).zip(&cycle.phases) {
            let keys = cells.iter().map(|&(at, _)| ((phase, at), UNOWNED));
            parts.owners.extend(keys);
        }

        // Every cell has an ancestor in the first phase.
        for &(first, _) in &cycle.phases[0] {
            if parts.owners[&(0, first)] != UNOWNED {
                continue;
            }
            let part = parts.joined_to.len();
            parts.joined_to.push(part);

            let mut frontier = vec![(0, first)];
            while let Some((phase, at)) = frontier.pop() {
                for age in phase - 1..=phase + 1 {
                    for near in around(at) {
                        let key = parts.key(age, near);
                        if let Some(owner @ &mut UNOWNED) = parts.owners.get_mut(&key) {
                            *owner = part;
                            frontier.push(key);
                        }
                    }
                }
            }
        }
        parts
    }

    /// The phase and place that stand for a cell of any age.
    fn key(&self, age: i64, at: Point) -> (i64, Point) {
        let laps = age.div_euclid(self.cycle.period());
        let Point { x, y } = self.cycle.displacement;
        let phase = age.rem_euclid(self.cycle.period());
        (phase, at.minus(Point::new(x * laps, y * laps)))
    }

    fn owner(&mut self, age: i64, at: Point) -> Option<usize> {
        let part = *self.owners.get(&self.key(age, at))?;
        Some(self.whole_of(part))
    }

    /// The part that this one now belongs to.
    fn whole_of(&mut self, part: usize) -> usize {
        root_of(&mut self.joined_to, part)
    }

    fn histories(&mut self) -> BTreeMap<usize, PartPhases> {
        let cycle = self.cycle;
        let empty_history = || vec![Vec::new(); cycle.phases.len() + 1];

        let mut histories = BTreeMap::new();
        for age in 0..=cycle.period() {
            for cell in cycle.cells_at(age) {
                if let Some(part) = self.owner(age, cell.0) {
                    let history = histories.entry(part).or_insert_with(empty_history);
                    history[age as usize].push(cell);
                }
            }
        }
        histories
    }

    /// Gives `part` every other that has a cell beside `at`, and says whether there was one.
    fn join_around(&mut self, part: usize, age: i64, at: Point) -> bool {
        let whole = self.whole_of(part);
        let mut has_joined = false;
        for near in around(at) {
            if let Some(other) = self.owner(age, near)
                && other != whole
            {
                self.joined_to[other] = whole;
                has_joined = true;
            }
        }
        has_joined
    }
}

/// A cell and its neighbors.
fn around(at: Point) -> impl Iterator<Item = Point> {
    Rect::new(at.x - 1, at.y - 1, 3, 3).points()
}
