//! Takes one generation of a board apart into groups that repeat and never meet.

use std::sync::Arc;

use super::catalog::{Catalog, CatalogEntry, Object};
use super::cycle::StrainCell;
use super::groups::{CellGroup, INFLUENCE};
use crate::engine::{BoardError, Edges, Grid, Point, Progress, Rect};

/// A group that does not repeat alone may be a piece of something. The rest of that is sought
/// across ever wider gaps, and taken in at most so many rounds.
const GAPS: [i64; 7] = [3, 4, 6, 9, 14, 21, 32];
const MAX_ROUNDS: usize = 12;
/// Added to distances that are fractions, so that rounding never hides a meeting.
const SLACK: f64 = 0.001;

/// A group that repeats, and where it is.
pub struct PlacedGroup {
    pub group: CellGroup,
    pub entry: Arc<CatalogEntry>,
}

/// What a board has settled into.
#[derive(Default)]
pub struct Ash {
    pub placed: Vec<PlacedGroup>,
    /// Groups that last only thanks to the board's edges, and so are no objects.
    pub strays: Vec<CellGroup>,
}

impl Ash {
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        let objects = self.placed.iter().flat_map(|placed| &placed.entry.objects);
        objects.map(Arc::as_ref)
    }
}

pub struct Separator<'a> {
    pub catalog: &'a mut Catalog,
    pub grid: Grid,
    /// The longest period to look for.
    pub max_period: u64,
    /// Whether the whole board is known to repeat, so that nothing is left to prove.
    pub has_repeated: bool,
}

impl Separator<'_> {
    /// The ash that `cells` are, unless something is still going to happen to them.
    pub fn separate(
        &mut self,
        cells: &[StrainCell],
        progress: &Progress,
    ) -> Result<Option<Ash>, BoardError> {
        let mut pending = CellGroup::all_of(cells, self.grid);
        let mut ash = Ash::default();
        while let Some(group) = pending.pop() {
            progress.check()?;
            let next = match self.complete(group, &mut pending, &mut ash.placed)? {
                Ok(next) => next,
                Err(stray) if self.has_repeated => {
                    ash.strays.push(stray);
                    continue;
                }
                Err(_) => return Ok(None),
            };

            let is_near = |other: &PlacedGroup| next.stays_near(other, self.grid);
            match ash.placed.iter().position(is_near) {
                Some(index) => {
                    let other = ash.placed.swap_remove(index);
                    pending.push(next.group.joined([&other.group], self.grid));
                }
                None => ash.placed.push(next),
            }
        }

        if !self.has_repeated && self.may_crash(&ash.placed, progress)? {
            return Ok(None);
        }
        Ok(Some(ash))
    }

    /// Joins a group with as many neighbors as it needs to repeat, and takes those off their
    /// lists. If none will do, the group comes back as it was.
    pub fn complete(
        &mut self,
        group: CellGroup,
        pending: &mut Vec<CellGroup>,
        placed: &mut Vec<PlacedGroup>,
    ) -> Result<Result<PlacedGroup, CellGroup>, BoardError> {
        if let Some(entry) = self.look_up(&group)? {
            return Ok(Ok(PlacedGroup { group, entry }));
        }

        let mut others: Vec<&CellGroup> = pending.iter().collect();
        others.extend(placed.iter().map(|placed| &placed.group));
        let mut is_taken = vec![false; others.len()];
        let mut whole = group.clone();
        for _ in 0..MAX_ROUNDS {
            let nearest = self.nearest(&whole, &others, &is_taken);
            if nearest.is_empty() {
                break;
            }
            whole = whole.joined(nearest.iter().map(|&index| others[index]), self.grid);
            for index in nearest {
                is_taken[index] = true;
            }

            if let Some(entry) = self.look_up(&whole)? {
                let mut is_taken = is_taken.into_iter();
                pending.retain(|_| is_taken.next() == Some(false));
                placed.retain(|_| is_taken.next() == Some(false));
                let group = whole;
                return Ok(Ok(PlacedGroup { group, entry }));
            }
        }
        Ok(Err(group))
    }

    /// Which of the others that are not taken lie within the narrowest gap that has any.
    fn nearest(&self, group: &CellGroup, others: &[&CellGroup], is_taken: &[bool]) -> Vec<usize> {
        for gap in GAPS {
            let surroundings = group.area.grown(gap);
            let is_near = |&index: &usize| {
                let area = group.area_of(others[index], self.grid);
                !is_taken[index] && surroundings.intersection(area).is_some()
            };
            let near: Vec<usize> = (0..others.len()).filter(is_near).collect();
            if !near.is_empty() {
                return near;
            }
        }
        Vec::new()
    }

    fn look_up(&mut self, group: &CellGroup) -> Result<Option<Arc<CatalogEntry>>, BoardError> {
        let entry = self.catalog.look_up(&group.cells, self.max_period)?;
        Ok(entry.filter(|entry| has_room(self.grid, entry.reach.moved(group.area.corner()))))
    }

    /// Whether a spaceship may yet hit something, a wall included.
    fn may_crash(&self, placed: &[PlacedGroup], progress: &Progress) -> Result<bool, BoardError> {
        for ship in placed.iter().filter(|ship| ship.entry.cycle.is_moving()) {
            progress.check()?;
            let velocity = ship.entry.cycle.velocity();
            let mut others = placed
                .iter()
                .filter(|it| it.entry.cycle.velocity() != velocity);
            let may_crash = match self.grid.edges() {
                Edges::Bounded => true,
                Edges::Wrap => others.next().is_some(),
                Edges::Unbounded => others.any(|other| ship.may_meet(other, self.grid)),
            };
            if may_crash {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether cells that keep within `reach` evolve on this grid as they do on the plane.
pub fn has_room(grid: Grid, reach: Rect) -> bool {
    let whole = grid.extent();
    match grid.edges() {
        Edges::Unbounded => true,
        Edges::Bounded => whole.encloses(reach),
        Edges::Wrap => {
            reach.width + INFLUENCE <= whole.width && reach.height + INFLUENCE <= whole.height
        }
    }
}

impl PlacedGroup {
    /// The move from this group's corner to the other's.
    fn offset_to(&self, other: &Self, grid: Grid) -> Point {
        let area = self.group.area_of(&other.group, grid);
        area.corner().minus(self.group.area.corner())
    }

    /// Whether the two keep their distance, and it is so short that they may affect each other.
    fn stays_near(&self, other: &Self, grid: Grid) -> bool {
        let ours = &self.entry;
        let theirs = &other.entry;
        if ours.cycle.is_moving() || theirs.cycle.is_moving() {
            return ours.cycle.velocity() == theirs.cycle.velocity() && self.may_meet(other, grid);
        }
        // They would be one group already.
        if ours.cycle.period() == 1 && theirs.cycle.period() == 1 {
            return false;
        }

        let offset = self.offset_to(other, grid);
        let surroundings = ours.reach.grown(INFLUENCE);
        if surroundings
            .intersection(theirs.reach.moved(offset))
            .is_none()
        {
            return false;
        }
        let is_ours = |at: Point| {
            let place = ours
                .envelope
                .binary_search_by_key(&(at.y, at.x), |own| (own.y, own.x));
            place.is_ok()
        };
        theirs.envelope.iter().any(|at| {
            let at = at.plus(offset);
            let near = Rect::new(at.x, at.y, 1, 1).grown(INFLUENCE);
            surroundings.contains(at) && near.points().any(is_ours)
        })
    }

    /// Whether the rectangles that move with the two are ever near, now or later.
    fn may_meet(&self, other: &Self, grid: Grid) -> bool {
        let offset = self.offset_to(other, grid);
        let margin = INFLUENCE as f64 + SLACK;

        let mut from = 0.0_f64;
        let mut until = f64::INFINITY;
        for (axis, apart) in [offset.x, offset.y].into_iter().enumerate() {
            let [our_least, our_greatest] = self.entry.span[axis];
            let [their_least, their_greatest] = other.entry.span[axis];
            let speed = self.entry.cycle.velocity()[axis] - other.entry.cycle.velocity()[axis];

            // On this axis they are near while this one has gained between these distances.
            let least = apart as f64 + their_least - our_greatest - margin;
            let greatest = apart as f64 + their_greatest - our_least + margin;
            if speed != 0.0 {
                from = from.max((least / speed).min(greatest / speed));
                until = until.min((least / speed).max(greatest / speed));
            } else if least > 0.0 || greatest < 0.0 {
                return false;
            }
        }
        from <= until
    }
}
