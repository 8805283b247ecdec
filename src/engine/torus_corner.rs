//! Where a shape that lies across the seam of a torus begins.

use super::{Layer, Point, Rect};

/// The corner that follows the widest band of empty columns, and that of empty rows. A band of
/// fewer than `least_gap` does not count. The cells are all within `whole`.
pub fn corner_on_torus(cells: &Layer, whole: Rect, least_gap: usize) -> Point {
    let mut columns = vec![false; whole.width as usize];
    let mut rows = vec![false; whole.height as usize];
    for run in cells.runs() {
        let left = run.start.x as usize;
        columns[left..left + run.length as usize].fill(true);
        rows[run.start.y as usize] = true;
    }

    let x = start_after_widest_gap(&columns, least_gap);
    let y = start_after_widest_gap(&rows, least_gap);
    Point::new(x as i64, y as i64)
}

/// Where, going around a ring, the life starts that follows the longest empty stretch.
/// Of equal stretches, the first counts.
fn start_after_widest_gap(is_occupied: &[bool], least_gap: usize) -> usize {
    let length = is_occupied.len();
    let occupied: Vec<usize> = (0..length).filter(|&place| is_occupied[place]).collect();
    let (Some(&first), Some(&last)) = (occupied.first(), occupied.last()) else {
        return 0;
    };

    // The first stretch is the one across the seam.
    let mut start = first;
    let mut widest = first + length - last;
    for pair in occupied.windows(2) {
        let distance = pair[1] - pair[0];
        if distance > widest && distance > least_gap {
            start = pair[1];
            widest = distance;
        }
    }
    start
}
