//! The scenes of Decay, Pasture and Elementary, which only the program can run.

use std::collections::BTreeSet;

use duolife::Pattern;

use crate::harness::Folder;

pub const NAMES: &[&str] = &[
    "decay-garden",
    "decay-labyrinth",
    "decay-rose",
    "rule-30",
    "rule-90",
    "rule-110",
    "rule-184",
    "sheep-and-wolves",
];

type Cells = BTreeSet<(i64, i64)>;

/// The live cells that a scene shows after more generations, counted from their top-left corner.
fn cells_after(name: &str, generations: u64) -> Cells {
    let folder = Folder::new();
    let run = format!("run {name} -n {generations} --one-strain -o later.rle");
    folder.duolife(&run).assert_success();

    let later = Pattern::open(folder.path("later.rle")).unwrap();
    later.cells().map(|(at, _)| (at.x, at.y)).collect()
}

fn count_in_row(cells: &Cells, row: i64) -> usize {
    cells.iter().filter(|&&(_, y)| y == row).count()
}

#[test]
fn the_gardens_still_lifes_stand_until_the_growth_reaches_them() {
    let is_near_the_edge = |&(x, y): &(i64, i64)| !(8..62).contains(&x) || !(8..46).contains(&y);
    let border_after = |generations| -> Cells {
        let cells = cells_after("decay-garden", generations);
        cells.into_iter().filter(is_near_the_edge).collect()
    };

    assert_eq!(border_after(40), border_after(0));
    assert!(border_after(300).len() > 5 * border_after(0).len());
}

#[test]
fn three_cells_grow_to_cover_nearly_half_the_board() {
    let percent_covered = 100 * cells_after("decay-labyrinth", 300).len() / (91 * 71);

    assert_eq!(cells_after("decay-labyrinth", 0).len(), 3);
    assert!((45..50).contains(&percent_covered), "{percent_covered}");
}

#[test]
fn the_rose_blooms_and_keeps_its_symmetry() {
    let rose = cells_after("decay-rose", 300);
    let &(last_column, _) = rose.last().unwrap();

    assert!(rose.len() > 2000);
    for &(x, y) in &rose {
        assert!(rose.contains(&(last_column - x, y)));
        assert!(rose.contains(&(y, x)));
    }
}

#[test]
fn the_middle_column_of_rule_30_has_no_short_period() {
    const ROWS: i64 = 80;
    let cells = cells_after("rule-30", 39);
    let column: Vec<bool> = (0..ROWS).map(|y| cells.contains(&(ROWS - 1, y))).collect();

    assert_eq!(count_in_row(&cells, 0), 1);
    for period in 1..=40 {
        assert!(!column.starts_with(&column[period..]), "period {period}");
    }
}

#[test]
fn under_rule_90_a_row_of_64_cells_becomes_two() {
    let cells = cells_after("rule-90", 33);

    assert_eq!(count_in_row(&cells, 63), 64);
    assert_eq!(count_in_row(&cells, 64), 2);
}

#[test]
fn rule_110_grows_only_to_the_left() {
    let cells = cells_after("rule-110", 39);

    assert_eq!(cells.first(), Some(&(0, 99)));
    assert_eq!(cells.last(), Some(&(99, 99)));
    assert!(cells.contains(&(99, 0)), "the first cell is rightmost");
}

#[test]
fn rule_184_loses_no_car() {
    let cells = cells_after("rule-184", 49);

    for row in 0..80 {
        assert_eq!(count_in_row(&cells, row), 54, "row {row}");
    }
}

#[test]
fn every_jam_of_rule_184_clears() {
    let has_jam = |cells: Cells| cells.iter().any(|&(x, y)| cells.contains(&(x + 1, y)));

    assert!(has_jam(cells_after("rule-184", 0)));
    assert!(!has_jam(cells_after("rule-184", 200)));
}

#[test]
fn grass_sheep_and_wolves_all_rise_and_fall_without_dying_out() {
    let folder = Folder::new();
    let run = "run sheep-and-wolves -n 600 --stats stats.csv --json";
    folder.duolife(run).assert_success();
    let statistics = folder.read("stats.csv");

    for column in 1..=3 {
        let counts = every_twentieth_count(&statistics, column);

        assert!(!counts.contains(&0), "column {column}: {counts:?}");
        assert!(count_peaks(&counts) >= 4, "column {column}: {counts:?}");
    }
}

fn every_twentieth_count(statistics: &str, column: usize) -> Vec<u32> {
    let mut counts = Vec::new();
    for row in statistics.lines().skip(1).step_by(20) {
        let field = row.split(',').nth(column).unwrap();
        counts.push(field.parse().unwrap());
    }
    counts
}

fn count_peaks(counts: &[u32]) -> usize {
    let is_peak = |three: &&[u32]| three[0] < three[1] && three[1] > three[2];
    counts.windows(3).filter(is_peak).count()
}
