//! Sequences whose end is joined to their start.

use std::cmp::Ordering;

/// The places from which a ring reads as the least of its rotations.
pub(super) struct LeastRotation {
    /// The first such place.
    pub start: usize,
    /// The distance to the next. It divides the ring's length.
    pub period: usize,
}

/// Takes linear time: of two rival starts, the loser is ruled out along with all that it matched.
pub(super) fn least_rotation<T: Ord>(ring: &[T]) -> LeastRotation {
    let length = ring.len();
    let mut start = 0;
    let mut rival = 1;
    let mut matched = 0;

    while rival < length {
        if matched == length {
            let period = rival - start;
            return LeastRotation { start, period };
        }

        let own = item_at(ring, start + matched);
        match own.cmp(item_at(ring, rival + matched)) {
            Ordering::Equal => matched += 1,
            Ordering::Less => {
                rival += matched + 1;
                matched = 0;
            }
            Ordering::Greater => {
                start = rival.max(start + matched + 1);
                rival = start + 1;
                matched = 0;
            }
        }
    }
    LeastRotation {
        start,
        period: length,
    }
}

/// `place` is less than twice the length, which saves a division.
fn item_at<T>(ring: &[T], place: usize) -> &T {
    if place < ring.len() {
        &ring[place]
    } else {
        &ring[place - ring.len()]
    }
}
