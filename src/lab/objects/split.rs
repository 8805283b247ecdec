//! Splits a cycle into its objects.
//!
//! Cells that touch, in one phase or from one to the next, start as one part. A part that evolves
//! otherwise alone than in company is joined with the parts beside the first cell that differs.

use rustc_hash::FxHashMap;

use super::cycle::{Cell, Cycle, alone};
use crate::engine::{BoardError, Point, Rect, Rules};

/// The first phase of each object.
pub fn split(cycle: &Cycle, rules: Rules) -> Result<Vec<Vec<Cell>>, BoardError> {
    let mut parts = Parts::touching(cycle);
    if parts.count == 1 {
        return Ok(vec![cycle.phases[0].clone()]);
    }

    // A part is always joined to the one in hand, so the earlier ones stay proven.
    for part in 0..parts.count {
        while let Some((age, at)) = parts.first_difference(part, rules)? {
            if !parts.join_around(part, age - 1, at) {
                break;
            }
        }
    }

    let objects = (0..parts.count).map(|part| parts.cells_of(part, 0));
    Ok(objects.filter(|cells| !cells.is_empty()).collect())
}

struct Parts<'a> {
    cycle: &'a Cycle,
    /// The part of each cell, by phase and place.
    owners: FxHashMap<(i64, Point), usize>,
    count: usize,
}

impl<'a> Parts<'a> {
    fn touching(cycle: &'a Cycle) -> Self {
        const UNOWNED: usize = usize::MAX;
        let mut parts = Self {
            cycle,
            owners: FxHashMap::default(),
            count: 0,
        };
        for (phase, cells) in (0..).zip(&cycle.phases) {
            let keys = cells.iter().map(|&(at, _)| ((phase, at), UNOWNED));
            parts.owners.extend(keys);
        }

        // Every cell has an ancestor in the first phase.
        for &(first, _) in &cycle.phases[0] {
            if parts.owner(0, first) != Some(UNOWNED) {
                continue;
            }
            let mut frontier = vec![(0, first)];
            while let Some((phase, at)) = frontier.pop() {
                for age in phase - 1..=phase + 1 {
                    for near in around(at) {
                        let key = parts.key(age, near);
                        if let Some(owner @ &mut UNOWNED) = parts.owners.get_mut(&key) {
                            *owner = parts.count;
                            frontier.push(key);
                        }
                    }
                }
            }
            parts.count += 1;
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

    fn owner(&self, age: i64, at: Point) -> Option<usize> {
        self.owners.get(&self.key(age, at)).copied()
    }

    fn cells_of(&self, part: usize, age: i64) -> Vec<Cell> {
        let is_own = |&(at, _): &Cell| self.owner(age, at) == Some(part);
        self.cycle.cells_at(age).filter(is_own).collect()
    }

    /// When and where a part by itself first strays from what it does in company.
    fn first_difference(
        &self,
        part: usize,
        rules: Rules,
    ) -> Result<Option<(i64, Point)>, BoardError> {
        let mut board = alone(&self.cells_of(part, 0), rules)?;
        for age in 1..=self.cycle.period() {
            board.step(1)?;
            let expected = self.cells_of(part, age);
            let is_missing = |&(at, strain): &Cell| board.get(at) != Some(strain);
            let is_extra = |&(at, _): &Cell| self.owner(age, at) != Some(part);

            let missing = expected.into_iter().find(is_missing);
            if let Some((at, _)) = missing.or_else(|| board.cells().find(is_extra)) {
                return Ok(Some((age, at)));
            }
        }
        Ok(None)
    }

    /// Gives `part` every other that has a cell beside `at`, and says whether there was one.
    fn join_around(&mut self, part: usize, age: i64, at: Point) -> bool {
        let owners = around(at).filter_map(|near| self.owner(age, near));
        let others: Vec<usize> = owners.filter(|&owner| owner != part).collect();
        for owner in self.owners.values_mut() {
            if others.contains(owner) {
                *owner = part;
            }
        }
        !others.is_empty()
    }
}

/// A cell and its neighbors.
fn around(at: Point) -> impl Iterator<Item = Point> {
    Rect::new(at.x - 1, at.y - 1, 3, 3).points()
}
