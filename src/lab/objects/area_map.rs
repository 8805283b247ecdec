//! A list of things on a board, which finds those near a place without looking at them all.

use rustc_hash::FxHashMap;

use crate::engine::{Grid, Point, Rect};

/// A list of up to this many is searched whole, which is faster than hashing.
const SHORT_LIST: usize = 64;
const BUCKET_SIDE: i64 = 32;
/// An area over more buckets than this counts as being everywhere.
const MAX_BUCKETS: u64 = 4096;

/// Items by number, and a hash map from each square *bucket* of the board to the numbers of the
/// items that touch it. A bucket may also list items that have gone.
pub struct AreaMap<T> {
    grid: Grid,
    items: Vec<Option<T>>,
    buckets: FxHashMap<Point, Vec<usize>>,
    /// The items that are too large for buckets.
    everywhere: Vec<usize>,
}

impl<T> AreaMap<T> {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            items: Vec::with_capacity(SHORT_LIST),
            buckets: FxHashMap::default(),
            everywhere: Vec::new(),
        }
    }

    pub fn push(&mut self, area: Rect, item: T) {
        let number = self.items.len();
        self.items.push(Some(item));
        if number < SHORT_LIST {
            return;
        }

        let Some(buckets) = self.buckets_of(area) else {
            self.everywhere.push(number);
            return;
        };
        for bucket in buckets {
            self.buckets.entry(bucket).or_default().push(number);
        }
    }

    /// Takes the item that was pushed last.
    pub fn pop(&mut self) -> Option<T> {
        loop {
            if let Some(item) = self.items.pop()? {
                return Some(item);
            }
        }
    }

    pub fn take(&mut self, number: usize) -> Option<T> {
        self.items.get_mut(number)?.take()
    }

    /// Every item that touches `area`, and perhaps others, each with its number and in that order.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = (usize, &T)> {
        let first_items = 0..self.items.len().min(SHORT_LIST);
        let numbers = first_items.chain(self.later_numbers_near(area));
        numbers.filter_map(|number| Some((number, self.items.get(number)?.as_ref()?)))
    }

    pub fn into_items(self) -> Vec<T> {
        self.items.into_iter().flatten().collect()
    }

    fn later_numbers_near(&self, area: Rect) -> Vec<usize> {
        if self.items.len() <= SHORT_LIST {
            return Vec::new();
        }
        let Some(buckets) = self.buckets_of(area) else {
            return (SHORT_LIST..self.items.len()).collect();
        };

        let mut numbers = self.everywhere.clone();
        for bucket in buckets {
            numbers.extend(self.buckets.get(&bucket).into_iter().flatten());
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The buckets that an area touches, unless they are too many.
    fn buckets_of(&self, area: Rect) -> Option<Vec<Point>> {
        let bucket_of =
            |x: i64, y: i64| Point::new(x.div_euclid(BUCKET_SIDE), y.div_euclid(BUCKET_SIDE));

        let mut buckets = Vec::new();
        for part in self.grid.parts(area) {
            let first = bucket_of(part.area.x, part.area.y);
            let last = bucket_of(part.area.right() - 1, part.area.bottom() - 1);
            let cover = Rect::spanning(first, last);
            if cover.area() > MAX_BUCKETS {
                return None;
            }
            buckets.extend(cover.points());
        }
        Some(buckets)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Edges;

    /// A thousand cells along the top row, a hundred apart.
    fn long_row(grid: Grid) -> AreaMap<i64> {
        let mut map = AreaMap::new(grid);
        for x in (0..1000).rev().map(|index| 100 * index) {
            map.push(Rect::new(x, 0, 1, 1), x);
        }
        map
    }

    #[test]
    fn a_search_passes_over_what_is_far_away() {
        let map = long_row(Grid::UNBOUNDED);

        let found = map.near(Rect::new(500, 0, 1, 1));

        assert_eq!(found.count(), SHORT_LIST + 1);
    }

    #[test]
    fn a_search_reaches_across_the_seam_of_a_torus() {
        let map = long_row(Grid::new(Edges::Wrap, 100_000, 100).unwrap());

        let mut found = map.near(Rect::new(99_999, 99, 2, 2));

        assert!(found.any(|(_, &x)| x == 0));
    }
}
