//! Describes the cells of a torus in a way that does not depend on where they lie.
//!
//! A torus has no corner to measure from, so the cells themselves must single out an *anchor*.
//! Each occupied row is a ring of cells, and is read from where that ring is least. The rows form
//! a ring too, and the anchor is in the row from which the whole description is least. Only a
//! pattern that some move maps onto itself has several anchors, and then any of them serves.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::ring::least_rotation;
use crate::engine::{Board, Point, Rect, Strain};

pub(super) struct TorusShape {
    fingerprint: u64,
    anchor: Point,
    /// The least move to the right that changes nothing: the width at most.
    across: i64,
    /// A move that changes nothing, and goes down as little as any: the height at most.
    down: Point,
    height: i64,
}

impl TorusShape {
    pub fn of(board: &Board) -> Self {
        let whole = board.grid().extent();
        let rows = occupied_rows(board);
        let links = links_between(&rows, whole);
        let mut shape = Self {
            fingerprint: 0,
            anchor: Point::default(),
            across: whole.width,
            down: Point::new(0, whole.height),
            height: whole.height,
        };
        if rows.is_empty() {
            return shape;
        }

        // The links leave few rows that can be the top one, and usually only one.
        let tops = least_rotation(&links);
        let first = RowOffsets::from_row(&rows, tops.start);
        let mut least = first.clone();
        for top in (tops.start..rows.len()).step_by(tops.period).skip(1) {
            let reading = RowOffsets::from_row(&rows, top);
            if reading.offsets == first.offsets {
                // From here on the readings repeat.
                shape.down = reading.anchor.minus(first.anchor);
                break;
            }
            if reading.offsets < least.offsets {
                least = reading;
            }
        }

        let (before, after) = links.split_at(tops.start);
        let links_from_top = [after, before].concat();
        shape.fingerprint = FxBuildHasher.hash_one((links_from_top, least.offsets));
        shape.anchor = least.anchor;
        shape.across = least.period;
        shape
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The shortest move onto `other`, supposing that it is the same shape.
    pub fn shortest_move_to(&self, other: &Self) -> Point {
        let mut offset = other.anchor.minus(self.anchor);
        let mut moves = Vec::new();
        for _ in 0..self.height / self.down.y {
            let x = shortest_way_around(offset.x, self.across);
            let y = shortest_way_around(offset.y, self.height);
            moves.push(Point::new(x, y));
            offset = offset.plus(self.down);
        }

        let rank = |offset: &Point| (offset.x.pow(2) + offset.y.pow(2), offset.y, offset.x);
        moves.into_iter().min_by_key(rank).unwrap_or_default()
    }
}

/// A row with life in it.
struct LiveRow {
    /// The cell from which it reads least.
    start: Point,
    /// The least move to the right that leaves it as it is.
    period: i64,
    /// A hash of how it reads from there.
    content: u64,
}

impl LiveRow {
    /// `cells` is not empty, and goes from left to right.
    fn new(cells: &[(Point, Strain)], width: i64) -> Self {
        // Each cell is its strain and the distance from the cell before, as one number.
        let mut ring = Vec::with_capacity(cells.len());
        let mut previous_x = cells[cells.len() - 1].0.x - width;
        for (point, strain) in cells {
            ring.push(2 * (point.x - previous_x) as u32 + strain.index() as u32);
            previous_x = point.x;
        }

        let least = least_rotation(&ring);
        ring.rotate_left(least.start);
        let copies = ring.len() / least.period;
        Self {
            start: cells[least.start].0,
            period: width / copies as i64,
            content: FxBuildHasher.hash_one(ring),
        }
    }
}

fn occupied_rows(board: &Board) -> Vec<LiveRow> {
    let width = board.grid().extent().width;
    let mut rows = Vec::new();
    let mut cells = Vec::new();

    let mut runs = board.layer().runs().peekable();
    while let Some(run) = runs.next() {
        let y = run.start.y;
        cells.extend(run.cells());

        let ends_row = runs.peek().is_none_or(|next| next.start.y != y);
        if ends_row {
            rows.push(LiveRow::new(&cells, width));
            cells.clear();
        }
    }
    rows
}

/// What can be said of a row and the next one without an anchor.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct RowTransition {
    content: u64,
    down: i64,
    across: i64,
}

fn links_between(rows: &[LiveRow], whole: Rect) -> Vec<RowTransition> {
    let mut links = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let next = &rows[(index + 1) % rows.len()];
        let offset = next.start.minus(row.start);
        let common_period = greatest_common_divisor(row.period, next.period);
        links.push(RowTransition {
            content: row.content,
            down: offset.y.rem_euclid(whole.height),
            across: offset.x.rem_euclid(common_period),
        });
    }
    links
}

/// Where all the rows start, as seen from an anchor in one of them.
#[derive(Clone)]
struct RowOffsets {
    anchor: Point,
    /// For each row from the anchor's down, how far to the right of the anchor it starts.
    offsets: Vec<i64>,
    /// The least move to the right that leaves every row as it is.
    period: i64,
}

impl RowOffsets {
    fn from_row(rows: &[LiveRow], top: usize) -> Self {
        let mut reading = Self {
            anchor: rows[top].start,
            offsets: Vec::with_capacity(rows.len()),
            period: rows[top].period,
        };
        for row in rows[top..].iter().chain(&rows[..top]) {
            reading.add(row);
        }
        reading
    }

    /// The anchor can slide by whole periods without changing the offsets so far. It goes to
    /// where the new row's offset is least.
    fn add(&mut self, row: &LiveRow) {
        let choices = row.period / greatest_common_divisor(self.period, row.period);
        let offset_from = |x: i64| (row.start.x - x).rem_euclid(row.period);

        let mut best_x = self.anchor.x;
        for choice in 1..choices {
            let x = self.anchor.x + choice * self.period;
            if offset_from(x) < offset_from(best_x) {
                best_x = x;
            }
        }

        self.anchor.x = best_x;
        self.offsets.push(offset_from(best_x));
        self.period *= choices;
    }
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 {
        return a;
    }
    greatest_common_divisor(b, a % b)
}

fn shortest_way_around(distance: i64, side: i64) -> i64 {
    (distance + side / 2).rem_euclid(side) - side / 2
}
