//! A *chart* is the counts of some generations of a run, in order.
//!
//! A *segment* is a part of it that was either all counted or all leapt.

use crate::world::Counts;

/// With this many points, a chart is thinned to half.
const MAX_POINTS: usize = 1024;

type ChartPoint = (u64, Counts);

/// Puts counts on a chart, in place of any of the same generation.
pub fn plot(chart: &mut Vec<ChartPoint>, generation: u64, counts: Counts) {
    if chart.len() >= MAX_POINTS {
        *chart = thinned(chart);
    }
    match chart.binary_search_by_key(&generation, |&(generation, _)| generation) {
        Ok(index) => chart[index] = (generation, counts),
        Err(index) => chart.insert(index, (generation, counts)),
    }
}

/// A leap spans far more generations than counting does, so each segment gets its own share of points.
fn thinned(chart: &[ChartPoint]) -> Vec<ChartPoint> {
    let share = (MAX_POINTS / 2 / segments(chart).count()) as u64;
    if share < 2 {
        return chart.iter().step_by(2).copied().collect();
    }

    let mut kept = Vec::with_capacity(MAX_POINTS);
    for segment in segments(chart) {
        let (first, _) = segment[0];
        let (last, _) = segment[segment.len() - 1];
        let spacing = (last - first).div_ceil(share).max(1);

        let mut points = segment.to_vec();
        points.dedup_by_key(|(generation, _)| (*generation - first) / spacing);
        kept.append(&mut points);
    }
    kept
}

/// The chart, cut wherever the count was suspended or resumed.
fn segments(chart: &[ChartPoint]) -> impl Iterator<Item = &[ChartPoint]> {
    chart.chunk_by(|(_, one), (_, next)| one.lacks_territory() == next.lacks_territory())
}

/// The part of a chart that was counted without a break, around a generation that was counted.
pub fn counted_around(chart: &[ChartPoint], generation: u64) -> &[ChartPoint] {
    let begun = segments(chart).take_while(|segment| segment[0].0 <= generation);
    let counted = begun.filter(|segment| !segment[0].1.lacks_territory());
    counted.last().unwrap_or_default()
}
