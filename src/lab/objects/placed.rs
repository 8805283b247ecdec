//! A group that repeats at a place on a board, and whether it ever comes near another.

use std::sync::Arc;

use super::catalog::CatalogEntry;
use super::groups::{CellGroup, INFLUENCE};
use crate::engine::{Grid, Point, Rect};

/// Added to distances that are fractions, so that rounding never hides a meeting.
const SLACK: f64 = 0.001;

pub struct PlacedGroup {
    pub group: CellGroup,
    pub entry: Arc<CatalogEntry>,
}

impl PlacedGroup {
    /// A rectangle around its phases. It overlaps that of any group that this one stays near.
    pub fn surroundings(&self) -> Rect {
        let Point { x, y } = self.entry.cycle.displacement;
        let margin = INFLUENCE + x.abs().max(y.abs());
        self.entry
            .reach
            .moved(self.group.area.corner())
            .grown(margin)
    }

    /// The move from this group's corner to the other's.
    fn offset_to(&self, other: &Self, grid: Grid) -> Point {
        let area = self.group.area_of(&other.group, grid);
        area.corner().minus(self.group.area.corner())
    }

    /// Whether the two keep their distance, and it is so short that they may affect each other.
    pub fn stays_near(&self, other: &Self, grid: Grid) -> bool {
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
    pub fn may_meet(&self, other: &Self, grid: Grid) -> bool {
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
